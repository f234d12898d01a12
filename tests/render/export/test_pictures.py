import itertools
import math
from xml.etree import ElementTree

import numpy as np
import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage, QImageWriter

from hexjourney.errors import UserError
from hexjourney.grid.hexes import Hex
from hexjourney.render.export.framing import by_width, for_tabletop
from hexjourney.render.export.pictures import export_map, export_picture, paint_rows
from hexjourney.render.export.subject import Look, Subject, grid_around
from hexjourney.render.map.drawing import smooth_painter
from hexjourney.world.features import Underlay
from hexjourney.world.terrain import Terrain
from tests.builders import plain_world
from tests.campaigns import AWKWARD
from tests.handouts import FOG_FROM, land, pdf_text, squeezed, whole

pytestmark = pytest.mark.usefixtures("qapp")
ROOT_3 = math.sqrt(3)


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)


def png_of(image):
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def filled(width, height, colour):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    return image


@pytest.mark.parametrize(("ending", "worst_row"), [(".png", 0.5), (".jpg", 4)])
def test_strips_join_into_the_same_picture(ending, worst_row, tmp_path):
    world = plain_world(4, 120, terrain="mountains")
    world.layers["terrain"][::3] = world.terrain_value("forest")
    framing = by_width(world.grid, 211)
    export_map(world, tmp_path / f"m{ending}", width=211)
    at_once = filled(framing.width, framing.height, "black")
    with smooth_painter(at_once) as painter:
        paint_rows(Subject(world, Look()), framing, 0, framing.height, painter)
    assert framing.height > 9 * 512  # JPEG's restart markers go round after eight
    assert abs(pixels(QImage(tmp_path / f"m{ending}")) - pixels(at_once)).mean(axis=(1, 2)).max() < worst_row


def tabletop_centre(tabletop, flat, kind, line, along):
    """By each tabletop's own formula. `line` is the column of flat hexes, or the row of pointy ones."""
    if tabletop == "foundry":
        radius, cut = 100 / ROOT_3, line % 2 == kind.endswith("Even")
        place = radius * (1 + 1.5 * line), 100 * along + (0 if cut else 50)
        return place if flat else place[::-1]
    across, down, x, y = {
        ("roll20", True): (60.622, 70, 40.415, 35),
        ("roll20", False): (70, 60.622, 35, 40.415),
        ("roll20-legacy", True): (69.585, 79.689, 47, 40.5),
        ("roll20-legacy", False): (75.199, 66.966, 37.5, 44),
    }[tabletop, flat]
    along += line % 2 / 2
    return (x + across * line, y + down * along) if flat else (x + across * along, y + down * line)


@pytest.mark.parametrize("tabletop", ["foundry", "roll20", "roll20-legacy"])
@pytest.mark.parametrize(
    ("orientation", "parity", "origin"), list(itertools.product(("flat", "pointy"), ("odd", "even"), (0, -3)))
)
def test_presets_put_hexes_on_the_tabletops_grid(tabletop, orientation, parity, origin, tmp_path):
    columns, rows = (41, 4) if parity == "odd" else (4, 41)
    world = plain_world(columns, rows, orientation=orientation, parity=parity, left=origin, top=origin)
    # A terrain's own picture is drawn about the hex's centre.
    dot = filled(64, 64, "white")
    with smooth_painter(dot) as painter:
        painter.fillRect(24, 24, 16, 16, QColor("blue"))
    terrains = (
        Terrain("white", "White", "#ffffff", 1, 1),
        Terrain("dot", "Dot", "#ffffff", 1, 1, image="dot"),
    )
    world.details = replace(world.details, terrains=terrains, images={"dot": png_of(dot)})
    world.layers["terrain"][:] = 1
    world.layers["terrain"][-1] = 2
    framing = for_tabletop(world.grid, tabletop, 100 if tabletop == "foundry" else 70)
    export_picture(world, tmp_path / "m.png", framing, Look(grid=False), None)

    image = QImage(tmp_path / "m.png")
    left, top = image.width() - 260, image.height() - 260
    corner = pixels(image.copy(left, top, 260, 260))
    y, x = np.nonzero(corner[..., 2] - corner[..., 0] > 128)
    found = left + x.mean() + 0.5, top + y.mean() + 0.5
    flat, settings = orientation == "flat", dict(framing.settings)
    line, along = (columns - 1, rows - 1) if flat else (rows - 1, columns - 1)
    centres = [tabletop_centre(tabletop, flat, settings["Grid type"], line, along + on) for on in (0, 1)]
    assert min(math.dist(found, centre) for centre in centres) < 1
    if tabletop == "foundry":
        assert ("Columns" in settings["Grid type"]) == flat
        assert settings["Scene dimensions"] == f"{image.width()} × {image.height()}"
    else:
        assert settings["Grid type"] == ("Hex (H)" if flat else "Hex (V)")
        assert settings["Page size"] == f"{image.width() / 70:g} × {image.height() / 70:g} units"


@pytest.mark.parametrize("ending", [".png", ".jpeg", ".svg", ".pdf"])
def test_a_players_export_does_not_depend_on_secrets(ending, tmp_path):
    def exported(world, players):
        export_map(world, tmp_path / f"m{ending}", width=700, players=players)
        return whole(tmp_path / f"m{ending}")

    one, other = land(), land("Hollow", "mountains")
    exported(one, True)  # Qt may measure a fallback font a hair differently the first time
    assert exported(one, True) == exported(other, True)
    assert exported(one, False) != exported(other, False)


@pytest.mark.parametrize("ending", [".png", ".svg", ".pdf"])
@pytest.mark.parametrize("selected", [False, True])
def test_nor_on_the_picture_under_the_fog(ending, selected, tmp_path):
    files = []
    # The first export is not compared: Qt may measure a fallback font a hair differently the first time.
    for colour in ("green", "red", "blue"):
        world, scan = land(), filled(600, 400, "grey")
        with smooth_painter(scan) as painter:
            for cell in range(FOG_FROM * 14, 12 * 14):
                x, y = world.grid.centre(world.grid.hex_of(cell))
                painter.fillRect(round(x * 20) - 9, round(y * 20) - 14, 18, 28, QColor(colour))
        underlay = Underlay("scan", scale=0.05, opacity=1)
        world.details = replace(world.details, underlay=underlay, images={"scan": png_of(scan)})
        cells = np.arange(FOG_FROM * 14) if selected else None
        export_map(world, tmp_path / f"m{ending}", width=700, players=True, cells=cells)
        files.append(whole(tmp_path / f"m{ending}"))
    assert files[1] == files[2]


def test_names_are_text_in_vector_files(tmp_path):
    world = land()
    world.details = replace(world.details, name=AWKWARD)
    for name in ("m.svg", "m.pdf"):
        export_map(world, tmp_path / name)
    svg = ElementTree.parse(tmp_path / "m.svg")
    assert svg.find("{*}title").text == PdfReader(tmp_path / "m.pdf").metadata.title == AWKWARD
    assert AWKWARD in "".join(text.text for text in svg.findall(".//{*}text"))
    assert squeezed(AWKWARD) in pdf_text(tmp_path / "m.pdf")


def test_a_selection_holds_only_its_own_hexes():
    world = land()
    cells = world.grid.cells([Hex(7, 4)], 1)
    part = Subject(world, Look(), cells).world
    assert part.grid == grid_around(world.grid, cells)
    assert (part.grid.columns, part.grid.rows, np.count_nonzero(part.layers["terrain"])) == (3, 3, 7)
    assert [place.name for place in part.details.places] == ["Urik"]
    assert part.number(Hex(7, 4)) == world.number(Hex(7, 4))
    assert world == land()


@pytest.mark.parametrize("ending", [".png", ".jpg", ".svg", ".pdf"])
def test_a_cancelled_export_leaves_the_old_file(ending, tmp_path):
    def cancel(share):
        if share > 0:
            raise InterruptedError

    path, world = tmp_path / f"m{ending}", land()
    path.write_text("old")
    with pytest.raises(UserError):
        export_picture(world, path, by_width(world.grid, 1000), Look(), None, cancel)
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "old")]


@pytest.mark.parametrize(
    ("name", "width", "message"),
    [("m.png", 31_000, "too large"), ("m.jpg", 10**9, "too large"), ("m.gif", 9, "must end")],
)
def test_what_cannot_be_made_is_refused_at_once(name, width, message, tmp_path):
    with pytest.raises(UserError, match=message):
        export_map(land(), tmp_path / name, width=width)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("ending", [".png", ".jpg"])
@pytest.mark.parametrize(("columns", "width"), [(400, 16_000), (400, 1), (1, 50)])
def test_extreme_shapes(ending, columns, width, tmp_path):
    export_map(plain_world(columns, 7), tmp_path / f"m{ending}", width=width)
    assert QImage(tmp_path / f"m{ending}").width() == width
