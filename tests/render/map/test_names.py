import gc
import math
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage, QPainter, QRegion

from hexjourney.grid.hexes import Hex
from hexjourney.render.map.lettering import Words
from hexjourney.render.map.name_layout import Layout
from hexjourney.render.map.names import Names
from hexjourney.render.map.style import MapStyle
from hexjourney.world.features import Label, Place, Region
from tests.builders import plain_world
from tests.render.map.pictures import LAYOUTS, as_array, busy_world, whole_view

pytestmark = pytest.mark.usefixtures("qapp")


def laid_out(world, scale):
    return Names(MapStyle()).showing(whole_view(world, scale), world.details)[0]


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def texts(world, scale):
    words = (
        [piece.text for piece, _ in each.pieces if isinstance(piece, Words)]
        for each in laid_out(world, scale)
    )
    return {"".join(each) for each in words if each}


@pytest.mark.parametrize("scale", [1.5, 4, 8, 14, 40])
@pytest.mark.parametrize("layout", LAYOUTS[::3])
def test_names_never_collide(layout, scale):
    shown = [each for each in laid_out(busy_world(60, 45, places=150, **layout), scale) if not each.insists]
    assert len(shown) > 8
    for one, other in combinations(shown, 2):
        assert not any(overlap(a, b) for a in one.boxes for b in other.boxes)


@pytest.mark.parametrize("scale", [4, 9, 16])
def test_the_layout_does_not_depend_on_where_the_gm_looked_first(scale):
    world = busy_world(60, 45, places=500)
    whole, names = whole_view(world, scale), Names(MapStyle())
    for left, top in ((80, 50), (10, 40), (50, 5), (45, 30)):
        names.showing(replace(whole, left=left, top=top, width=60, height=60), world.details)
    while not names.showing(whole, world.details, deadline=0)[1]:
        pass
    assert names.showing(whole, world.details)[0] == laid_out(world, scale)


def test_names_thin_out_with_distance_and_cities_go_last():
    places = [
        Place("Pit", Hex(10, 10), "mine"),
        Place("Kled", Hex(20, 40), "town"),
        Place("Tyr", Hex(40, 20), "city"),
    ]
    world = plain_world(100, 80, places=places)
    assert [texts(world, scale) for scale in (12, 3, 1)] == [{"Pit", "Kled", "Tyr"}, {"Kled", "Tyr"}, {"Tyr"}]


def test_a_rumoured_name_is_doubted():
    world = plain_world(places=[Place("Yaramuke", Hex(5, 5), visibility="rumoured")])
    assert texts(world, 20) == {"Yaramuke?"}


def test_close_to_a_label_shows_however_crowded_its_spot():
    world = plain_world(places=[Place("", Hex(5, row), "city") for row in range(2, 9)])
    world.details = replace(world.details, labels=(Label("Here be dragons", world.grid.centre(Hex(5, 5))),))
    assert texts(world, 20) == {"Here be dragons"}


def test_a_crowded_label_never_covers_other_words():
    world = plain_world(places=[Place("Gulg", Hex(5, row), "city") for row in range(2, 9)])
    labels = tuple(Label(text, world.grid.centre(Hex(5, 5))) for text in ("Here be dragons", "And here"))
    world.details = replace(world.details, labels=labels)
    words = [each for each in laid_out(world, 40) if isinstance(each.pieces[0][0], Words)]
    assert len(words) > 4
    for one, other in combinations(words, 2):
        assert not any(overlap(a, b) for a in one.boxes for b in other.boxes)


def test_a_regions_name_runs_along_it_in_capitals():
    world = plain_world(60, 50)
    world.details = replace(
        world.details, regions=(Region("Ridge", (((10, 10), (18, 6), (70, 56), (62, 60)),)),)
    )
    (name,) = laid_out(world, 10)
    assert "".join(piece.text for piece, _ in name.pieces) == "RIDGE"
    run = name.pieces[-1][1] - name.pieces[0][1]
    assert run.imag / run.real == pytest.approx(1, abs=0.2)


def test_a_vast_region_is_named_without_laying_out_all_that_is_in_it():
    world = busy_world(400, 400, places=2_000)
    region = Region("The Waste", (((0, 0), (690, 0), (690, 600), (0, 600)),))
    world.details = replace(world.details, regions=(region,), labels=())
    names, whole = Names(MapStyle()), whole_view(world, 30)
    shown, _ = names.showing(replace(whole, left=330, top=290, width=900, height=600), world.details)
    assert "THE WASTE" in {"".join(getattr(piece, "text", "") for piece, _ in each.pieces) for each in shown}
    assert len(names._layouts[30].crowd.chosen) < 200


def test_odd_things_are_passed_over():
    world = plain_world(
        places=[Place("Gone", Hex(900, 900)), Place("x" * 5_000, Hex(3, 3), "spaceport", "?")]
    )
    world.details = replace(
        world.details,
        labels=(Label(" \n", (3, 3)), Label("y" * 50_000, (1e6, 9), 1_000, 45)),
        regions=(
            Region("None", ()),
            Region("Dot", (((1, 1),),)),
            Region("Line", (((1, 1), (9, 1), (20, 1)),)),
        ),
    )
    assert not texts(world, 20) & {"Gone", "NONE", "DOT", "LINE"}


def test_layouts_for_past_scales_go_without_waiting_for_the_collector():
    world, names = busy_world(), Names(MapStyle())
    gc.collect()
    gc.disable()
    try:
        for scale in range(4, 34):
            names.showing(whole_view(world, scale), world.details)
        alive = [each for each in gc.get_objects() if isinstance(each, Layout)]
    finally:
        gc.enable()
    assert 0 < sum(each._roll.grid is world.grid for each in alive) < 10


def test_more_lettering_than_the_cache_holds_still_gets_finished():
    world = plain_world(60, 60)
    spots = [(15 + 25 * (i % 3), 5 + 6 * (i // 3)) for i in range(36)]
    labels = tuple(Label(f"The Long Waste {i}", at, 2.5) for i, at in enumerate(spots))
    world.details = replace(world.details, labels=labels)
    view, names, image = whole_view(world, 30), Names(MapStyle()), QImage(1, 1, QImage.Format.Format_RGB32)

    def frame():
        with QPainter(image) as painter:
            return names.paint(painter, view, world.details, ratio=2, seconds=0)

    assert any(frame() for _ in range(80))


def painted(names, view, world):
    image = QImage(int(view.width), int(view.height), QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        complete = names.paint(painter, view, world.details, 1, math.inf)
    return as_array(image), complete


@pytest.mark.parametrize("scale", [7, 16])
def test_repainting_a_strip_leaves_out_no_ink(scale):
    world, names = busy_world(), Names(MapStyle())
    labels = Label("fjǺgy ÉQ", (12, 9), 4), Label("Ångjy f", (30, 25), 2, 40)
    world.details = replace(world.details, labels=labels)
    view = whole_view(world, scale)
    whole, _ = painted(names, view, world)
    for at in range(0, len(whole), 7):
        for strip, part in ((QRegion(0, at, 9_000, 1), np.s_[at]), (QRegion(at, 0, 1, 9_000), np.s_[:, at])):
            assert (painted(names, replace(view, exposed=strip), world)[0][part] == whole[part]).all()


def test_in_the_midst_of_a_zoom_a_label_is_stretched_and_then_made_afresh():
    world, names = plain_world(), Names(MapStyle())
    world.details = replace(world.details, labels=(Label("The Long Waste", (15, 10), 3),))
    painted(names, whole_view(world, 16), world)
    view = whole_view(world, 20)
    true, _ = painted(Names(MapStyle()), view, world)
    stretched, complete = painted(names, replace(view, fleeting=True), world)
    assert not complete
    for axes in ((0, 2), (1, 2)):
        ink, true_ink = (np.flatnonzero(each.any(axis=axes))[[0, -1]] for each in (stretched, true))
        assert ink == pytest.approx(true_ink, abs=3)
    assert (painted(names, view, world)[0] == true).all()


def test_a_frame_cuts_no_name_and_a_marker_pushes_one_aside():
    world = plain_world(places=[Place("Fort Butcher", Hex(5, 6), "town"), Place("Kled", Hex(12, 6), "town")])
    (x, y), (kled_x, _) = (world.grid.centre(place.hex) for place in world.details.places)
    world.details = replace(world.details, labels=(Label("The Long Waste", (x, y + 6), 1.5),))
    view, frame, marker = (
        whole_view(world, 16),
        (x - 1.2, 0, 40, 30),
        (kled_x - 1, y + 0.8, kled_x + 1, y + 2),
    )

    def boxes(**style):
        shown, _ = Names(MapStyle(**style)).showing(view, world.details)
        words = (each for each in shown if isinstance(each.pieces[0][0], Words))
        return {each.pieces[0][0].text: [side / 16 for side in each.boxes[0]] for each in words}

    free, framed = boxes(), boxes(frame=frame, markers=(marker,))
    assert free["Fort Butcher"][0] < frame[0] <= framed["Fort Butcher"][0]
    assert overlap(free["Kled"], marker) and not overlap(framed["Kled"], marker)
    assert free.keys() - framed.keys() == {"The Long Waste"}
    assert "Kled" not in boxes(markers=(frame,))


def test_a_featured_place_is_named_from_afar_and_in_a_crowd():
    cities = [Place(f"City {i}", Hex(8, 6).neighbour(i), "city") for i in range(6)]
    world = plain_world(places=[*cities, Place("Lost Well", Hex(8, 6), "ruin")])
    view = whole_view(world, 3)
    for featured in ((), (Hex(8, 6),)):
        shown, _ = Names(MapStyle(featured=featured)).showing(replace(view, width=900), world.details)
        assert [getattr(each.pieces[0][0], "text", "") for each in shown].count("Lost Well") == len(featured)
