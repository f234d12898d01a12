"""Small widgets in the house style. Qt reads markup and & in text, so a GM's words go through these."""

import html
from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPalette, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QStyledItemDelegate,
    QToolButton,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import delete

from hexjourney.ui.icons import icon

STRETCH = None  # in `row` and `column`, the space that takes up the slack
Part = QWidget | QLayout | None


def tip_text(text: str) -> str:
    """Plain text for a tooltip, which would otherwise be read as markup."""
    return f'<span style="white-space:pre-wrap">{html.escape(text)}</span>' if text else ""


def caption(text: str) -> str:
    """Plain text for a button, menu or tab, where & would mark a shortcut."""
    return text.replace("&", "&&")


def add_entry(menu: QMenu, text: str, tip: str, handler: Callable[[], object]) -> None:
    """For a menu that is filled as it opens."""
    action = menu.addAction(caption(text))
    action.setToolTip(tip_text(tip))
    action.triggered.connect(lambda: handler())
    menu.setToolTipsVisible(True)


def take_typing(window: QWidget | None = None) -> None:
    """Have the field with the focus hand in what is typed, as a button or shortcut leaves the focus there."""
    field = QApplication.focusWidget() or (window and window.focusWidget())
    if finished := getattr(field, "editingFinished", None):
        finished.emit()


def label(text: str = "", role: str = "", *, wrap: bool = True, parent: QWidget | None = None) -> QLabel:
    """Roles are in resources/theme.qss: muted, error, section, strong, title, figure, prose."""
    widget = QLabel(parent)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    return widget


def button(
    text: str, handler: Callable[[], object], tip: str = "", icon_name: str = "", *, primary: bool = False
) -> QPushButton:
    widget = QPushButton(caption(text))
    widget.setToolTip(tip_text(tip))
    widget.setAutoDefault(False)
    widget.setProperty("role", "primary" if primary else "")
    # A clicked button that kept the focus would take the next Space.
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if icon_name:
        widget.setIconSize(QSize(20 if text else 16, 16))
        widget.setIcon(icon(icon_name, QPalette.ColorRole.HighlightedText) if primary else icon(icon_name))
    widget.clicked.connect(lambda: take_typing())
    widget.clicked.connect(lambda: handler())
    return widget


def icon_button(icon_name: str, name: str, handler: Callable[[], object] | None = None) -> QToolButton:
    widget = QToolButton()
    widget.setIcon(icon(icon_name))
    widget.setIconSize(QSize(17, 17))
    widget.setToolTip(tip_text(name))
    widget.setAccessibleName(name)
    if handler:
        widget.clicked.connect(lambda: take_typing())
        widget.clicked.connect(lambda: handler())
    return widget


def combo(
    name: str,
    choices: Mapping[str, str],
    handler: Callable[[str], object] | None = None,
    parent: QWidget | None = None,
) -> QComboBox:
    """`choices` is value: label. The handler hears only the GM's own picks."""
    widget = _Combo(parent)
    widget.setAccessibleName(name)
    widget.setItemDelegate(QStyledItemDelegate(widget))  # the default one ignores the style sheet
    widget.setMaxVisibleItems(20)
    widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    widget.setMinimumContentsLength(7)
    for value, text in choices.items():
        widget.addItem(text, value)
    if handler:
        widget.activated.connect(lambda index: handler(widget.itemData(index)))
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    return widget


def pick(widget: QComboBox, value: str) -> None:
    widget.setCurrentIndex(widget.findData(value))


def row(*parts: Part, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, spacing, margin)


def frame(layout: QLayout, role: str = "", parent: QWidget | None = None) -> QFrame:
    """Roles: card, caution, strip."""
    widget = QFrame(parent)
    widget.setProperty("role", role)
    widget.setLayout(layout)
    return widget


def scrolling(layout: QLayout, parent: QWidget | None = None) -> QScrollArea:
    area = QScrollArea(parent)
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(frame(layout, parent=area.viewport()))
    return area


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if inner := item.layout():
            clear(inner)
            inner.deleteLater()
            continue
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        delete(item)  # PySide never frees what `takeAt` hands over


class Fold(QWidget):
    """A heading that opens to show more. What it holds is built when first opened, as its child."""

    def __init__(
        self, title: str, build: Callable[[QWidget], QWidget], parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.body: QWidget | None = None
        self._build = build
        self.heading = icon_button("chevron-right", title)
        self.heading.setText(caption(title))
        self.heading.setToolTip("")
        self.heading.setIconSize(QSize(13, 13))
        self.heading.setProperty("role", "fold")
        self.heading.setCheckable(True)
        self.heading.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.heading.toggled.connect(self._show)
        self._layout = column(self.heading, spacing=2)
        self.setLayout(self._layout)

    def _show(self, shown: bool) -> None:
        if self.body is None:
            self.body = self._build(self)
            self._layout.addWidget(self.body)
        self.body.setVisible(shown)
        self.heading.setIcon(icon("chevron-down" if shown else "chevron-right"))


class _Combo(QComboBox):
    """Reached by Tab, it takes letters to choose by. After a click, they stay the tools' shortcuts."""

    def focusInEvent(self, event: QFocusEvent) -> None:
        reasons = Qt.FocusReason
        # A filter, and only when needed, as a call into Python for every event slows a dialog's opening.
        if event.reason() in (reasons.TabFocusReason, reasons.BacktabFocusReason):
            self.installEventFilter(self)
        elif event.reason() not in (reasons.PopupFocusReason, reasons.ActiveWindowFocusReason):
            self.removeEventFilter(self)
        super().focusInEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the page, and does not change a value that the pointer happens to cross."""
        event.ignore()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            plain = not event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier
            if plain and event.text() and event.text().isprintable():
                event.accept()
                return True
        return False


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        elif part is not None:
            layout.addWidget(part)
    return layout
