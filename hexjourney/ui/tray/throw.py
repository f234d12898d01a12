"""Where the dice of some rolls come to lie, and how they get there."""

import math
import re
from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from hexjourney.render.dice import chain, paint_die, paint_shadow, tumbling
from hexjourney.rules.log import Die, Entry
from hexjourney.ui.tray.felt import BAD, CAPTION_HEIGHT, CHALK, GOOD, paint_caption

MOST_ROLLS = 12
_PITCH, _GAP = 2.12, 0.5  # in radii: from die to die, and the extra between rolls
_LARGEST, _WIDEST_ROLL = 30.0, 110.0
_LEAST_CAPTIONED = 12.0  # below this radius the dice need the captions' room


class Lying(Struct, frozen=True):
    die: Die
    centre: QPointF
    radius: float
    aces_before: int


class Throw:
    def __init__(self, rolls: Sequence[Entry], area: QRectF, seed: int) -> None:
        self.dice: list[Lying] = []
        self._captions: list[tuple[QRectF, str, bool | None]] = []
        self._seed = seed
        if not rolls:
            return
        lines, caption = _best_arrangement(rolls, area)
        radius, height = _radius(lines, area, caption), area.height() / len(lines)
        for number, line in enumerate(lines):
            needed = [_span(roll) * radius for roll in line]
            spare = (area.width() - sum(needed)) / len(line)
            spare = spare if len(rolls) == 1 else min(spare, max(0, _WIDEST_ROLL - min(needed)))
            left = area.center().x() - (sum(needed) + spare * len(line)) / 2
            for roll, width in zip(line, needed, strict=True):
                cell = QRectF(left, area.top() + number * height, width + spare, height)
                self._place(roll, cell, radius, caption, alone=len(rolls) == 1)
                left = cell.right()

    def paint(self, painter: QPainter, progress: float) -> None:
        poses = []
        for index, lying in enumerate(self.dice):
            # The die that follows an ace is thrown after it.
            start = 0.5 * (1 - 0.5**lying.aces_before)
            end = 1 if lying.aces_before else 1 - 0.05 * (index % 3)
            if progress > start:
                own = (progress - start) / (end - start)
                poses.append((lying, tumbling(lying.centre, lying.radius, own, self._seed + index)))
        for _, pose in poses:
            paint_shadow(painter, pose)
        for lying, pose in poses:
            paint_die(painter, lying.die, pose)
        if progress < 1:
            return
        for lying in self.dice:
            if lying.aces_before:
                link = lying.centre - QPointF(lying.radius * _PITCH / 2, lying.radius * 0.7)
                paint_caption(painter, QRectF(link.x() - 8, link.y() - 8, 16, 16), "+")
        for place, text, good in self._captions:
            paint_caption(painter, place, text, CHALK if good is None else GOOD if good else BAD)

    def _place(self, roll: Entry, cell: QRectF, radius: float, caption: float, *, alone: bool) -> None:
        links = [(die, aces) for thrown in roll.dice for aces, die in enumerate(chain(thrown))]
        middle = cell.center() - QPointF(0, caption / 2)
        for index, (die, aces) in enumerate(links):
            along = (index - (len(links) - 1) / 2) * _PITCH * radius
            self.dice.append(Lying(die, middle + QPointF(along, 0), radius, aces))
        if caption:
            # A roll's line of the log begins "Who, what:", and a day's begins "Day 3.".
            heading = re.split(r":|(?<=\d)\. ", roll.text, maxsplit=1)[0]
            text = f"{heading} · {faces_text(roll.dice)}" if alone else heading.partition(",")[0]
            top = min(middle.y() + radius + 1, cell.bottom() - caption)
            self._captions.append((QRectF(cell.left(), top, cell.width(), caption), text, roll.good))


def faces_text(dice: Sequence[Die]) -> str:
    return ", ".join(f"{'Wild Die' if die.wild else f'd{die.sides}'}: {die.face}" for die in dice)


def _span(roll: Entry) -> float:
    return sum(len(chain(die)) for die in roll.dice) * _PITCH + _GAP


def _radius(lines: Sequence[Sequence[Entry]], area: QRectF, caption: float) -> float:
    widest = max(sum(map(_span, line)) for line in lines)
    return max(1, min(_LARGEST, area.width() / widest, (area.height() / len(lines) - caption) / _PITCH))


def _best_arrangement(rolls: Sequence[Entry], area: QRectF) -> tuple[list[Sequence[Entry]], float]:
    """The rolls on one line or two, and the height left for captions."""
    half = math.ceil(len(rolls) / 2)
    choices = [[rolls], [rolls[:half], rolls[half:]]][: len(rolls)]
    captioned = max(choices, key=lambda lines: _radius(lines, area, CAPTION_HEIGHT))
    bare = max(choices, key=lambda lines: _radius(lines, area, 0))
    if _radius(captioned, area, CAPTION_HEIGHT) >= min(_LEAST_CAPTIONED, _radius(bare, area, 0)):
        return captioned, CAPTION_HEIGHT
    return bare, 0
