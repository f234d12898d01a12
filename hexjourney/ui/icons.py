"""Line icons from resources/icons, inked in the theme's colours whenever they are drawn."""

from functools import cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer

from hexjourney.bundled import bundled


@cache
def icon(name: str, role: QPalette.ColorRole = QPalette.ColorRole.WindowText) -> QIcon:
    return QIcon(_Inked(name, role))


@cache
def _shape(name: str, width: int, height: int) -> QPixmap:
    """Any width to spare is left on the right, as a gap before a button's text."""
    svg = bundled("resources", "icons", f"{name}.svg").read_bytes()
    svg = svg.replace(b"currentColor", b"#000").replace(b'stroke-width="2"', b'stroke-width="1.75"')
    pixmap, side = QPixmap(width, height), min(width, height)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(svg).render(painter, QRectF(0, (height - side) / 2, side, side))
    return pixmap


@cache
def _pixmap(name: str, colour: str, width: int, height: int) -> QPixmap:
    pixmap = _shape(name, width, height).copy()
    with QPainter(pixmap) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(pixmap.rect(), QColor(colour))
    return pixmap


class _Inked(QIconEngine):
    def __init__(self, name: str, role: QPalette.ColorRole) -> None:
        super().__init__()
        self._name, self._role = name, role

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        group = QPalette.ColorGroup.Disabled if mode == QIcon.Mode.Disabled else QPalette.ColorGroup.Active
        colour = QGuiApplication.palette().color(group, self._role)
        return _pixmap(self._name, colour.name(), max(1, size.width()), max(1, size.height()))

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        painter.drawPixmap(rect, self.pixmap(rect.size() * painter.device().devicePixelRatio(), mode, state))

    def clone(self) -> QIconEngine:
        return _Inked(self._name, self._role)
