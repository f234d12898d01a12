"""Busy maps, and pictures of them as arrays."""

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage, QPainter

from hexjourney.grid.hexes import line
from hexjourney.grid.loops import outline
from hexjourney.render.map.painter import MapPainter, MapStyle
from hexjourney.render.view import View
from hexjourney.world.edits import apply, link
from hexjourney.world.features import PLACE_KINDS, Label, Note, Place, Region
from hexjourney.world.map import WAYS
from tests.builders import plain_world

LAYOUTS = [
    {"orientation": orientation, "parity": parity, "left": -13, "top": -6}
    for orientation in ("flat", "pointy")
    for parity in ("odd", "even")
]


def busy_world(columns=40, rows=30, places=40, **layout):
    rng, world = np.random.default_rng(3), plain_world(columns, rows, **layout)
    grid = world.grid

    def somewhere():
        return grid.hex_of(int(rng.integers(grid.size)))

    for layer, most, count in (("terrain", 18, grid.size // 12), ("fog", 3, 6), ("avoid", 2, 3)):
        for _ in range(count):
            world.layers[layer][grid.cells([somewhere()], int(rng.integers(4)))] = rng.integers(most)
    for way in WAYS * 2:
        apply(world, [link(world, way, line(somewhere(), somewhere()))])
    world.details = replace(
        world.details,
        places=tuple(
            Place(("Tyr", "Silver Spring", "WWW MMM", "Ürik 砂")[i % 4], somewhere(), PLACE_KINDS[i % 10])
            for i in range(places)
        ),
        labels=tuple(Label("The Waste", grid.centre(somewhere()), 1.4, 25 * i) for i in range(3)),
        regions=(Region("Far Reach", outline(grid, grid.cells(line(somewhere(), somewhere()), 5))),),
        notes=tuple(Note(somewhere(), "Ambush") for _ in range(5)),
    )
    return world


def whole_view(world, scale):
    left, top, right, bottom = world.grid.bounds()
    return View(world.grid, scale, left, top, round((right - left) * scale), round((bottom - top) * scale))


def as_array(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return rows[..., :3].astype(int)


def picture(world, view, painter=None, ratio=1, **style):
    image = QImage(int(view.width * ratio), int(view.height * ratio), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor("magenta"))
    with QPainter(image) as on_image:
        (painter or MapPainter(world, MapStyle(**style))).paint(on_image, view)
    return as_array(image)


def colour_at(pixels, view, at):
    centre = view.centre(at)
    return QColor(*pixels[int(centre.y()), int(centre.x())].tolist()).name()


def png(colour, width=64, height=64):
    image, buffer = QImage(width, height, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor(colour))
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())
