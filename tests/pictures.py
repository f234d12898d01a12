"""Pictures of known terrain in art styles that are not the app's, spoilt as a scan or a photograph is."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QBuffer, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from hexjourney.formats.opening import open_bundled
from hexjourney.grid.layout import Grid
from hexjourney.render.fonts import BOOK, font
from hexjourney.world.edits import apply
from hexjourney.world.features import Underlay
from hexjourney.world.generator import generate
from hexjourney.world.map import Details, World
from hexjourney.world.terrain import terrain_set
from hexjourney.world.tracing.placing import to_pixel

# Pen strokes within a square from −1 to 1.
GLYPHS = [
    [[(-1, 0.7), (0, -1), (1, 0.7)], [(0, -1), (0.2, 0.6)], [(0.3, -0.4), (0.5, 0.6)]],
    [[(-1, 0.3), (-0.5, -0.3), (0.5, -0.3), (1, 0.3)]],
    [[(0, 0), (0.08, 0.08)]],
    [[(-1, 0), (1, 0)]],
    [[(0, 1), (0, 0.3), (-0.6, 0), (-0.4, -0.7), (0.4, -0.7), (0.6, 0), (0, 0.3)]],
    [[(-0.5, -0.4), (0, 0.4), (0.5, -0.4)], [(0, 0.4), (0, -0.6)]],
    [[(-1, 0), (-0.5, -0.3), (0, 0), (0.5, -0.3), (1, 0)]],
    [[(-0.8, 0.8), (0.8, -0.8)]],
    [[(-0.5, 0), (0.5, 0)], [(0, -0.5), (0, 0.5)]],
    [[(-0.3, -0.3), (0.3, -0.3), (0.3, 0.3), (-0.3, 0.3), (-0.3, -0.3)]],
    [[(0, -0.8), (0, 0.8)]],
    [[(-0.8, -0.8), (0.8, 0.8)]],
]


def known_world(source, seed, side=100):
    """`source` is "tablelands", or a terrain set to generate from."""
    if source == "tablelands":
        return open_bundled(source).world
    grid = Grid(side, side, "flat" if seed % 2 else "pointy")
    world = World.blank(grid, Details("Known", terrain_set(source)))
    apply(world, [generate(world, np.arange(grid.size), seed)])
    return world


def with_examples(truth, seed, each=5):
    """A blank map but for a few hexes of each terrain, picked at random."""
    random, terrain = np.random.default_rng(seed), truth.layers["terrain"]
    world = World.blank(truth.grid, Details("Traced", truth.details.terrains))
    for value in np.unique(terrain):
        world.layers["terrain"][random.permutation(np.flatnonzero(terrain == value))[:each]] = value
    return world


@dataclass
class Picture:
    data: bytes  # a JPEG file
    underlay: Underlay  # where it truly lies


def picture_of(world, style, seed, radius=18):
    sheet = Sheet(world, seed, radius)
    image = STYLES[style](sheet)
    sheet.annotate(image)
    return Picture(encoded(sheet.badly_lit(image), "JPEG", 55), sheet.underlay)


def encoded(image, kind, quality=-1):
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, kind, quality)
    return bytes(buffer.data().data())


def as_image(rgb):
    pixels = np.ascontiguousarray(np.clip(rgb, 0, 255).astype(np.uint8))
    height, width, _ = pixels.shape
    image = QImage(pixels.data, width, height, 3 * width, QImage.Format.Format_RGB888)
    return image.convertToFormat(QImage.Format.Format_RGB32)


def as_array(image):
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return pixels[..., 2::-1].astype(np.float32)


class Sheet:
    def __init__(self, world, seed, radius):
        self.world, self.radius, self.random = world, radius, np.random.default_rng([seed, 7])
        left, top, right, bottom = world.grid.bounds()
        self.underlay = Underlay("picture", (left, top), 1 / radius)
        self.width, self.height = round((right - left) * radius), round((bottom - top) * radius)
        self.kinds = len(world.details.terrains) + 1

    def noise(self, hexes):
        """Smooth, with a spread of about 1 and features so many hex radii across."""
        size = max(hexes * self.radius, 1)
        field = self.random.standard_normal(
            (int(self.height / size) + 2, int(self.width / size) + 2), np.float32
        )
        for length in (self.height, self.width):
            whole, share = np.divmod(np.arange(length) / size, 1)
            whole, share = whole.astype(int), (share * share * (3 - 2 * share)).astype(np.float32)[:, None]
            field = (field[whole] * (1 - share) + field[whole + 1] * share).T
        return 1.3 * field

    def terrain(self, wander=0.3):
        """The terrain at each pixel. Borders wander across the hexes, as an artist's do."""
        grid, (left, top) = self.world.grid, self.underlay.origin
        x = left + np.arange(self.width, dtype=np.float32) / self.radius + wander * self.noise(1.5)
        y = top + np.arange(self.height, dtype=np.float32)[:, None] / self.radius + wander * self.noise(1.5)
        column, row = grid.to_offset(*grid.axial_under(x, y))
        return self.world.plane("terrain")[row.clip(0, grid.rows - 1), column.clip(0, grid.columns - 1)]

    def palette(self, saturation, value, apart):
        """Earthy colours at random, no two closer than `apart`."""
        colours = []
        while len(colours) < self.kinds:
            hue = self.random.choice(
                [self.random.uniform(0.02, 0.4), self.random.uniform(0.5, 0.62)], p=[0.8, 0.2]
            )
            colour = QColor.fromHsvF(hue, self.random.uniform(*saturation), self.random.uniform(*value))
            rgb = np.array(colour.getRgb()[:3], dtype=np.float32)
            if all(np.linalg.norm(rgb - other) >= apart for other in colours):
                colours.append(rgb)
        return np.array(colours)

    def glyph(self, painter, index, x, y, size):
        for stroke in GLYPHS[index % len(GLYPHS)]:
            painter.drawPolyline([QPointF(x + size * a, y + size * b) for a, b in stroke])

    def scatter(self, painter, terrain, value, glyph, spacing, size):
        """Glyphs over one terrain, on a shaken lattice that owes nothing to the hexes."""
        step = spacing * self.radius
        spots = np.mgrid[0 : self.width : step, 0 : self.height : step * 0.87]
        spots[0, :, ::2] += step / 2
        x, y = (spots + self.random.normal(0, 0.13 * step, spots.shape)).reshape(2, -1)
        on = terrain[y.astype(int).clip(0, self.height - 1), x.astype(int).clip(0, self.width - 1)] == value
        for a, b in zip(x[on].tolist(), y[on].tolist(), strict=True):
            self.glyph(painter, glyph, a, b, size * self.radius * self.random.uniform(0.85, 1.15))

    def annotate(self, image):
        """Roads, rivers, and a name for every 70 hexes."""
        random, radius, hexes = self.random, self.radius, self.world.grid.size

        def anywhere():
            return QPointF(random.uniform(0, self.width), random.uniform(0, self.height))

        with smooth(image) as painter:
            for index in range(2 + round(hexes**0.5 / 8)):
                path = QPainterPath(anywhere())
                path.cubicTo(anywhere(), anywhere(), anywhere())
                painter.strokePath(path, QPen(QColor(("#6b2a18", "#39608a")[index % 3 == 2]), radius * 0.16))
            for _ in range(hexes // 70):
                name = "".join(random.choice(list("aeioukrtlmnbdgs"), random.integers(4, 11))).title()
                path, at = QPainterPath(), anywhere()
                path.addText(at, font(BOOK, radius * random.uniform(0.9, 1.9), bold=True), name)
                path.addEllipse(at - QPointF(radius / 2, radius / 3), radius / 4, radius / 4)
                painter.strokePath(path, QPen(QColor(245, 238, 220, 170), radius * 0.15))
                painter.fillPath(path, QColor("#20150e"))

    def badly_lit(self, image):
        """A lamp off to one side, blotches of shade, a colour cast and sensor noise."""
        x, y = (
            np.linspace(0, 1, self.width, dtype=np.float32),
            np.linspace(0, 1, self.height, dtype=np.float32),
        )
        lamp = self.random.uniform(0, 1, 2).tolist()
        away = (x - lamp[0]) ** 2 + (y[:, None] - lamp[1]) ** 2
        away /= away.max()
        light = 1 - 0.35 * away + 0.03 * self.noise(self.width / self.radius / 5)
        rgb = as_array(image) * light[..., None]
        rgb[..., 2] *= 1 - 0.1 * away
        return as_image(rgb + 2.5 * self.noise(0)[..., None])


def smooth(image):
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def watercolour(sheet):
    """Washes that pool and darken at their edges, on grainy paper. Only the colour differs."""
    terrain = sheet.terrain()
    edge = (terrain != np.roll(terrain, 2, 0)) | (terrain != np.roll(terrain, 2, 1))
    pigment = 1 + 0.07 * sheet.noise(5) + 0.07 * sheet.noise(1.2) + 0.08 * sheet.noise(0.12) + 0.3 * edge
    colours = sheet.palette((0.12, 0.6), (0.55, 0.95), 30) / 255
    return as_image(250 * np.exp(np.log(colours)[terrain] * pigment[..., None]))


def ink(sheet):
    """One pen on stained parchment. Only the texture differs."""
    terrain = sheet.terrain()
    stains = 1 + 0.03 * sheet.noise(6) + 0.02 * sheet.noise(0.8) + 0.015 * sheet.noise(0.1)
    image = as_image(np.array([226, 206, 165], dtype=np.float32) * stains[..., None])
    with smooth(image) as painter:
        painter.setPen(QPen(QColor("#3a2814"), sheet.radius * 0.075, c=Qt.PenCapStyle.RoundCap))
        for value, pattern in enumerate(sheet.random.permutation(sheet.kinds).tolist()):
            if pattern:  # one terrain is bare parchment
                close = pattern > len(GLYPHS)
                spacing = (0.55 if close else 0.95) * (0.55 if pattern % len(GLYPHS) == 2 else 1)
                sheet.scatter(painter, terrain, value, pattern, spacing, 0.26 if close else 0.4)
    return image


def tiles(sheet):
    """Flat hexes with a printed grid and an icon each. Terrains share colours in pairs."""
    grid, radius = sheet.world.grid, sheet.radius
    colours, order = sheet.palette((0.2, 0.7), (0.6, 0.95), 35), sheet.random.permutation(sheet.kinds)
    image = as_image(colours[order // 2][sheet.terrain(wander=0)])
    outline = QPolygonF([QPointF(x, y) * radius for x, y in grid.corners()])
    with smooth(image) as painter:
        for cell, value in enumerate(sheet.world.layers["terrain"].tolist()):
            x, y = to_pixel(sheet.underlay, grid.centre(grid.hex_of(cell)))
            painter.setPen(QPen(QColor("#444444"), 1))
            painter.drawPolyline(outline.translated(x, y))
            painter.setPen(QPen(QColor("#222222"), radius * 0.09, c=Qt.PenCapStyle.RoundCap))
            sheet.glyph(painter, order[value], x, y, radius * 0.45)
    return image


def relief(sheet):
    """Close tints under hill shading, with ground that is rougher in some terrains than others."""
    terrain, shade = sheet.terrain(), 1
    for size in (1.4, 0.55, 0.22):
        height = sheet.noise(size) * size * sheet.radius
        slope = height - np.roll(height, (1, 1), (0, 1))
        shade = (
            shade + slope.clip(-4, 4) * (0.07 * sheet.random.random(sheet.kinds, np.float32) ** 2)[terrain]
        )
    tints = sheet.palette((0.15, 0.45), (0.6, 0.85), 20)[terrain]
    tints[..., 1] *= 1 + 0.012 * sheet.noise(4)
    return as_image(tints * shade[..., None])


def halftone(sheet):
    """A folded poster: three screens of dots out of register, with black symbols on some terrains."""
    terrain, colours = sheet.terrain(), sheet.palette((0.15, 0.65), (0.6, 0.97), 28) / 255
    x, y = np.arange(sheet.width, dtype=np.float32), np.arange(sheet.height, dtype=np.float32)[:, None]
    plates = []
    for channel, angle in enumerate(np.radians([15, 75, 0]).tolist()):
        cos, sin = 1.3 * math.cos(angle), 1.3 * math.sin(angle)
        screen = 0.5 + (np.cos(x * cos + y * sin) + np.cos(y * cos - x * sin)) / 4
        cover = np.roll(1 - colours[terrain, channel], channel - 1, channel % 2) + 0.02 * sheet.noise(3)
        plates.append(245 - 190 * np.clip(0.5 + 3 * (cover - screen), 0, 1))
    image = as_image(np.stack(plates, axis=2))
    with smooth(image) as painter:
        painter.setPen(QPen(QColor("#25201c"), sheet.radius * 0.08, c=Qt.PenCapStyle.RoundCap))
        for value in sheet.random.permutation(sheet.kinds)[: sheet.kinds // 2].tolist():
            sheet.scatter(painter, terrain, value, value, 1.9, 0.55)
        painter.setPen(QPen(QColor(255, 255, 255, 130), sheet.radius * 0.4))
        for share in (0.25, 0.5, 0.75):
            painter.drawLine(QPointF(share * sheet.width, 0), QPointF(share * sheet.width, sheet.height))
        painter.drawLine(QPointF(0, sheet.height / 2), QPointF(sheet.width, sheet.height / 2))
    return image


STYLES = {style.__name__: style for style in (watercolour, ink, tiles, relief, halftone)}
