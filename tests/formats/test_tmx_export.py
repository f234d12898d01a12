import base64
import json
import os
import shutil
import subprocess
import zlib

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage

from hexjourney.campaign.players import public_world
from hexjourney.formats.importers import import_map
from hexjourney.formats.tmx_export import write_tmx
from hexjourney.grid.hexes import line
from hexjourney.grid.loops import outline
from hexjourney.grid.numbering import Numbering
from hexjourney.render.export.tileset import export_tmx
from hexjourney.world.edits import apply, link
from hexjourney.world.features import Label, Note, Place, Region
from hexjourney.world.map import SEEN, UNKNOWN
from tests.builders import plain_world

ODD_NAME = '<b>&"Tyr"</b> | *x* Ürik 砂'
LAYOUTS = [
    {"orientation": orientation, "parity": parity, "left": left, "top": top}
    for orientation in ("flat", "pointy")
    for parity in ("odd", "even")
    for left, top in ((0, 0), (-3, 5))
]


def full_world(**layout):
    world = plain_world(7, 6, **layout)
    grid, at = world.grid, world.grid.hex_of
    world.layers["terrain"][:] = np.arange(grid.size) * 5 % 18
    world.layers["fog"][[3, 4]], world.layers["avoid"][9] = (SEEN, UNKNOWN), 1
    corner = [at(24), at(24).neighbour(0), at(24).neighbour(1), at(24)]
    for way, path in (("road", line(at(15), at(19))), ("river", line(at(2), at(37))), ("trail", corner)):
        apply(world, [link(world, way, path)])
    world.details = replace(
        world.details,
        name=ODD_NAME,
        miles_per_hex=2.5,
        numbering=Numbering(3, -2, "row-column", 3, ""),
        places=(
            Place(ODD_NAME, at(15), "city", "fort", True, note="Gates\nshut", gm_note="Hush"),
            Place("Hush", at(19), "oasis", visibility="secret"),
            Place("Tale", at(30), visibility="rumoured"),
        ),
        labels=(Label(ODD_NAME, (1.25, 2.5), 0.4, 20.0), Label("Hush\nnow", (3.0, 9.0), secret=True)),
        regions=(Region("Hush", outline(grid, np.array([0, 1, 40])), secret=True),),
        notes=(Note(at(8), "Hush\nhere"),),
    )
    return world


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_importer_gives_the_same_map_back(tmp_path, layout):
    world = full_world(**layout)
    write_tmx(world, tmp_path / "map.tmx")
    imported = import_map(tmp_path / "map.tmx")
    assert imported.campaign.world.details == world.details
    assert imported.campaign.world == world
    assert not imported.left_out


def test_a_selection_keeps_its_numbers_and_nothing_else(tmp_path):
    world, cells = full_world(orientation="flat"), np.array([15, 16, 22])
    write_tmx(world, tmp_path / "map.tmx", cells)
    part = import_map(tmp_path / "map.tmx").campaign.world
    assert (part.grid.columns, part.grid.rows, sum(part.terrain_counts().values())) == (2, 2, 3)
    for at in world.grid.hexes(cells):
        assert (part.number(at), part.terrain_at(at)) == (world.number(at), world.terrain_at(at))
    assert [place.name for place in part.details.places] == [ODD_NAME]


def test_the_players_version_holds_no_secret(qapp, tmp_path):
    export_tmx(public_world(full_world()), tmp_path / "map.tmx")
    text = (tmp_path / "map.tmx").read_text()
    assert "Tale" in text and "Hush" not in text


@pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")
@pytest.mark.parametrize("layout", LAYOUTS[1::2] + LAYOUTS[:1])
def test_tiled_reads_the_same_tiles_and_draws_them_in_place(qapp, tmp_path, layout):
    world = full_world(**layout)
    export_tmx(world, tmp_path / "map.tmx")
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"), str(tmp_path))
    for command in (
        "tiled --export-map json map.tmx out.tmj",
        "tmxrasterizer --show-layer Terrain map.tmx out.png",
    ):
        environment = os.environ | home | {"QT_QPA_PLATFORM": "offscreen"}
        subprocess.run(command.split(), cwd=tmp_path, env=environment, check=True, capture_output=True)
    packed = base64.b64decode(json.loads((tmp_path / "out.tmj").read_text())["layers"][0]["data"])
    assert np.frombuffer(zlib.decompress(packed), "<u4").tolist() == world.layers["terrain"].tolist()
    again = import_map(tmp_path / "out.tmj").campaign.world
    assert replace(again.details, regions=(), labels=()) == replace(world.details, regions=(), labels=())
    assert all(np.array_equal(again.layers[name], values) for name, values in world.layers.items())
    picture, (left, top, *_) = QImage(str(tmp_path / "out.png")), world.grid.bounds()
    for at in world.grid.hexes(np.flatnonzero(world.layers["terrain"])):
        x, y = world.grid.centre(at)
        rim = [(x - left + 0.85 * dx, y - top + 0.85 * dy) for dx, dy in world.grid.corners()]
        colours = [picture.pixelColor(round(60 * px), round(60 * py)) for px, py in rim]
        assert colours.count(QColor(world.terrain_at(at).colour)) >= 3
