import itertools
import weakref

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from hexjourney.render.map.painter import MapPainter, MapStyle
from hexjourney.render.view import View
from hexjourney.ui.canvas import tiles as tiles_module
from hexjourney.ui.canvas.tiles import Tiles
from hexjourney.world.map import UNKNOWN
from tests.render.map.pictures import as_array, busy_world

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture(autouse=True)
def ticking(monkeypatch):
    """A clock on which every look takes a second, so that work stops at each chance."""
    monkeypatch.setattr(tiles_module, "perf_counter", itertools.count().__next__)


def tiles_of(world, surround="black"):
    return Tiles(MapPainter(world, MapStyle(players=True)), 1, QColor(surround))


def view_of(world):
    return View(world.grid, 16, -2, -2, 600, 500)


def finished(tiles, view):
    while not tiles.work_on(view, 1.5, block=3):
        pass
    image = QImage(600, 500, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        tiles.draw(painter, view)
    return as_array(image)


@pytest.mark.parametrize("pauses", [1, 8, 25])
@pytest.mark.parametrize(("layer", "value"), [("terrain", 1), ("fog", UNKNOWN)])
def test_half_painted_tiles_keep_nothing_of_the_map_before_an_edit(pauses, layer, value):
    world = busy_world()
    tiles, view = tiles_of(world), view_of(world)
    assert not any(tiles.work_on(view, 1.5, block=3) for _ in range(pauses))
    world.layers[layer][:] = value
    tiles.touch(view.scale, np.arange(world.grid.size))
    assert (finished(tiles, view) == finished(tiles_of(world), view)).all()


def test_tiles_painted_with_pauses_are_as_those_painted_at_one_go():
    world = busy_world()
    view, at_one_go = view_of(world), tiles_of(world)
    assert at_one_go.work_on(view, 1e9, block=3)
    assert (finished(tiles_of(world), view) == finished(at_one_go, view)).all()


@pytest.mark.usefixtures("tile_by_tile")
def test_a_new_surround_reaches_the_edge_of_the_map():
    world = busy_world()
    tiles, view = tiles_of(world), view_of(world)
    finished(tiles, view)
    tiles.set_surround(QColor("white"))
    assert (finished(tiles, view) == finished(tiles_of(world, "white"), view)).all()


def test_half_painted_tiles_go_without_waiting_for_the_collector():
    world = busy_world()
    tiles = tiles_of(world)
    assert not tiles.work_on(view_of(world), 1.5, block=3)
    watched = weakref.ref(tiles)
    del tiles
    assert watched() is None
