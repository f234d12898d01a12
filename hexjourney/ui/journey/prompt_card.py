"""The one thing that is asked at this moment, drawn from the prompt's description alone."""

import textwrap
from functools import partial
from html import escape

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QLayout, QLineEdit, QPushButton, QSizePolicy, QWidget

from hexjourney.errors import UserError
from hexjourney.phrases import signed
from hexjourney.rules.cards import card_name
from hexjourney.rules.prompts import Ask, Choose, Draw, Question, Roll
from hexjourney.ui.forms import FieldForm
from hexjourney.ui.journey.fitted import Fitted
from hexjourney.ui.journey.moves import Moves
from hexjourney.ui.journey.rich_label import RichLabel
from hexjourney.ui.journey.typed import typed_answer, typing_help
from hexjourney.ui.theme import colours
from hexjourney.ui.widgets import button, caption, column, frame, label, row, tip_text

_LARGE_LETTERS, _SMALL_LETTERS = 36, 48  # to a line of a button
_PADDING_LETTERS = 3


class PromptCard(QFrame):
    def __init__(self, moves: Moves) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.prompt: Question | None = None
        self._moves = moves
        self._form: FieldForm | None = None
        self._body = Fitted(least=90)
        self.large = button("", self.press, "Space presses this", primary=True)
        self.large.setAccessibleName("Continue the journey")
        self.large.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.real = QLineEdit()
        self.real.setFixedWidth(92)
        self.real.setMaxLength(200)
        self.real.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.real.installEventFilter(self)
        self.real.returnPressed.connect(self._take_typed)
        self._error = label(role="error")
        self.real.textEdited.connect(self._error.hide)
        buttons = row(self.large, self.real)
        buttons.setStretch(0, 1)
        self.setLayout(column(self._body, self._error, buttons, spacing=5, margin=8))

    def show_prompt(self, prompt: Question) -> None:
        """The same prompt again, as after a note, leaves what was typed into it."""
        if prompt == self.prompt and isinstance(prompt, Ask):
            return
        self.prompt, self._form = prompt, None
        body = frame(lines := column(_heading(prompt), spacing=3), parent=self._body.holder)
        if prompt.why:
            lines.addWidget(label(prompt.why, "muted", parent=body))
        if isinstance(prompt, Choose):
            lines.addLayout(self._other_options(prompt))
        elif isinstance(prompt, Ask):
            lines.addWidget(self._make_form(prompt, body))
        self._body.hold(body)
        self.large.setText(caption(_broken(_large_text(prompt), _LARGE_LETTERS)))
        self.large.setAccessibleDescription(_large_text(prompt))
        self._error.hide()
        self.real.clear()
        if self.real.hasFocus() and not isinstance(prompt, Roll | Draw):
            self.large.setFocus()
        self.real.setVisible(isinstance(prompt, Roll | Draw))
        if isinstance(prompt, Roll | Draw):
            name = "Real dice" if isinstance(prompt, Roll) else "Real card"
            self.real.setAccessibleName(name)
            die = isinstance(prompt, Roll) and prompt.routine and f"Real {prompt.notation()}"
            self.real.setPlaceholderText(f"{die or name}…")
            self.real.setToolTip(tip_text(typing_help(prompt)))

    def press(self) -> None:
        """The large button. Dice that were typed and not yet entered count, rather than be rolled over."""
        if self._moves.lands_dice():
            return
        if self.real.text().strip():
            self._take_typed()
        elif isinstance(self.prompt, Roll) and self.prompt.routine:
            self._moves.roll_group()
        elif self._form is None:
            self._moves.answer_automatically()
        elif (values := self._form.submit()) is not None:
            self.prompt = None
            self._moves.answer(values)

    def begin_typing(self, text: str) -> None:
        self.real.setFocus()
        self.real.setText(text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
            return False
        if watched is self.real and event.key() == Qt.Key.Key_Escape:
            self.real.clear()
            self._error.hide()
            self.large.setFocus()
        elif isinstance(watched, QCheckBox) and event.key() == Qt.Key.Key_Space:
            # A box that was reached with Tab has no other key to tick it.
            event.accept()
        return False

    def _take_typed(self) -> None:
        text = self.real.text()
        if self._moves.lands_dice():
            self.real.setText(text)
        elif isinstance(self.prompt, Roll | Draw):
            try:
                self._moves.answer(typed_answer(self.prompt, text), real=True)
            except UserError as error:
                self._error.setText(str(error))
                self._error.show()
                self.real.selectAll()

    def _other_options(self, prompt: Choose) -> QLayout:
        """Those besides the large button's, as many to a line as will fit."""
        lines, used = column(spacing=3), 0
        for index in range(len(prompt.options)):
            if index != prompt.default:
                option = self._option(prompt, index)
                letters = len(option.text()) + _PADDING_LETTERS
                if (used := used + letters) > _SMALL_LETTERS + 2 * _PADDING_LETTERS or not lines.count():
                    lines.addLayout(line := row(spacing=3))
                    used = letters
                line.addWidget(option, letters)
        return lines

    def _option(self, prompt: Choose, index: int) -> QPushButton:
        option = button(
            _broken(_option_text(prompt, index), _SMALL_LETTERS), partial(self._moves.answer, index)
        )
        option.setAccessibleName(prompt.options[index])
        option.setAutoDefault(True)  # so that Enter presses it, as Space is taken
        option.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return option

    def _make_form(self, prompt: Ask, body: QWidget) -> FieldForm:
        self._form = FieldForm(prompt.fields, body)
        for editor in self._form.editors.values():
            if isinstance(editor.input, QLineEdit):
                editor.input.returnPressed.connect(self.press)
            elif isinstance(editor.input, QCheckBox):
                editor.input.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                editor.input.installEventFilter(self)
        return self._form


def _heading(prompt: Question) -> QWidget:
    theme = colours()
    who = f'<span style="color:{theme.accent}">{escape(prompt.who)}</span> · ' if prompt.who else ""
    text = f'<div style="font: bold 18px Alegreya">{who}{escape(prompt.title)}</div>'
    if isinstance(prompt, Roll) and (reckoning := _reckoning(prompt)):
        text += f"<div>{reckoning}</div>"
    heading = RichLabel("What is asked")
    heading.setText(text)
    return heading


def _reckoning(roll: Roll) -> str:
    """Each modifier by name, and then the number to reach."""
    theme, parts = colours(), []
    for index, (name, value) in enumerate(roll.modifiers):
        if roll.goal == "under" and index == 0:
            figure, ink = str(value), theme.text
        else:
            figure, ink = signed(value), theme.good if value > 0 else theme.bad if value else theme.muted
        parts.append(f'{escape(name)}&nbsp;<b style="color:{ink}">{figure}</b>')
    needs = roll.needs().capitalize().replace(" ", "&nbsp;")
    target = f'<b style="background:{theme.tint}">&nbsp;{needs}&nbsp;</b>' if needs else ""
    return " &nbsp;".join(filter(None, (", ".join(parts), target)))


def _large_text(prompt: Question) -> str:
    if isinstance(prompt, Roll):
        return f"Roll All of {prompt.group}" if prompt.routine else f"Roll {prompt.notation()}"
    if isinstance(prompt, Choose):
        return _option_text(prompt, prompt.default)
    return prompt.button if isinstance(prompt, Ask) else "Draw a Card"


def _option_text(prompt: Choose, index: int) -> str:
    text = prompt.options[index]
    name = card_name(prompt.cards[index]) if index < len(prompt.cards) else ""
    return text if name in text else f"{name}: {text}"


def _broken(text: str, letters: int) -> str:
    """A button does not wrap its text by itself."""
    return textwrap.fill(text, letters, max_lines=3, placeholder="…")
