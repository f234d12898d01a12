"""Paints a die as a shaded solid, at any moment of its throw."""

import math
import random
from functools import cache, lru_cache

import numpy as np
from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QRadialGradient,
    QTransform,
)

from hexjourney.grid.hexes import Floats
from hexjourney.render.dice_solids import solid, turn
from hexjourney.render.fonts import INTERFACE, font
from hexjourney.rules.log import Die

_BODIES = {
    2: "#b98a1f",
    3: "#66788a",
    4: "#3f8f4f",
    6: "#efe3c6",
    8: "#2f74c0",
    10: "#14908e",
    12: "#d9781c",
    20: "#c8322a",
}
_OTHER_BODY, WILD_BODY = "#66788a", "#8a45d0"
_LIGHT = np.array([-0.42, -0.56, 0.714])
_SHADES = 48
_LEAST_FIGURE = 9.5  # pixels; on a small die the result outgrows its face rather than be missed
_COVERING = 1.5  # device pixels, from which a rim hides the rough edge of a face that is quickly filled
_LONGEST_CHAIN = 6


class Pose(Struct, frozen=True):
    centre: QPointF
    radius: float
    spin: Floats | None = None  # from the way that it will lie
    lift: float = 0.0  # above the felt, in radii
    settled: float = 1.0  # how far the result has come to stand out from the other faces


def chain(die: Die) -> list[Die]:
    """The dice that were thrown: one for each ace, and the last. A freak run keeps only its end."""
    aces, last = divmod(die.face - 1, die.sides)
    faces = [die.sides] * min(aces, _LONGEST_CHAIN - 1) + [last + 1]
    return [Die(die.sides, face, die.wild) for face in faces]


def tumbling(rest: QPointF, radius: float, progress: float, seed: int) -> Pose:
    """A die on its way in from the left, bouncing lower each time. At progress 1 it lies at `rest`."""
    if progress >= 1:
        return Pose(rest, radius)
    run, drift, turns, axis = _luck(seed)
    left = 1 - progress
    centre = rest + QPointF(-run * (rest.x() + 2 * radius) * left**2.6, drift * radius * left**2)
    lift = abs(math.cos(3.5 * math.pi * progress**1.25)) * left**1.8
    spin = turn(axis, -turns * math.tau * left**2.1) @ turn((0, 0, 1), 3 * drift * left**2)
    return Pose(centre, radius, spin, lift, max(0.0, 1 - 5 * left))


def paint_shadow(painter: QPainter, pose: Pose) -> None:
    centre = pose.centre + QPointF(0.14 + 0.4 * pose.lift, 0.24 + 0.3 * pose.lift) * pose.radius
    reach = pose.radius * (1.12 + 0.3 * pose.lift)
    shade = QRadialGradient(centre, reach)
    shade.setColorAt(0.45, QColor(0, 0, 0, round(140 / (1 + 1.5 * pose.lift))))
    shade.setColorAt(1, QColor(0, 0, 0, 0))
    painter.fillRect(QRectF(centre.x() - reach, centre.y() - reach, 2 * reach, 2 * reach), shade)


def paint_die(painter: QPainter, die: Die, pose: Pose) -> None:
    shape = solid(die.sides)
    top = (die.face - 1) % shape.numbered
    rotation = shape.resting(top) if pose.spin is None else pose.spin @ shape.resting(top)
    radius = pose.radius * shape.size * (1 + 0.22 * pose.lift)
    origin = (pose.centre.x(), pose.centre.y() - 0.55 * pose.lift * pose.radius)
    corners = [QPointF(x, y) for x, y in (shape.corners @ rotation[:2].T * radius + origin).tolist()]
    middles = (shape.middles @ rotation[:2].T * radius + origin).tolist()
    turned = shape.frames @ rotation.T
    frames, lights = turned.tolist(), (turned[:, 2] @ _LIGHT).tolist()
    facing = [face for face, frame in enumerate(frames) if frame[2][2] > 0.01]
    body = WILD_BODY if die.wild else _BODIES.get(die.sides, _OTHER_BODY)
    shades, ink = _shades(body), _ink(body)

    rim = max(0.8, radius * 0.04)
    smooth = rim * painter.deviceTransform().m11() < _COVERING

    painter.save()
    for face in sorted(facing, key=lambda each: each == top):
        light = 0.42 + 0.5 * lights[face]
        light += pose.settled * (0.86 - light if face == top else -0.14)
        shade = min(_SHADES - 9, max(0, round(light * (_SHADES - 9))))
        outline = [corners[corner] for corner in shape.faces[face]]
        # The lighter rim reads as a worn edge, and hides the seams between faces. Qt is slow to join lines.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(shades[shade])
        painter.drawConvexPolygon(outline)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, True)
        painter.setPen(QPen(shades[shade + 8], rim, c=Qt.PenCapStyle.FlatCap))
        painter.drawLines([QLineF(outline[index - 1], corner) for index, corner in enumerate(outline)])
    base, opacity = painter.transform(), painter.opacity()
    for face in facing:
        right, down, normal = frames[face]
        if face >= shape.numbered or normal[2] < 0.3:
            continue
        height = radius * shape.figure_height
        if face == top:
            height += pose.settled * max(0.0, _LEAST_FIGURE - height, 0.43 * radius - height)
        else:
            height *= 0.85
        number = (die.face - 1 + face - top) % die.sides + 1
        lie = QTransform(*(height * each for each in (*right[:2], *down[:2])), *middles[face])
        painter.setTransform(lie * base)
        painter.setOpacity(opacity * (1 if face == top else 0.9 - 0.66 * pose.settled))
        painter.fillPath(_figure(number, die.sides >= 9), ink)
    painter.restore()


def paint_outline(painter: QPainter, sides: int, centre: QPointF, radius: float) -> None:
    """A die's edges alone, in the painter's pen."""
    shape = solid(sides)
    rotation = shape.resting(0)
    corners = shape.corners @ rotation[:2].T * radius * shape.size
    for face, frame in zip(shape.faces, shape.frames, strict=True):
        if frame[2] @ rotation[2] > 0:
            painter.drawPolygon(QPolygonF([centre + QPointF(*corners[corner]) for corner in face]))


@lru_cache(maxsize=256)
def _luck(seed: int) -> tuple[float, float, float, tuple[float, float, float]]:
    """How one die happens to fly. It has no bearing on the result."""
    between = random.Random(seed).uniform
    axis = (between(-0.7, 0.7), 1.0, between(-0.3, 0.3))
    return between(1, 1.2), between(-0.7, 0.7), between(1.6, 2.5), axis


@cache
def _shades(body: str) -> list[QColor]:
    """From deep shadow, through the colour itself, to a gleam."""
    colour = np.array(QColor(body).toTuple())[:3]
    stops = np.array([colour * 0.28, colour, colour * 0.55 + 115])
    along = np.linspace(0, 1, _SHADES)
    channels = (np.interp(along, (0, 0.7, 1), stops[:, i]).astype(int).tolist() for i in range(3))
    return [QColor(*rgb) for rgb in zip(*channels, strict=True)]


@cache
def _ink(body: str) -> QColor:
    return QColor("#2b1d12" if QColor(body).lightness() > 180 else "#fffdf6")


@cache
def _figure(number: int, could_be_upside_down: bool) -> QPainterPath:
    """A number one unit high, about the origin."""
    lettering, text = font(INTERFACE, 100, bold=True), str(number)
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    path.addText(0, 0, lettering, text)
    middle, height = path.boundingRect().center(), QFontMetricsF(lettering).capHeight()
    if could_be_upside_down and number in (6, 9):
        path.addRect(middle.x() - 22, 9, 44, 8)
    narrowing = (1, 0.84, 0.66)[len(text) - 1]
    return QTransform().scale(narrowing / height, 1 / height).translate(-middle.x(), -middle.y()).map(path)
