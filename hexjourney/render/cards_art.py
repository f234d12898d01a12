"""The drawings on the cards: suits, court figures and the jester, as paths."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QTransform

RED, BLACK, GOLD, BLUE = QColor("#c0261f"), QColor("#221c19"), QColor("#e2a92e"), QColor("#27568c")
PAPER, _SKIN = QColor("#fffcf3"), QColor("#f6dcb8")
Points = tuple[tuple[float, float], ...]


@cache
def suit_path(suit: str) -> QPainterPath:
    """About one unit high, around the origin."""
    path = QPainterPath()
    if suit == "♦":
        path.moveTo(0, -0.54)
        for x, y in ((0.42, 0), (0, 0.54), (-0.42, 0), (0, -0.54)):
            path.quadTo((path.currentPosition() + QPointF(x, y)) * 0.44, QPointF(x, y))
        return path
    if suit == "♥":
        path.moveTo(0, 0.5)
        path.cubicTo(-0.14, 0.24, -0.48, 0.04, -0.48, -0.22)
        path.cubicTo(-0.48, -0.54, -0.08, -0.58, 0, -0.24)
        path.cubicTo(0.08, -0.58, 0.48, -0.54, 0.48, -0.22)
        path.cubicTo(0.48, 0.04, 0.14, 0.24, 0, 0.5)
        return path
    if suit == "♠":
        path = QTransform().translate(0, -0.12).scale(0.95, -0.84).map(suit_path("♥"))
    else:
        for x, y in ((0, -0.27), (-0.26, 0.1), (0.26, 0.1)):
            path.addEllipse(QPointF(x, y), 0.235, 0.235)
        path.addEllipse(QPointF(0, 0), 0.12, 0.12)
    stem = QPainterPath(QPointF(0, 0))
    stem.quadTo(0.02, 0.4, 0.19, 0.5)
    stem.lineTo(-0.19, 0.5)
    stem.quadTo(-0.02, 0.4, 0, 0)
    # Both shapes wind the same way, so where they overlap stays filled.
    path.addPath(stem)
    path.setFillRule(Qt.FillRule.WindingFill)
    return path


def paint_suit(painter: QPainter, suit: str, x: float, y: float, height: float) -> None:
    """A negative height turns it upside down."""
    placed = QTransform().translate(x, y).scale(height, height).map(suit_path(suit))
    painter.fillPath(placed, RED if suit in "♦♥" else BLACK)


def paint_court(painter: QPainter, rank: str, red: bool) -> None:
    """The upper half of a Jack, Queen or King, 52 wide and 50 high, standing on the origin."""
    robe, trim = (RED, BLUE) if red else (BLUE, RED)
    painter.setPen(QPen(BLACK, 0.7))
    hair = {"K": QColor("#d8d2c6"), "Q": QColor("#7a3d1c"), "J": GOLD}[rank]
    painter.setBrush(hair)
    painter.drawRoundedRect(QRectF(-12, -37, 24, 24 if rank == "Q" else 17), 6, 6)
    _shape(painter, robe, ((-25, 0), (-21, -12), (-8, -18), (8, -18), (21, -12), (25, 0)))
    _shape(painter, GOLD, ((-12, -16), (0, 0), (12, -16), (7, -18), (-7, -18)))
    _shape(painter, trim, ((-7, -18), (0, -7), (7, -18)))
    _face(painter, QPointF(0, -27), 1)
    if rank == "K":
        _shape(painter, hair, ((-8, -24), (-5, -16), (0, -12), (5, -16), (8, -24), (3, -20), (-3, -20)))
        points = ((-10, -34), (-14, -47), (-6, -41), (0, -49), (6, -41), (14, -47), (10, -34))
        _shape(painter, GOLD, points)
        _shape(painter, PAPER, ((18, -10), (18, -38), (20, -43), (22, -38), (22, -10)))
        _shape(painter, GOLD, ((15, -13), (25, -13), (25, -10), (15, -10)))
    elif rank == "Q":
        _shape(painter, GOLD, ((-9, -34), (-11, -42), (-5, -39), (0, -45), (5, -39), (11, -42), (9, -34)))
        painter.drawLine(19, -10, 19, -25)
        painter.setBrush(trim)
        for x, y in ((-11, -43), (0, -46), (11, -43), (19, -30), (16.5, -27), (21.5, -27), (19, -24.5)):
            painter.drawEllipse(QPointF(x, y), 2, 2)
    else:
        _shape(painter, GOLD, ((5, -41), (13, -49), (22, -48), (15, -42), (9, -38)))
        _shape(painter, trim, ((-10, -33), (-15, -39), (-8, -44), (8, -43), (13, -38), (10, -33)))


def paint_jester(painter: QPainter, red: bool) -> None:
    """About 70 wide and 80 high, around the origin."""
    first, second = (RED, GOLD) if red else (BLACK, BLUE)
    painter.setPen(QPen(BLACK, 0.8))
    ruff = ((-12, 14), (-27, 30), (-13, 28), (-11, 41), (0, 31), (11, 41), (13, 28), (27, 30), (12, 14))
    _shape(painter, first, ruff)
    _face(painter, QPointF(0, 7), 1.75)
    for colour, foot, tip in ((second, 0, (3, -40)), (first, -7, (-29, -12)), (first, 7, (29, -12))):
        horn = QPainterPath(QPointF(foot - 8, -4))
        horn.quadTo(foot * 2 - 8, -34 if foot > 0 else -22, *tip)
        horn.quadTo(foot * 2 + 8, -34 if foot < 0 else -22, foot + 8, -4)
        painter.setBrush(colour)
        painter.drawPath(horn)
        painter.setBrush(GOLD)
        painter.drawEllipse(QPointF(*tip), 3.4, 3.4)
    painter.drawRoundedRect(QRectF(-16, -7, 32, 5.5), 2, 2)


def _face(painter: QPainter, centre: QPointF, size: float) -> None:
    painter.setBrush(_SKIN)
    painter.drawEllipse(centre, 8 * size, 9.5 * size)
    painter.drawArc(QRectF(centre.x() - 3.5 * size, centre.y(), 7 * size, 5 * size), 200 * 16, 140 * 16)
    painter.setBrush(BLACK)
    for side in (-1, 1):
        painter.drawEllipse(centre + QPointF(3.2 * side, -1.5) * size, 0.7 * size, 0.7 * size)


def _shape(painter: QPainter, colour: QColor, points: Points) -> None:
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in points]))
