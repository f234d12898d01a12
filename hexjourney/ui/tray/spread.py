"""Where rows of cards lie on the tray."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF

from hexjourney.rules.log import CardRow
from hexjourney.ui.tray.felt import CAPTION_HEIGHT, caption_width

CARD_WIDTH, CARD_HEIGHT = 33, 46
BAND_HEIGHT = CARD_HEIGHT + CAPTION_HEIGHT + 1
_PITCH, _WIDEST_PITCH, _WIDEST_LABEL, _GAP, _TOKEN_ROOM = 38, 62, 84, 12, 14
_MOST_IN_ONE_BAND = 11


class Slot(Struct, frozen=True):
    row: str
    index: int
    card: int
    place: QRectF


class Spread(Struct):
    slots: list[Slot] = []
    captions: list[tuple[QRectF, str]] = []
    tokens: dict[str, QPointF] = {}  # by row

    @classmethod
    def of(cls, rows: Sequence[CardRow], area: QRectF, least_bands: int = 1) -> Spread:
        spread = cls()
        for number, band in enumerate(bands(rows, least_bands)):
            spread._add_band(band, area.translated(0, number * BAND_HEIGHT))
        return spread

    def _add_band(self, band: Sequence[CardRow], area: QRectF) -> None:
        """When room is short the rows' labels go first, and then the cards close up."""
        room = area.width() - _GAP * (len(band) - 1) - _TOKEN_ROOM * sum(row.token == -1 for row in band)
        labels = [min(_WIDEST_LABEL, caption_width(row.label) + 4) * bool(row.captions) for row in band]
        pitches = [_pitch(row) for row in band]

        def slack() -> float:
            return room - sum(labels) - sum(p * len(row.cards) for p, row in zip(pitches, band, strict=True))

        if slack() < 0:
            labels = [0] * len(band)
        while slack() < 0 and max(pitches) > 1:
            widest = max(pitches)
            pitches = [min(pitch, widest * 0.97) for pitch in pitches]
        left = area.left() + slack() / 2
        for row, label, pitch in zip(band, labels, pitches, strict=True):
            if label:
                self.captions.append((QRectF(left, area.top(), label, CARD_HEIGHT), row.label))
            left += label + _TOKEN_ROOM * (row.token == -1)
            self._add_row(row, QRectF(left, area.top(), pitch * len(row.cards), CARD_HEIGHT), pitch)
            left += pitch * len(row.cards) + _GAP

    def _add_row(self, row: CardRow, run: QRectF, pitch: float) -> None:
        under = QRectF(run.left(), run.bottom() + 1, run.width(), CAPTION_HEIGHT)
        if not row.captions:
            self.captions.append((under, row.label))
        # Cards that must overlap still stay inside their run.
        step = min(pitch, max(0, run.width() - CARD_WIDTH) / max(1, len(row.cards) - 1))
        first = run.center().x() - step * (len(row.cards) - 1) / 2
        for index, card in enumerate(row.cards):
            x = first + index * step
            place = QRectF(x - CARD_WIDTH / 2, run.top(), CARD_WIDTH, CARD_HEIGHT)
            self.slots.append(Slot(row.label, index, card, place))
            if index < len(row.captions):
                caption = QRectF(x - pitch / 2, under.top(), pitch, CAPTION_HEIGHT)
                self.captions.append((caption, row.captions[index]))
        if row.token is not None:
            x = first + row.token * step if row.token >= 0 else first - CARD_WIDTH / 2 - 9
            self.tokens[row.label] = QPointF(x, run.bottom() - 7)


def bands(rows: Sequence[CardRow], least: int = 1) -> list[list[CardRow]]:
    """One line of the tray if the cards fit on it, or else the token's rows above the hands."""
    travelled = [row for row in rows if row.token is not None]
    hands = [row for row in rows if row.token is None]
    fit = least <= 1 and sum(len(row.cards) for row in rows) <= _MOST_IN_ONE_BAND
    return [band for band in ([travelled + hands] if fit else [travelled, hands]) if band]


def _pitch(row: CardRow) -> float:
    shared = (caption_width(row.label) + 4) / max(1, len(row.cards))
    widths = [caption_width(text) + 4 for text in row.captions] or [shared]
    return min(_WIDEST_PITCH, max(_PITCH, *widths))
