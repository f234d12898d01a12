import base64
import gzip
import json
import struct
import zlib
from compression import zstd

import pytest

from hexjourney.campaign.players import public_world
from hexjourney.errors import UserError
from hexjourney.formats.importers.guessing import best_guess
from hexjourney.world.map import UNKNOWN
from tests.formats.importers.made import TEXT_MAP, TMX_BODY, WXX_BODY, WXX_HEAD, layer, tmx, wxx
from tests.soak import importers


def offsets(world, layer_name, value=None):
    plane, grid = world.plane(layer_name), world.grid
    rows, columns = (plane if value is None else plane == value).nonzero()
    return {(int(column) + grid.left, int(row) + grid.top) for column, row in zip(columns, rows, strict=True)}


def ground(world, column, row):
    terrain = world.terrain_at(world.grid.hex_at_offset(column, row))
    return terrain and terrain.id


def places(world):
    return {(p.name, world.grid.to_offset(*p.hex), p.kind, p.visibility) for p in world.details.places}


def test_worldographer_keeps_what_is_on_the_map(bring):
    imported = bring(wxx(("1 1 2", "2 0 1!", "1 1 1", "1 1 1"), WXX_BODY, head=WXX_HEAD))
    world = imported.campaign.world
    details = world.details
    assert (world.grid.orientation, world.grid.parity, details.miles_per_hex) == ("flat", "odd", 6)
    assert world.number(world.grid.hex_at_offset(1, 2)) == "5-2"
    assert [ground(world, *at) for at in ((0, 0), (1, 0), (1, 1), (3, 2))] == [
        "sandy-wastes",
        "mountains",
        None,
        "ooze",
    ]
    assert places(world) == {
        ("<b>&Tyr 砂", (0, 0), "city", "known"),
        ("Hush keep", (1, 0), "fort", "secret"),
        ("Hush tower", (2, 0), "outpost", "secret"),
        ("", (3, 0), "ruin", "known"),
    }
    assert details.places[0].gm_note == "Hush king\nOne & two\nThree"
    assert {world.grid.to_offset(*note.hex): note.text for note in details.notes} == {
        (1, 2): "Hush well\n1\tDry",
        (2, 0): "A secret trail runs through 3-3, 4-3, 5-3.",
    }
    assert {label.text: label.secret for label in details.labels} == {
        "Waste": False,
        "Hush word": True,
        "Hush ruin": True,
    }
    assert offsets(world, "fog", UNKNOWN) == {(1, 2), (3, 2)}
    assert offsets(world, "road") == {(0, 0), (0, 1), (0, 2)}
    assert offsets(world, "river") == {(3, 0), (3, 1)}
    assert not offsets(world, "trail")
    for words in ("1 decorative symbol", "1 GM-only trail", "1 drawn shape", "2 stacked terrains"):
        assert any(words in sentence for sentence in imported.left_out)


@pytest.mark.parametrize("data", [wxx(body=WXX_BODY, head=WXX_HEAD), tmx(TMX_BODY)], ids=["wxx", "tmx"])
def test_players_see_nothing_that_was_the_gms(bring, data):
    world = bring(data).campaign.world
    assert "Hush" in repr(world.details)
    assert "Hush" not in repr(public_world(world).details)


def test_worldographer_rows_may_be_unpacked(bring):
    body = '<features><feature type="Inn"><location x="600" y="375"/></feature></features>'
    world = bring(wxx(body=body, orientation="ROWS", packed=False)).campaign.world
    assert (world.grid.orientation, ground(world, 1, 0)) == ("pointy", "mountains")
    assert places(world) == {("", (1, 1), "outpost", "known")}


def test_text_mapper_keeps_what_is_on_the_map(bring):
    imported = bring(TEXT_MAP)
    world = imported.campaign.world
    grid = world.grid
    assert grid.centre(grid.hex_at_offset(2, 1))[1] > grid.centre(grid.hex_at_offset(1, 1))[1]
    assert world.number(grid.hex_at_offset(1, 3)) == "0103"
    assert set(imported.source_counts) == {
        "light-green firs thorp",
        "sand keep",
        "water",
        "glassfield",
        "desert",
        "soil",
    }
    assert {place[:3] for place in places(world)} == {
        ("Ürik 砂", (1, 1), "village"),
        ("Hold", (1, 2), "fort"),
        ("Deep", (1, 3), "site"),
    }
    assert [note.text for note in world.details.notes] == ["lord: Abalach"]
    assert {(label.text, label.angle) for label in world.details.labels} == {("Far", 20), ("King's way", 0)}
    assert [region.name for region in world.details.regions] == ["March"]
    assert offsets(world, "road") == {(1, 1), (1, 2), (1, 3)}
    # From 0101, 0201 and 0102 are equally near 0303, and south-east is tried before south.
    assert offsets(world, "trail") == {(1, 1), (2, 1), (3, 2), (3, 3)}
    assert any("never fetched" in sentence for sentence in imported.left_out)


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + TEXT_MAP.replace("\n", "\r\n"),
        TEXT_MAP.replace("\n", " \r\r  "),
        TEXT_MAP.replace("0102 sand", "0102\tSAND").replace("road", "Road"),
        f"# Notes\n\nIn\n1999 we played.\n\n```text-mapper\n{TEXT_MAP}```\n0909 sand\n",
    ],
)
def test_text_mapper_as_people_type_it(bring, typed):
    assert bring(typed).campaign.world == bring(TEXT_MAP).campaign.world


def test_text_mapper_coordinates_levels_and_options(bring):
    imported = bring("-01-02 sand\n100.101 sand\n010101 hill\n-01-02--01-01 road\n12 oops\n")
    world = imported.campaign.world
    assert offsets(world, "terrain") == {(-1, -2), (100, 101)}
    assert offsets(world, "road") == {(-1, -2), (-1, -1)}
    assert imported.left_out == [
        "Left out: 1 hex on other levels of the map.",
        "Left out: 1 line that could not be read, such as “12 oops”.",
    ]
    options = "option horizontal\noption swap-even-odd\noption coordinates-format {Y}:{X}"
    note = f'```text-mapper\n{options}\n0102 sand "Towns/Tyr|Tyr"\n```'
    world = bring(note, "note.md").campaign.world
    assert (world.grid.orientation, world.grid.parity) == ("pointy", "odd")
    assert [(place.name, world.number(place.hex)) for place in world.details.places] == [("Tyr", "02:01")]


@pytest.mark.parametrize("form", ["tags", "", "zlib", "gzip", "zstd", "json", "json-zlib"])
def test_tiled_encodings_agree(bring, form):
    gids = [1, 2 | 0xF0000000, 3, 1, 0, 1]
    pack = {"zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}.get(form[-4:], bytes)
    encoded = base64.b64encode(pack(struct.pack("<6I", *gids))).decode()
    if form.startswith("json"):
        data = (
            {"data": gids}
            if form == "json"
            else {"data": encoded, "encoding": "base64", "compression": "zlib"}
        )
        file = importers.tmj(data)
    elif form == "tags":
        file = tmx("<layer><data>" + "".join(f'<tile gid="{gid}"/>' for gid in gids) + "</data></layer>")
    else:
        file = tmx(f'<layer><data encoding="base64" compression="{form}">\n {encoded}\n</data></layer>')
    imported = bring(file)
    assert imported.source_counts == {"Dunes": 3, "Mountain": 1, "salt flats": 1}
    assert [ground(imported.campaign.world, 1, row) for row in (0, 1)] == ["mountains", None]


def test_tiled_layers_groups_and_objects(bring):
    world = bring(tmx(TMX_BODY)).campaign.world
    assert [ground(world, *at) for at in ((0, 0), (1, 1), (2, 1))] == [
        "sandy-wastes",
        "mountains",
        "sandy-wastes",
    ]
    assert offsets(world, "fog", UNKNOWN) == {(1, 1)}
    assert (offsets(world, "road"), offsets(world, "trail")) == ({(0, 0), (1, 0)}, {(2, 0), (2, 1)})
    assert places(world) == {
        ("", (2, 1), "fort", "known"),
        ("Hush lair", (0, 0), "site", "secret"),
        ("Tyr", (1, 0), "city", "known"),
        ("Hush cave", (1, 0), "site", "secret"),
    }
    [label], [region] = world.details.labels, world.details.regions
    assert (label.text, region.name) == ("Waste", "Reach")
    assert label.at == pytest.approx(world.grid.centre(world.grid.hex_at_offset(1, 0)), abs=0.01)


def test_tiled_secret_tiles_and_a_layer_of_numbered_road_tiles(bring):
    flag = '<properties><property name="GM only" type="bool" value="true"/></properties>'
    tileset = (
        f'<tileset firstgid="1"><tile id="0" type="sand"/><tile id="1" type="oasis">{flag}</tile></tileset>'
    )
    body = layer("1,1,2,1,1,1") + layer("0,0,0,2,0,0") + layer("7,8,0,0,0,0", 'name="Roads"')
    world = bring(tmx(body, tileset)).campaign.world
    assert (offsets(world, "fog", UNKNOWN), offsets(world, "road")) == ({(2, 0)}, {(0, 0), (1, 0)})
    assert places(world) == {("", (0, 1), "oasis", "secret")}


def test_tiled_infinite_map_with_external_and_missing_tilesets(bring, tmp_path):
    (tmp_path / "ours.tsj").write_text(json.dumps({"name": "ours", "tiles": [{"id": 0, "type": "forest"}]}))
    (tmp_path / "lair.tx").write_text('<template><object name="Lair" visible="0"/></template>')
    tilesets = '<tileset firstgid="1" source="C:\\far\\ours.tsj"/>'
    tilesets += '<tileset firstgid="10" source="gone.tsx"/>'
    body = layer('<chunk x="-4" y="-2" width="2" height="2">0,1,0,12</chunk>')
    body += '<objectgroup><object template="lair.tx" x="-105" y="-52"/></objectgroup>'
    imported = bring(tmx(body, tilesets, infinite=1))
    world = imported.campaign.world
    assert imported.source_counts == {"forest": 1, "gone#2": 1}
    assert offsets(world, "terrain") == {(-3, -2), (-3, -1)}
    assert places(world) == {("Lair", (-3, -2), "site", "secret")}
    assert "gone.tsx" in imported.left_out[0]


@pytest.mark.parametrize(
    ("words", "set_name", "terrain"),
    [
        ("sea-of-silt", "athas", "silt-unfamiliar"),
        ("rocky_deserts", "athas", "stony-barrens"),
        ("moutain", "athas", "mountains"),
        ("dark-green fir-forest", "temperate", "deep-forest"),
        ("sand lake", "temperate", "shallows"),
        ("fountain", "athas", "fountain"),
        ("road", "athas", "road-2"),
    ],
)
def test_guesses(bring, words, set_name, terrain):
    imported = bring(f"0101 {words}")
    assert (best_guess(imported.source).terrain_set, ground(imported.campaign.world, 1, 1)) == (
        set_name,
        terrain,
    )


def test_water_on_athas_is_a_new_terrain_that_cannot_be_walked(bring):
    world = bring("0101 desert\n0102 desert\n0103 ocean").campaign.world
    ocean = world.terrain_at(world.grid.hex_at_offset(1, 3))
    assert (ocean.name, ocean.passage) == ("Ocean", "afloat")


REFUSALS = {
    "square grid": wxx(orientation="SQUARE"),
    "a square grid": tmx(orientation="orthogonal"),
    "isometric": tmx(orientation="staggered"),
    "is a picture": b"\x89PNG\r\n\x1a\n\0",
    "tileset and not a map": b"<tileset name='x'/>",
    "is empty": b" \n",
    "not a map of a kind": b"Dear all,\n1999 was a good year.\nYours,\nMe",
    "not UTF-8": "0101 café".encode("latin-1"),
    "cannot be unpacked": wxx()[:-20],
    "cut short or garbled at line": tmx()[:-9],
    "does not hold the hexes": tmx(layer("1,2")),
    "does not hold its 3 hexes": wxx(("1 1 1", "1 1")),
    "9,000 by 9,000 hexes is too large": tmx(width=9000, height=9000),
    "9,001 by 1 hexes is too large": b"00.00 sand\n9000.00 sand",
    "run for more than": b"00.00 sand\n00.00-99999999.00 road",
    "nested more than": tmx("<group>" * 100),
    "definitions": tmx().replace(b"<map", b'<!DOCTYPE map [<!ENTITY a "b">]><map'),
    "more than 128 MB": gzip.compress(b"0101 sand\n" * 2**17) * 103,
}


@pytest.mark.parametrize("words", REFUSALS)
def test_refusals_say_why(bring, words):
    with pytest.raises(UserError, match=words):
        bring(REFUSALS[words])


def test_hexographer_is_sent_through_worldographer(bring):
    with pytest.raises(UserError, match=r"Hexographer map.*\.wxx"):
        bring(b"\xac\xed\0\5", "old.HXM")


def test_mutated_files_end_in_a_map_or_a_clear_error():
    for name in importers.FORMATS:
        tally = importers.run_format(name, range(120))
        assert not tally.faults, str(tally)
        assert tally.read and tally.refused
