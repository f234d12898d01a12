from xml.etree import ElementTree

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage
from PySide6.QtSvg import QSvgRenderer

from hexjourney.grid.hexes import Hex
from hexjourney.render.export.framing import by_width
from hexjourney.render.export.pictures import export_picture, paint_rows
from hexjourney.render.export.subject import Look, Subject
from hexjourney.render.map import painter as map_painter
from hexjourney.render.map.drawing import smooth_painter
from tests.builders import plain_world
from tests.render.map.pictures import as_array, busy_world, png

pytestmark = pytest.mark.usefixtures("qapp")
LINK = "{http://www.w3.org/1999/xlink}href"


def painted(framing, paint):
    image = QImage(framing.width, framing.height, QImage.Format.Format_RGB32)
    with smooth_painter(image) as painter:
        paint(painter)
    return as_array(image).astype(int)


def exported(world, path, width):
    framing = by_width(world.grid, width)
    export_picture(world, path, framing, Look(names=False), None)
    return framing, painted(framing, QSvgRenderer(str(path)).render)


@pytest.mark.parametrize("vector_hexes", [20_000, 0])
def test_the_file_shows_what_was_painted(vector_hexes, tmp_path, monkeypatch):
    monkeypatch.setattr(map_painter, "VECTOR_HEXES", vector_hexes)
    world = busy_world(20, 15)
    framing, shown = exported(world, tmp_path / "m.svg", 900)
    subject = Subject(world, Look(names=False), vector=True)
    direct = painted(framing, lambda painter: paint_rows(subject, framing, 0, framing.height, painter))
    assert (np.abs(shown - direct).max(axis=2) > 40).mean() < 0.002


def test_a_gms_own_symbol_is_written_once_and_shown_in_every_hex(tmp_path):
    world = plain_world(6, 5)
    terrains = tuple(replace(terrain, image="own") for terrain in world.details.terrains)
    world.details = replace(world.details, terrains=terrains, images={"own": png("#0000ff")})
    framing, shown = exported(world, tmp_path / "m.svg", 2000)
    svg = ElementTree.parse(tmp_path / "m.svg")
    assert len(svg.findall(".//{*}image")) == 1
    assert [clone.get(LINK) for clone in svg.findall(".//{*}use")] == ["#s1"] * 30
    names = [each.get("id") for each in svg.iter() if each.get("id")]
    assert len(names) == len(set(names))
    x, y = (np.array(world.grid.centre(Hex(2, 2))) - framing.corner) * framing.across
    assert sorted(shown[round(y), round(x), :3]) == [0, 0, 255]
