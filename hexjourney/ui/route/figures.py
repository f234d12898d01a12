"""What a route comes to: the system's headline, the distance, and the ground crossed."""

from collections.abc import Callable
from functools import partial
from html import escape
from itertools import groupby

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from hexjourney.campaign.itinerary import Itinerary
from hexjourney.phrases import counted
from hexjourney.render.fonts import INTERFACE, font
from hexjourney.routing.survey import Step, Survey
from hexjourney.rules.fields import Values
from hexjourney.rules.log import Caution, Figure
from hexjourney.ui.theme import colours
from hexjourney.ui.widgets import STRETCH, button, clear, column, frame, label, row, tip_text
from hexjourney.world.terrain import GRADE_NAMES

BAR_HEIGHT, KEY_HEIGHT = 12, 17


class TerrainBar(QWidget):
    """The ground in the order that it is crossed, with a key in two columns."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Terrain crossed")
        self._runs: list[tuple[str, int]] = []
        self._key: list[tuple[Step, int]] = []

    def show_survey(self, survey: Survey) -> None:
        steps = {step.terrain: step for step in survey.steps}
        self._runs = [(colour, len(list(run))) for colour, run in groupby(s.colour for s in survey.steps)]
        self._key = [(steps[terrain], count) for terrain, count in survey.terrain_counts().most_common()]
        lines = [
            f"{step.name}: {counted(count, 'hex', 'hexes')}, {GRADE_NAMES[step.grade]}"
            + " (its pace is a stand-in)" * step.stand_in
            for step, count in self._key
        ]
        self.setAccessibleDescription("; ".join(lines))
        self.setToolTip(tip_text("\n".join(lines)))
        self.setFixedHeight(BAR_HEIGHT + 4 + KEY_HEIGHT * ((len(self._key) + 1) // 2))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            outline = QPainterPath()
            outline.addRoundedRect(QRectF(0.5, 0.5, self.width() - 1, BAR_HEIGHT), 4, 4)
            painter.setClipPath(outline)
            left, each = 0.0, self.width() / max(1, sum(count for _, count in self._runs))
            for colour, count in self._runs:
                painter.fillRect(QRectF(left, 0, count * each + 1, BAR_HEIGHT + 1), QColor(colour))
                left += count * each
            painter.setClipping(False)
            painter.setPen(QColor(colours().faint))
            painter.drawPath(outline)
            painter.setFont(font(INTERFACE, 12))
            half = self.width() // 2
            for index, (step, count) in enumerate(self._key):
                x, y = index % 2 * half, BAR_HEIGHT + 5 + index // 2 * KEY_HEIGHT
                painter.setPen(QColor(colours().faint))
                painter.setBrush(QColor(step.colour))
                painter.drawEllipse(QPointF(x + 6, y + 8), 4.5, 4.5)
                painter.setPen(QColor(colours().text))
                text = painter.fontMetrics().elidedText(
                    f"{count} {step.name}", Qt.TextElideMode.ElideRight, half - 18
                )
                painter.drawText(QPointF(x + 16, y + 12.5), text)


class Figures(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.headline, self._reason = label(role="figure"), label(role="muted")
        self.distance = label(role="strong")
        self._bar = TerrainBar()
        self._lines: list[QLabel] = []
        self._figures: list[Figure] = []  # besides the headline
        self._rest = column(spacing=3)
        self.outlook = label(role="prose")
        parts = (self.headline, self._reason, self.distance, self._bar, self.outlook, self._rest)
        self.setLayout(column(*parts, spacing=4, margin=10))

    def show_itinerary(self, itinerary: Itinerary) -> None:
        survey, (first, *self._figures) = itinerary.setup.survey, itinerary.plan.figures
        self.headline.setText(f"{first.label}: {first.value}")
        self._reason.setText(first.explanation)
        ground = f"{'ruled' if survey.override else 'mostly'} {GRADE_NAMES[survey.grade]}"
        self.distance.setText(f"{survey.distance(itinerary.plan.days)} · {ground}")
        self._bar.show_survey(survey)
        self._show_lines()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._show_lines()

    def _show_lines(self) -> None:
        rest = self._figures
        while len(self._lines) < len(rest):
            self._lines.append(label())
            self._lines[-1].setTextFormat(Qt.TextFormat.RichText)
            self._rest.addWidget(self._lines[-1])
        for index, line in enumerate(self._lines):
            line.setVisible(index < len(rest))
            if index < len(rest):
                line.setText(_marked_up(rest[index]))


class Cautions(QWidget):
    def __init__(self, remedy: Callable[[Values], None]) -> None:
        super().__init__()
        self._remedy = remedy
        self._shown: tuple[Caution, ...] = ()
        self._layout = column()
        self.setLayout(self._layout)
        self.hide()

    def show_cautions(self, cautions: tuple[Caution, ...]) -> None:
        if cautions == self._shown:
            return
        self._shown = cautions
        clear(self._layout)
        for caution in cautions:
            body = column(label(caution.text), margin=9)
            if caution.remedy:
                body.addLayout(row(button(caution.remedy, partial(self._remedy, caution.options)), STRETCH))
            self._layout.addWidget(frame(body, "caution"))
        self.setVisible(bool(cautions))


def _marked_up(figure: Figure) -> str:
    reason = f'<span style="font-size:11px; color:{colours().muted}">{escape(figure.explanation)}</span>'
    return f"{escape(figure.label)}: <b>{escape(figure.value)}</b> &nbsp;{reason}"
