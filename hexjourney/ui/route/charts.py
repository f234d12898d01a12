"""A forecast as small charts."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexjourney.render.fonts import INTERFACE, font
from hexjourney.rules.forecast import Forecast, as_share
from hexjourney.rules.system import Measure
from hexjourney.ui.theme import colours
from hexjourney.ui.widgets import column, label

TILE_HEIGHT, ROW_HEIGHT, TITLE_HEIGHT, GAP = 66, 16, 24, 14
MOST_BARS = 14
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class ForecastView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.margin, self._charts = label(role="muted"), _Charts()
        self.setLayout(column(label("WHAT TO EXPECT", "section"), self.margin, self._charts))

    def show_forecast(self, forecast: Forecast | None) -> None:
        self.margin.setText(forecast.accuracy() if forecast else "")
        self._charts.show_forecast(forecast)


class _Charts(QWidget):
    """Chances and averages as tiles two abreast, and under them the spread of each table."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Forecast charts")
        self._forecast: Forecast | None = None
        self._tiles: list[Measure] = []
        self._tables: list[Measure] = []

    def show_forecast(self, forecast: Forecast | None) -> None:
        # With no forecast the height stays, so that the page does not jump while a waypoint is dragged.
        self._forecast = forecast
        if forecast:
            self._tiles = sorted((m for m in forecast.measures if m.kind != "spread"), key=lambda m: m.kind)
            self._tables = [measure for measure in forecast.measures if measure.kind == "spread"]
            tables = sum(TITLE_HEIGHT + ROW_HEIGHT * len(measure.rows) for measure in self._tables)
            self.setFixedHeight((len(self._tiles) + 1) // 2 * TILE_HEIGHT + tables)
            self.setAccessibleDescription(
                "; ".join(f"{m.label}: {forecast.shown(m)}" for m in forecast.measures)
            )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (forecast := self._forecast):
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            width = (self.width() - GAP) / 2
            for index, measure in enumerate(self._tiles):
                tile = QRectF(index % 2 * (width + GAP), index // 2 * TILE_HEIGHT, width, TILE_HEIGHT - 8)
                if tile.intersects(event.rect()):
                    _paint_tile(painter, tile, forecast, measure)
            top = (len(self._tiles) + 1) // 2 * TILE_HEIGHT
            for measure in self._tables:
                title = QRectF(0, top, self.width(), TITLE_HEIGHT)
                top += TITLE_HEIGHT + ROW_HEIGHT * len(measure.rows)
                if title.top() <= event.rect().bottom() and top > event.rect().top():
                    _paint_table(painter, title, forecast, measure)


def _paint_tile(painter: QPainter, tile: QRectF, forecast: Forecast, measure: Measure) -> None:
    x, y, width = tile.x(), tile.y(), tile.width()
    _write(painter, QRectF(x, y, width, 16), measure.label, colours().muted, 12)
    if measure.kind == "chance":
        _write(painter, QRectF(x, y + 17, width, 24), forecast.shown(measure), colours().text, 19, bold=True)
        _bar(painter, QRectF(x, y + 45, width, 7), forecast.mean(measure))
        return
    margin = f"± {max(0.01, spread):.2f}" if (spread := forecast.margin(measure)) > 1e-9 else ""
    _write(painter, QRectF(x, y + 17, 62, 24), forecast.shown(measure), colours().text, 19, bold=True)
    _write(painter, QRectF(x, y + 42, 66, 14), margin, colours().muted, 10)
    low, each, bars = _binned(forecast.shares(measure))
    left, pitch = x + 68, min(18.0, (width - 68) / len(bars))
    for index, share in enumerate(bars):
        height = max(0.8, 24 * share / max(bars))
        ink = QColor(colours().accent if share else colours().line)
        painter.fillRect(QRectF(left + index * pitch, y + 43 - height, pitch - 1.5, height), ink)
    axis = QRectF(left, y + 44, max(pitch * len(bars) - 1.5, 36), 13)
    _write(painter, axis, str(low), colours().muted, 10)
    if len(bars) > 1:
        _write(painter, axis, str(low + each * len(bars) - 1), colours().muted, 10, align=_RIGHT)


def _paint_table(painter: QPainter, title: QRectF, forecast: Forecast, measure: Measure) -> None:
    _write(painter, title, measure.label, colours().muted, 12)
    shares, width = list(forecast.shares(measure).values()), title.width()
    for index, (name, share) in enumerate(zip(measure.rows, shares, strict=True)):
        y = title.bottom() + index * ROW_HEIGHT
        _write(painter, QRectF(0, y, width * 0.6 - 4, ROW_HEIGHT), name, colours().text, 11)
        _bar(painter, QRectF(width * 0.6, y + 4, width * 0.4 - 34, 8), share / max(*shares, 0.4))
        _write(
            painter, QRectF(width - 34, y, 34, ROW_HEIGHT), as_share(share), colours().muted, 11, align=_RIGHT
        )


def _binned(shares: dict[float, float]) -> tuple[int, int, list[float]]:
    """The lowest whole value, how many values a bar covers, and each bar's share."""
    low, high = round(min(shares)), round(max(shares))
    each = (high - low) // MOST_BARS + 1
    bars = [0.0] * ((high - low) // each + 1)
    for value, share in shares.items():
        bars[(round(value) - low) // each] += share
    return low, each, bars


def _bar(painter: QPainter, track: QRectF, share: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    for colour, width in ((colours().sunken, track.width()), (colours().accent, track.width() * share)):
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(QRectF(track.x(), track.y(), width, track.height()), 2.5, 2.5)


def _write(
    painter: QPainter,
    box: QRectF,
    text: str,
    colour: str,
    size: int,
    *,
    bold: bool = False,
    align: Qt.AlignmentFlag = _LEFT,
) -> None:
    painter.setFont(font(INTERFACE, size, bold=bold))
    painter.setPen(QColor(colour))
    painter.drawText(
        box, align, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    )
