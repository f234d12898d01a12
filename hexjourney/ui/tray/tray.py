"""The tray follows a log: it throws the dice of new lines, and deals the changes in the cards."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractAnimation, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from hexjourney.rules.cards import card_name
from hexjourney.rules.log import CardRow, Entry
from hexjourney.ui.tray.deal import Deal
from hexjourney.ui.tray.felt import paint_emblem, paint_felt
from hexjourney.ui.tray.spread import BAND_HEIGHT, Spread, bands
from hexjourney.ui.tray.throw import MOST_ROLLS, Throw, faces_text

THROW_MS = 820
_MARGIN, _PADDING = 5, 6
_DICE_HEIGHT, _DICE_HEIGHT_UNDER_CARDS = 78, 62


def shared_lines(first: Sequence[Entry], second: Sequence[Entry]) -> int:
    """How many lines two logs have in common before they part."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a is not b and a != b), min(len(first), len(second)))


class Tray(QWidget):
    landed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Dice and cards")
        self.rolls: list[Entry] = []
        self._log: Sequence[Entry] = ()
        self._rows: Sequence[CardRow] = ()
        self._loose: list[CardRow] = []  # turned up in the log and in no row; they lie where dice would
        self._bands = 0
        self._zoom = 1.0
        self._dice_move = False
        self._felt, self._felt_for = QPixmap(), tuple[object, ...]()
        self.throw, self.deal = Throw((), QRectF(), 0), Deal(Spread(), Spread(), QPointF())
        self._animation = QVariantAnimation(self)
        self._animation.setStartValue(0.0)
        self._animation.setEndValue(1.0)
        self._animation.setDuration(THROW_MS)
        self._animation.valueChanged.connect(lambda: self.update())
        self._animation.finished.connect(self._land)
        self._fit_height()

    @property
    def moving(self) -> bool:
        return self._animation.state() == QAbstractAnimation.State.Running

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        self._fit_height()
        self._lay_out(None)

    def follow(self, log: Sequence[Entry], rows: Sequence[CardRow], *, animate: bool) -> None:
        """`landed` follows if this leaves the tray `moving`."""
        shared = shared_lines(self._log, log)
        if shared == len(log) == len(self._log) and rows == self._rows:
            return
        self._animation.stop()
        fresh, went_back = log[shared:], shared < len(self._log)
        self._log, self._rows = log, rows
        rolls = [entry for entry in fresh if entry.dice][-MOST_ROLLS:]
        in_rows = {card for row in rows for card in row.cards}
        loose = tuple(dict.fromkeys(card for entry in fresh for card in entry.cards if card not in in_rows))
        if went_back or any(entry.dice or entry.cards or entry.kind == "roll" for entry in fresh):
            self.rolls = rolls
            self._loose = [CardRow("", loose[-MOST_ROLLS:])] if loose and not rolls else []
        self._loose = [row for row in self._loose if in_rows.isdisjoint(row.cards)]
        # The tray keeps its height while cards are out, so that the button above it stays put.
        self._bands = max(len(bands(rows)), self._bands if log else 0)
        self._fit_height()
        self._lay_out(self.deal.spread)
        self._dice_move = bool(rolls) and not went_back
        self.setAccessibleDescription(self._description())
        if animate and (self._dice_move or self.deal.moves):
            self._animation.start()

    def skip(self) -> None:
        if self.moving:
            self._animation.stop()
            self._land()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.skip()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._lay_out(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        progress = self._animation.currentValue() if self.moving else 1.0
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._felt_picture())
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.scale(self._zoom, self._zoom)
            painter.setClipRect(self._area(_MARGIN + 1))
            self.deal.paint(painter, progress)
            self.throw.paint(painter, progress if self._dice_move else 1.0)

    def _land(self) -> None:
        self.update()
        self.landed.emit()

    def _fit_height(self) -> None:
        dice = _DICE_HEIGHT_UNDER_CARDS if self._bands else _DICE_HEIGHT
        self.setFixedHeight(round((self._bands * BAND_HEIGHT + dice + 2 * (_MARGIN + _PADDING)) * self._zoom))

    def _area(self, inset: float) -> QRectF:
        whole = QRectF(0, 0, self.width() / self._zoom, self.height() / self._zoom)
        return whole.adjusted(inset, inset, -inset, -inset)

    def _dice_area(self) -> QRectF:
        return self._area(_MARGIN + _PADDING).adjusted(0, self._bands * BAND_HEIGHT, 0, 0)

    def _lay_out(self, before: Spread | None) -> None:
        dice = self._dice_area()
        spread = Spread.of(self._rows, self._area(_MARGIN + _PADDING + 1), self._bands)
        spread.slots += Spread.of(self._loose, dice.translated(0, dice.height() / 2 - 23)).slots
        self.deal = Deal(before or spread, spread, dice.topRight() + QPointF(_PADDING, 0))
        self.throw = Throw(self.rolls, dice, seed=len(self._log))
        self.update()

    def _felt_picture(self) -> QPixmap:
        density, empty = self.devicePixelRatioF(), not (self.rolls or self._loose)
        if (wanted := (self.size(), density, empty, self._bands)) != self._felt_for:
            self._felt, self._felt_for = QPixmap(self.size() * density), wanted
            self._felt.setDevicePixelRatio(density)
            self._felt.fill(Qt.GlobalColor.transparent)
            with QPainter(self._felt) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.scale(self._zoom, self._zoom)
                paint_felt(painter, self._area(_MARGIN))
                if empty:
                    paint_emblem(painter, self._dice_area())
        return self._felt

    def _description(self) -> str:
        cards = (
            f"{row.label} {', '.join(card_name(card) if card >= 0 else 'facedown' for card in row.cards)}"
            for row in (*self._rows, *self._loose)
        )
        return "; ".join((*(faces_text(roll.dice) for roll in self.rolls), *cards))
