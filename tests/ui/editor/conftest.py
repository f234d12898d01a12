import pytest

from tests.maps import LAYOUTS, furnished


@pytest.fixture
def window(open_window):
    """Flat hexes with even parity about the origin, the least like the default."""
    opened = open_window(furnished(LAYOUTS[3]))
    opened.canvas.look_at((0, 0), 18)
    return opened


@pytest.fixture
def world(window):
    return window.session.world
