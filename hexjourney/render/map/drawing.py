"""The line drawings in resources/art, and the inks that they are drawn in."""

import re
import threading
from functools import cache, lru_cache

import msgspec
from msgspec import Struct
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from hexjourney.bundled import bundled
from hexjourney.render.map.paper import halo_ink
from hexjourney.render.map.style import HALO, INK, SECRET, mixed

REACH = 10  # from a drawing's middle to its side
# An ink is a fill, an outline and the outline's relative width.
Inks = dict[str, tuple[QColor | None, QColor | None, float]]
_FIRE = QColor("#f08a35")


class TerrainArt(Struct, frozen=True):
    title: str
    motifs: tuple[str, ...]
    size: float
    far: float = 0.9  # the size of the one motif that stands for several hexes from afar
    count: int = 1
    cover: float = 1.0
    height: float = 0.0
    rough: float = 0.04


class PlaceArt(Struct, frozen=True):
    drawing: str
    title: str = ""


@cache
def terrain_art() -> dict[str, TerrainArt]:
    data = bundled("resources", "art", "terrain.toml").read_bytes()
    return msgspec.toml.decode(data, type=dict[str, TerrainArt])


@cache
def place_art() -> dict[str, PlaceArt]:
    data = bundled("resources", "art", "places.toml").read_bytes()
    return msgspec.toml.decode(data, type=dict[str, PlaceArt])


@lru_cache(maxsize=256)
def terrain_inks(colour: str) -> Inks:
    """Darker and lighter tones of the ground, so that a symbol suits any colour a GM gives it."""
    dark = QColor(colour).lightnessF() < 0.42
    ink = mixed(colour, "#120c0c" if dark else "#35200f", 0.78)
    soft, light = mixed(colour, ink, 0.68), mixed(colour, "#fff6dc", 0.24 if dark else 0.36)
    return {
        "light": (light, None, 0),
        "shade": (mixed(colour, ink, 0.42 if QColor(colour).lightnessF() < 0.62 else 0.22), None, 0),
        "dark": (soft, None, 0),
        "ink": (ink, None, 0),
        "fire": (_FIRE, None, 0),
        "line": (None, ink, 1),
        "fine": (None, soft, 0.8),
        "faint": (None, mixed(colour, ink, 0.34), 0.8),
        "glint": (None, mixed(colour, "#ffffff", 0.42), 0.8),
    }


@cache
def place_inks() -> Inks:
    ink = QColor(INK)
    outlined = {"body": "#fdf6e3", "roof": "#bf5634", "water": "#62aed0", "leaf": "#63994a", "secret": SECRET}
    return {
        **{name: (QColor(colour), ink, 1.0) for name, colour in outlined.items()},
        "light": (QColor(HALO), None, 0),
        "shade": (QColor("#cdb894"), None, 0),
        "ink": (ink, None, 0),
        "fire": (QColor("#e2571f"), None, 0),
        "line": (None, ink, 1.25),
        "fine": (None, ink, 0.8),
    }


def draw(painter: QPainter, drawing: str, inks: Inks, at: QPointF, radius: float, nib: float) -> None:
    """`radius` and `nib`, the width of a line, are in pixels."""
    zoom = radius / REACH
    painter.save()
    painter.translate(at)
    painter.scale(zoom, zoom)
    for name, path in _strokes(drawing, threading.get_ident()):
        fill, outline, width = inks[name]
        if fill is not None:
            painter.fillPath(path, fill)
        if outline is not None:
            painter.strokePath(path, round_pen(outline, width * nib / zoom))
    painter.restore()


def draw_halo(painter: QPainter, drawing: str, at: QPointF, radius: float, width: float) -> None:
    glow = halo_ink(painter, 0.75)
    draw(painter, drawing, dict.fromkeys(place_inks(), (None, glow, 1.0)), at, radius, width)


def round_pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def clear_image(width: int, height: int) -> QImage:
    image = QImage(max(1, width), max(1, height), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    return image


def smooth_painter(image: QImage) -> QPainter:
    painter = QPainter(image)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    return painter


@lru_cache(maxsize=400)
def _strokes(drawing: str, thread: int) -> list[tuple[str, QPainterPath]]:
    """Each thread has its own, as Qt writes to a path while painting it."""
    lines = (line.split(maxsplit=1) for line in drawing.strip().splitlines())
    return [(ink, _path(steps)) for ink, steps in lines]


def _path(steps: str) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for verb, figures in re.findall(r"([MLQZO])([^MLQZO]*)", steps):
        numbers = [float(figure) for figure in figures.split()]
        points = [QPointF(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=False)]
        if verb == "M":
            path.moveTo(points[0])
        elif verb == "L":
            for point in points:
                path.lineTo(point)
        elif verb == "Q":
            path.quadTo(points[0], points[1])
        elif verb == "O":
            path.addEllipse(points[0], numbers[2], numbers[2])
        else:
            path.closeSubpath()
    return path


def is_fine(painter: QPainter) -> bool:
    """Whether its pixels are so small that a rough edge can hardly be seen."""
    return painter.device().devicePixelRatioF() >= 1.5
