from itertools import pairwise, product

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

from hexjourney.grid.hexes import Hex, joined
from hexjourney.grid.layout import Grid
from hexjourney.render.track import ROUTE, TRAVELLED, Track, paint_past, paint_way, way_extent
from hexjourney.render.track_line import as_far_as
from hexjourney.render.view import View
from tests.render.map.pictures import as_array

pytestmark = pytest.mark.usefixtures("qapp")

GRID = Grid(30, 20)
PATH = tuple(joined([Hex(1, 1), Hex(9, 2), Hex(6, 7), Hex(12, 3), Hex(16, 4), Hex(10, 11), Hex(-2, 9)]))
PIECES = tuple(PATH[first : first + 4] for first in range(0, len(PATH), 3))


def view_at(scale):
    return View(GRID, scale, -20 / scale, -20 / scale, 36 * scale + 40, 18 * scale + 40)


def drawn(view, *tracks, ratio=1, past=()):
    image = QImage(int(view.width * ratio), int(view.height * ratio), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor("black"))
    with QPainter(image) as painter:
        for track in tracks:
            paint_way(painter, view, track)
        paint_past(painter, view, past)
    return as_array(image)


def furthest_from(colour, pixels, view, points):
    spots = [view.to_pixel((point.real, point.imag)) for point in points]
    return max(np.abs(pixels[int(at.y()), int(at.x())] - QColor(colour).getRgb()[:3]).max() for at in spots)


@pytest.mark.parametrize("scale", [12, 30])
def test_the_line_is_unbroken_and_changes_colour_where_the_party_is(scale):
    view = view_at(scale)
    pixels, points = drawn(view, Track(PATH, travelled=10)), as_far_as(GRID, PATH, len(PATH))
    steps = np.interp(np.arange(0, len(points) - 1, 0.05), np.arange(len(points)), points)
    assert furthest_from(TRAVELLED, pixels, view, steps[:390]) <= 4
    assert furthest_from(ROUTE, pixels, view, steps[410:]) <= 4


@pytest.mark.parametrize("ratio", [1, 1.5, 2])
@pytest.mark.parametrize("track", [Track(PATH, PATH[::9], travelled=7.5), Track(PATH, weight=3)])
def test_repainting_a_part_gives_the_same_pixels(track, ratio):
    view = view_at(14)
    again = replace(view, exposed=QRegion(view.rect.toRect()))
    whole = drawn(view, track, ratio=ratio)
    assert np.abs(whole - drawn(again, track, ratio=ratio)).max() <= 6


@pytest.mark.parametrize("scale", [1, 14])
def test_repainting_a_part_leaves_out_no_track_that_touches_it(scale):
    view = view_at(scale)
    whole = drawn(view, past=PIECES)
    for left, top in product(range(0, int(view.width), 23), range(0, int(view.height), 31)):
        part = np.s_[top : top + 9, left : left + 9]
        assert (
            drawn(replace(view, exposed=QRegion(left, top, 9, 9)), past=PIECES)[part] == whole[part]
        ).all()


@pytest.mark.parametrize("ratio", [1, 2])
def test_in_mid_zoom_past_journeys_are_sketched_where_they_run(ratio):
    view, apart = view_at(14), PIECES[::2]
    sketched = drawn(replace(view, fleeting=True), past=apart, ratio=ratio).any(axis=2)
    assert not (sketched & ~drawn(view, past=apart, ratio=ratio).any(axis=2)).any()
    for path in apart:
        x, y = (view.centre(path[0]) * ratio).toPoint().toTuple()
        assert sketched[y - 2 : y + 3, x - 2 : x + 3].any()


@pytest.mark.parametrize("scale", [1.5, 6, 30])
@pytest.mark.parametrize("dotted", [False, True])
def test_a_track_that_grows_changes_only_in_its_new_pieces(scale, dotted):
    view, tracks = (
        view_at(scale),
        [Track(PATH[:n], PATH[n - 1 : n], dotted=dotted) for n in range(2, len(PATH))],
    )
    for before, after in pairwise(tracks):
        changed, extents = (
            drawn(view, before) != drawn(view, after),
            [way_extent(view, t) for t in (before, after)],
        )
        for key in extents[0].keys() ^ extents[1].keys():
            left, top, right, bottom = (
                ((extents[0] | extents[1])[key] & view.rect).toAlignedRect().getCoords()
            )
            changed[top : bottom + 1, left : right + 1] = False
        assert not changed.any()
    assert scale < 6 or extents[0].keys() & extents[1].keys()


@pytest.mark.parametrize("scale", [0.7, 5, 30])
@pytest.mark.parametrize("dotted", [False, True])
def test_nothing_is_painted_outside_the_extent(scale, dotted):
    view, track = view_at(scale), Track(PATH, PATH[-1:], dotted=dotted)
    pixels = drawn(view, track)
    assert pixels.any()
    for box in way_extent(view, track).values():
        left, top, right, bottom = (box & view.rect).toAlignedRect().getCoords()
        pixels[top : bottom + 1, left : right + 1] = 0
    assert not pixels.any()
