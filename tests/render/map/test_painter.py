from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pypdf
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QPainter, QPdfWriter

from hexjourney.grid.hexes import Hex, line
from hexjourney.render.map.overview import overview
from hexjourney.render.map.painter import LAYERS, MapPainter, MapStyle
from hexjourney.render.map.symbols import GRADE_COLOURS
from hexjourney.render.view import View
from hexjourney.world.edits import apply, link
from hexjourney.world.features import Place, Underlay
from hexjourney.world.map import UNKNOWN
from tests.builders import plain_world
from tests.render.map.pictures import LAYOUTS, as_array, busy_world, colour_at, picture, png, whole_view

pytestmark = pytest.mark.usefixtures("qapp")
BARE = frozenset(LAYERS)


def with_underlay(world, colour, **placing):
    underlay = Underlay("scan", **{"origin": (-40, -40), "scale": 3, "opacity": 1} | placing)
    world.details = replace(world.details, underlay=underlay, images={"scan": png(colour)})
    return world


def pdf_page(world, path, **style):
    writer = QPdfWriter(str(path))
    writer.setResolution(96)
    with QPainter(writer) as painter:
        MapPainter(world, MapStyle(vector=True, **style)).paint(painter, whole_view(world, 14))
    return pypdf.PdfReader(path).pages[0]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_hex_has_its_own_colour_at_its_centre_and_no_gap_shows(layout):
    world = plain_world(16, 12, **layout)
    terrains = world.details.terrains
    world.layers["terrain"][:] = np.random.default_rng(1).integers(1, len(terrains) + 1, world.grid.size)
    view = whole_view(world, 30)
    pixels = picture(world, view, hidden=BARE)
    hexes = world.grid.hexes(np.arange(world.grid.size))
    assert [colour_at(pixels, view, at) for at in hexes] == [world.terrain_at(at).colour for at in hexes]
    red, green, blue = pixels[2:-2, 2:-2].T
    assert not ((red > green + 60) & (blue > green + 60)).any()


@pytest.mark.parametrize("scale", [1.5, 4, 13, 31])
@pytest.mark.parametrize("layout", LAYOUTS[::3])
def test_strips_join_without_a_seam(layout, scale):
    world = busy_world(**layout)
    view, painter = whole_view(world, scale), MapPainter(world)
    strips = [
        replace(view, top=view.top + y / scale, height=min(97, view.height - y))
        for y in range(0, view.height, 97)
    ]
    joined = np.vstack([picture(world, strip, painter) for strip in strips])
    difference = np.abs(joined - picture(world, view)).max(axis=2)
    # Qt places a clipped hairline a shade differently.
    assert (difference > 40).mean() < 0.0005
    assert difference.mean(axis=1).max() < 4


@pytest.mark.parametrize("layer", LAYERS)
def test_each_layer_can_be_hidden(layer):
    world = with_underlay(busy_world(24, 18, places=20), "#336699", opacity=0.3)
    view = whole_view(world, 28)
    assert (picture(world, view) != picture(world, view, hidden=frozenset({layer}))).any()


def test_colour_by_grade():
    world = plain_world(terrain="mountains")
    view = whole_view(world, 10)
    assert colour_at(picture(world, view, hidden=BARE, grades=True), view, Hex(3, 3)) == GRADE_COLOURS[4]


def test_ink_saving_uses_far_less_ink():
    world = busy_world()
    view = whole_view(world, 10)
    assert (255 - picture(world, view, ink_saving=True)).sum() < (255 - picture(world, view)).sum() / 2


@pytest.mark.parametrize("scale", [1, 5, 30])
def test_players_see_nothing_of_what_is_under_fog_or_the_gms_own(scale):
    world = busy_world()
    world.plane("fog")[:, 15:] = UNKNOWN
    view = whole_view(world, scale)
    before = picture(world, view, players=True, hidden=frozenset({"fog"}))
    hidden = world.layers["fog"] == UNKNOWN
    for layer, value in (("terrain", 8), ("road", 9), ("river", 0)):
        world.layers[layer][hidden] = value
    world.layers["avoid"][:] = 1
    world.details = replace(world.details, notes=())
    assert (picture(world, view, players=True) == before).all()


def test_fog_covers_every_corner_of_a_picture_for_players():
    world = plain_world()
    world.layers["fog"][world.grid.cells([Hex(5, 5), Hex(9, 6), Hex(10, 6)])] = UNKNOWN
    view = whole_view(world, 20)
    red, blue = (picture(with_underlay(world, colour), view, players=True) for colour in ("red", "blue"))
    y, x = np.nonzero((red != blue).any(axis=2))
    showing = world.grid.cells_at(
        *world.grid.axial_under(view.left + (x + 0.5) / 20, view.top + (y + 0.5) / 20)
    )
    assert len(showing) > 100_000
    assert not world.layers["fog"][showing].any()


def test_a_picture_is_placed_turned_and_scaled():
    world = with_underlay(plain_world(), "#0000ff", origin=(15, 3), scale=0.1, angle=90)
    view = whole_view(world, 10)
    y, x = np.nonzero((picture(world, view, hidden=BARE - {"picture"}) == (0, 0, 255)).all(axis=2))
    box = np.array([x.min(), y.min(), x.max(), y.max()]) / 10 + (view.left, view.top) * 2
    assert box == pytest.approx([15 - 6.4, 3, 15, 3 + 6.4], abs=0.25)


def test_a_missing_or_damaged_picture_leaves_the_terrain_showing():
    world = plain_world()
    view = whole_view(world, 10)
    plain = picture(world, view)
    for images in ({}, {"scan": b"not a picture"}):
        world.details = replace(world.details, underlay=Underlay("scan"), images=images)
        assert (picture(world, view) == plain).all()


@pytest.mark.parametrize("scale", [4, 20, 130])
def test_a_terrains_own_image_is_in_every_hex(scale):
    world = plain_world(4, 4, terrain="verdant-belt")
    own = replace(world.details.terrains[0], image="tile")
    world.details = replace(world.details, terrains=(own,), images={"tile": png("#0000ff")})
    view = whole_view(world, scale)
    pixels = picture(world, view)
    assert {colour_at(pixels, view, at) for at in world.grid.hexes(np.arange(16))} == {"#0000ff"}


def test_on_paper_names_are_text_and_nothing_is_a_bitmap(tmp_path):
    page = pdf_page(plain_world(places=[Place('<b>&"Kled"</b>', Hex(5, 5), "town")]), tmp_path / "map.pdf")
    assert '<b>&"Kled"</b>' in page.extract_text()
    assert not page["/Resources"].get("/XObject")


def test_a_players_page_does_not_hold_the_picture_under_the_fog(tmp_path):
    world = plain_world()
    world.layers["fog"][:] = UNKNOWN
    pages = [pdf_page(with_underlay(world, c), tmp_path / f"{c}.pdf", players=True) for c in ("red", "blue")]
    red, blue = (
        [each.get_object().get_data() for each in p["/Resources"]["/XObject"].values()] for p in pages
    )
    assert red == blue


def test_another_thread_paints_the_same_picture():
    world = busy_world()
    view = whole_view(world, 12)
    here = picture(world, view)
    with ThreadPoolExecutor(1) as pool:
        assert (pool.submit(picture, world, view).result() == here).all()


def test_a_view_off_the_map_is_left_alone():
    world = busy_world()
    assert (picture(world, View(world.grid, 10, 5_000, 5_000, 50, 50)) == (255, 0, 255)).all()


@pytest.mark.parametrize("size", [(1, 1), (400, 1), (600, 600)])
def test_an_overview_fits_its_size(size):
    image = overview(plain_world(*size, terrain="dead-lands"), 120, 90)
    assert (image.width() == 120 and image.height() <= 90) or (image.height() == 90 and image.width() <= 120)
    assert as_array(image).mean() < 110


@pytest.mark.parametrize("ratio", [1, 2])
@pytest.mark.parametrize("scale", [0.4, 0.8, 1.5])
def test_from_afar_a_road_is_unbroken(scale, ratio):
    world = plain_world(120, 60)
    view, path = whole_view(world, scale), line(Hex(5, 30), Hex(90, 30))
    bare = picture(world, view, ratio=ratio)
    apply(world, [link(world, "road", path)])
    start, end = ((view.centre(at) * ratio).toPoint() for at in (path[0], path[-1]))
    darker = (bare - picture(world, view, ratio=ratio)).sum(axis=2)
    assert darker[start.y() - 2 : start.y() + 3, start.x() + 1 : end.x() - 1].max(axis=0).min() > 100
    assert not darker[: start.y() - 3].any()
