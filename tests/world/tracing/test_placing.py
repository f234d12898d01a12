import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexjourney.errors import UserError
from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import Grid
from hexjourney.world.edits import apply
from hexjourney.world.features import Place, Underlay
from hexjourney.world.tracing import picture_edits, placing
from tests.builders import plain_world

ASKEW = Underlay("picture", (3.0, -2.0), 0.05, 20.0)
layouts = st.builds(
    Grid, st.just(1), st.just(1), st.sampled_from(["flat", "pointy"]), st.sampled_from(["odd", "even"])
)


def test_a_quarter_turn_is_clockwise():
    assert placing.to_map(Underlay("", (1, 1), 0.5, 90), (4, 0)) == pytest.approx((1, 3))


def test_sixty_miles_at_five_a_hex_are_twelve_hexes():
    pixels = (100, 100), (400, 500)
    scaled = placing.measured(ASKEW, pixels, 60, 5)
    start, end = (placing.to_map(scaled, pixel) for pixel in pixels)
    assert math.dist(start, end) == pytest.approx(12 * math.sqrt(3))
    assert start == pytest.approx(placing.to_map(ASKEW, pixels[0]))
    assert scaled.angle == pytest.approx(20)


def test_two_pins_give_position_scale_and_turn():
    pinned = placing.pinned(ASKEW, ((10, 10), (110, 10)), ((0, 0), (5, 5)))
    assert (pinned.angle, pinned.scale) == pytest.approx((45, math.sqrt(50) / 100))
    assert placing.to_map(pinned, (60, 10)) == pytest.approx((2.5, 2.5))


def test_points_that_say_nothing_are_refused():
    with pytest.raises(UserError, match="too close"):
        placing.measured(ASKEW, ((5, 5), (5, 5)), 10, 5)
    with pytest.raises(UserError, match="different hexes"):
        placing.pinned(ASKEW, ((0, 0), (90, 0)), ((1, 1), (1, 1)))


@given(layouts, st.floats(-30, 30), st.floats(-30, 30), st.floats(4, 30), st.floats(4, 30))
def test_a_covering_grid_has_every_hex_in_the_box_and_no_spare_edge(like, x, y, width, height):
    grid = placing.covering(like, (x, y, x + width, y + height))
    wide = Grid(100, 100, like.orientation, like.parity, -40, -40)
    across, down = wide.centres(np.arange(wide.size))
    inside = np.flatnonzero(
        (abs(across - x - width / 2) < width / 2 - 0.2) & (abs(down - y - height / 2) < height / 2 - 0.2)
    )
    assert (grid.cells_at(*wide.axial(inside)) >= 0).all()
    assert grid.size <= (width + 3) * (height + 3) / (1.5 * math.sqrt(3))


@given(layouts)
def test_a_cornered_picture_starts_at_the_first_hex(like):
    box = placing.bounds(picture_edits.cornered(ASKEW, (800, 600), like), (800, 600))
    grid = placing.covering(like, box)
    assert (grid.left, grid.top) == (0, 0)


@pytest.mark.parametrize(
    ("terrain", "places", "cropped"), [(0, [], True), (1, [], False), (0, [Place("Tyr", Hex(15, 2))], False)]
)
def test_fitting_the_map_crops_only_where_nothing_is_lost(terrain, places, cropped):
    world = plain_world(20, 15, places=places)
    world.layers["terrain"][:] = terrain
    apply(world, picture_edits.covered(world, Underlay("", (-0.5, -0.5), 0.1), (100, 450)))
    assert (world.grid.columns, world.grid.rows) == (6 if cropped else 20, 30)


def test_a_sharper_scan_takes_the_place_of_the_last():
    world = plain_world()
    apply(world, picture_edits.with_picture(world, b"first", (400, 300)))
    before = placing.bounds(world.details.underlay, (400, 300))
    apply(world, picture_edits.with_picture(world, b"second", (1200, 900), (400, 300)))
    assert placing.bounds(world.details.underlay, (1200, 900)) == pytest.approx(before)
    assert list(world.details.images.values()) == [b"second"]
