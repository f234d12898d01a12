import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from hexjourney.formats.opening import FIRST_MAP, open_bundled
from hexjourney.grid.hexes import Hex, joined, line
from hexjourney.grid.layout import Grid
from hexjourney.render.map.names import Names
from hexjourney.render.map.style import MapStyle
from hexjourney.render.tag import tag_box
from hexjourney.render.track import Track
from hexjourney.render.view import View
from hexjourney.routing.places import hex_named
from hexjourney.routing.route import Route
from hexjourney.ui.route.still_tracks import StillTracks
from hexjourney.ui.route.tags import Tag, stand_tags
from tests.render.map.pictures import as_array

VIEW = View(Grid(40, 30), 14, 1, 1, 500, 300)
LOOP = tuple(joined([Hex(-3, 1), Hex(9, 2), Hex(6, 7), Hex(6, 0), Hex(26, 4), Hex(10, 11), Hex(-2, 9)]))


def drawn(still, tracks, ratio=1, view=VIEW):
    image = QImage(int(view.width * ratio), int(view.height * ratio), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor("grey"))
    with QPainter(image) as painter:
        still.paint(painter, view, tracks)
    return as_array(image).astype(int)


@pytest.mark.parametrize("ratio", [1, 1.25, 1.5, 2])
def test_still_tracks_look_the_same_from_their_pictures_and_follow_any_change(qtbot, ratio):
    parent = QObject()
    still, tracks = StillTracks(parent), [Track(LOOP[5:30], weight=3), Track(LOOP, LOOP[::9])]
    for subject, view in ((tracks, VIEW), (tracks[1:], VIEW), (tracks[1:], replace(VIEW, left=3))):
        first = drawn(still, subject, ratio, view)
        assert (first == drawn(StillTracks(parent), subject, ratio, view)).all()
        qtbot.waitUntil(lambda: bool(still._pieces))
        assert np.abs(drawn(still, subject, ratio, view) - first).max() <= 6


def test_a_tag_takes_the_spot_that_hides_least_and_no_other_tags(qapp):
    tags = [Tag(line(Hex(0, 5), Hex(19, 5)), text, "red") for text in ("Safest", "Shortest")]
    assert stand_tags(VIEW, tags[:1], lambda box: 0) == [(tags[0], Hex(10, 5))]
    (_, first), (_, second) = stand_tags(VIEW, tags, lambda box: box.x())
    assert first == Hex(2, 5)
    assert not tag_box(VIEW.centre(first), "Safest").intersects(tag_box(VIEW.centre(second), "Shortest"))


@pytest.mark.parametrize("scale", [9, 14])
def test_a_ways_tag_keeps_off_the_names_on_the_map(open_window, qtbot, scale):
    campaign = open_bundled(FIRST_MAP)
    world = campaign.world
    ends = [hex_named(world, name) for name in ("Tyr", "Raam")]
    window = open_window(world, replace(campaign.story, route=Route.through(*ends)))
    canvas, overlay = window.canvas, window.planning.overlay
    canvas.look_at(world.grid.centre(ends[0]), scale)
    qtbot.waitUntil(lambda: window.planning.adviser.advice.ranked and canvas.sharp, timeout=60_000)
    canvas.grab()
    origin = canvas.view.to_pixel((0, 0))
    shown, _ = Names(MapStyle()).showing(canvas.view, world.details)
    boxes = [QRectF(a, b, c - a, d - b).translated(origin) for each in shown for a, b, c, d in each.boxes]
    assert overlay.tags and boxes
    assert not [box for box in boxes for tag, _ in overlay.tags if box.intersects(tag)]
