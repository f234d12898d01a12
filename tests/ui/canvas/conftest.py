import pytest

from hexjourney.ui.canvas.tiles import Tiles


@pytest.fixture
def tile_by_tile(monkeypatch):
    """Tiles painted together differ in their antialiasing, which spoils an exact comparison."""
    monkeypatch.setattr(Tiles, "_together", lambda tiles, keys: keys[-1:])
