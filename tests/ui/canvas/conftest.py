import pytest

from hexjourney.ui.canvas.tiles import Tiles


@pytest.fixture
def tile_by_tile(monkeypatch):
    """Tiles painted together differ in their antialiasing, which spoils an exact comparison."""
    together = Tiles._paint_together
    monkeypatch.setattr(Tiles, "_paint_together", lambda tiles, view, keys: together(tiles, view, keys[-1:]))
