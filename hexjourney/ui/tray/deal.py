"""How the cards get from one spread to the next: dealt, slid, turned over or taken away."""

import math

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from hexjourney.render.cards import paint_card
from hexjourney.render.track import paint_sun
from hexjourney.rules.cards import FACEDOWN
from hexjourney.ui.tray.felt import paint_caption
from hexjourney.ui.tray.spread import Slot, Spread


class Passage(Struct, frozen=True):
    before: Slot | None  # None when it comes from the deck
    after: Slot | None  # None when it is discarded


def passages(before: Spread, after: Spread) -> list[Passage]:
    """Pair each card with what it was: itself, or a facedown card of its row."""
    left = list(before.slots)
    sources: dict[int, Slot] = {}
    for is_same in (_same_face, _same_place, _same_back):
        for index, slot in enumerate(after.slots):
            if index not in sources and (old := next((o for o in left if is_same(o, slot)), None)):
                sources[index] = old
                left.remove(old)
    discards = [Passage(old, None) for old in left]
    return discards + [Passage(sources.get(index), slot) for index, slot in enumerate(after.slots)]


class Deal:
    def __init__(self, before: Spread, after: Spread, deck: QPointF) -> None:
        self.spread = after
        self.passages = passages(before, after)
        self._before, self._deck = before, deck

    @property
    def moves(self) -> bool:
        return (self._before.slots, self._before.tokens) != (self.spread.slots, self.spread.tokens)

    def paint(self, painter: QPainter, progress: float) -> None:
        for place, text in self.spread.captions:
            paint_caption(painter, place, text)
        dealt = [each for each in self.passages if each.before is None]
        for each in self.passages:
            if each.before and each.after:
                place = _between(each.before.place, each.after.place, _phase(progress, 0, 0.5))
                _paint_turning(painter, each.before.card, each.after.card, place, _phase(progress, 0.45, 1))
            elif each.before and progress < 0.7:
                gone = _phase(progress, 0, 0.7)
                _paint_askew(
                    painter, each.before.card, each.before.place.translated(-30 * gone, 40 * gone), gone
                )
        for order, slot in enumerate(each.after for each in dealt if each.after):
            start = 0.3 * order / len(dealt)
            if (flown := _phase(progress, start, start + 0.4)) > 0:
                place = _between(QRectF(self._deck, slot.place.size()), slot.place, flown)
                _paint_turning(
                    painter, FACEDOWN, slot.card, place, _phase(progress, start + 0.35, start + 0.7)
                )
        for row, end in self.spread.tokens.items():
            first, along = self._before.tokens.get(row, end), _phase(progress, 0, 0.45)
            hop = QPointF(0, -12 * math.sin(math.pi * along) * (first != end))
            paint_sun(painter, first + (end - first) * along + hop, 8.5)


def _same_face(old: Slot, new: Slot) -> bool:
    return old.card == new.card != FACEDOWN


def _same_place(old: Slot, new: Slot) -> bool:
    return (old.row, old.index) == (new.row, new.index) and FACEDOWN in (old.card, new.card)


def _same_back(old: Slot, new: Slot) -> bool:
    return old.row == new.row and old.card == new.card == FACEDOWN


def _phase(progress: float, start: float, end: float) -> float:
    """From 0 to 1 over a part of the animation, eased at both ends."""
    along = min(1.0, max(0.0, (progress - start) / (end - start)))
    return along * along * (3 - 2 * along)


def _between(start: QRectF, end: QRectF, along: float) -> QRectF:
    return end.translated((start.topLeft() - end.topLeft()) * (1 - along))


def _paint_turning(painter: QPainter, before: int, after: int, place: QRectF, turned: float) -> None:
    if before == after or turned == 1:
        paint_card(painter, after, place)
        return
    raised = place.translated(0, -5 * math.sin(math.pi * turned))
    paint_card(painter, before if turned < 0.5 else after, raised, abs(math.cos(math.pi * turned)))


def _paint_askew(painter: QPainter, card: int, place: QRectF, gone: float) -> None:
    painter.save()
    painter.setOpacity(1 - gone**2)
    painter.translate(place.center())
    painter.rotate(-35 * gone)
    paint_card(painter, card, place.translated(-place.center()))
    painter.restore()
