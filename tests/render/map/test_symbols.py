from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from hexjourney import limits
from hexjourney.errors import UserError
from hexjourney.render.images import decode_image
from hexjourney.render.map.scale_bar import scale_bar_length
from hexjourney.render.map.symbols import PLACE_SYMBOLS, TERRAIN_SYMBOLS, place_icon, terrain_swatch
from hexjourney.world.features import PLACE_KINDS
from hexjourney.world.terrain import TERRAIN_SETS, terrain_set
from tests.render.map.pictures import as_array, png

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize("name", TERRAIN_SETS)
def test_terrains_have_symbols_and_differ_in_greyscale(name):
    terrains = terrain_set(name)
    assert {terrain.symbol for terrain in terrains} <= TERRAIN_SYMBOLS.keys()
    greys = {t.id: as_array(terrain_swatch(t, {}, 48))[10:38, 10:38] @ (0.3, 0.59, 0.11) for t in terrains}
    alike = [(a, b) for a, b in combinations(greys, 2) if np.sqrt(((greys[a] - greys[b]) ** 2).mean()) < 9]
    assert not alike


def test_every_kind_of_place_has_its_own_symbol():
    assert set(PLACE_KINDS) < PLACE_SYMBOLS.keys()
    assert len({as_array(place_icon(symbol, 24)).tobytes() for symbol in PLACE_SYMBOLS}) == len(PLACE_SYMBOLS)


def test_an_unknown_symbol_and_a_lost_image_get_the_placeholder():
    bare = replace(terrain_set("athas")[0], symbol="")
    unknown = terrain_swatch(replace(bare, symbol="from-a-later-release"), {}, 40)
    assert unknown != terrain_swatch(bare, {}, 40)
    assert unknown == terrain_swatch(replace(bare, image="lost"), {}, 40)
    assert unknown == terrain_swatch(replace(bare, image="damaged"), {"damaged": b"\x89PNG"}, 40)


def test_pictures_are_decoded_within_the_limit(monkeypatch):
    assert decode_image(png("#123456", 30, 20)).pixelColor(29, 19).name() == "#123456"
    for damaged in (b"", b"words", png("red")[:60]):
        with pytest.raises(UserError, match="cannot be read"):
            decode_image(damaged)
    monkeypatch.setattr(limits, "IMAGE_PIXELS", 599)
    with pytest.raises(UserError, match="30 by 20 pixels is too large"):
        decode_image(png("red", 30, 20))
    monkeypatch.undo()
    decode_image(png("red"))


def test_the_scale_bar_is_a_round_number_of_miles():
    # Hexes of radius 10 are 17.32 pixels apart.
    assert scale_bar_length(10, 5) == pytest.approx((20, 69.28), abs=0.01)
    assert scale_bar_length(10, 0.1) == pytest.approx((0.5, 86.6), abs=0.01)
