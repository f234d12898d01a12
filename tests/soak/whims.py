"""What a restless GM might do next. Each whim yields a line that describes it, and then its steps."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QRadioButton,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid

from tests.campaigns import AWKWARD
from tests.soak.hands import (
    HELD,
    KEY,
    click,
    key,
    mouse,
    pick_from_menus,
    scroll_to,
    shortcut,
    wheel,
    within,
    write,
)
from tests.ui.driving import LEFT, NO_KEYS

RIGHT, MIDDLE = Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
MODIFIERS = (*[NO_KEYS] * 5, HELD.ShiftModifier, HELD.ControlModifier, HELD.AltModifier)
SANE = ("1", "2", "3", "6", "12", "20", "3 4", "Tyr", "Urik", "Tyr, Urik", "0505", "KH", "2d6", "Old well")
SILLY = (
    *("", " ", "0", "-1", "-99", "999", "9" * 30, "1e9", "nan", "1,5", "0.001", "²", "٣", "1d0", "99d99"),
    *(AWKWARD, "{0} %s %1 [*] \\", "../..", "\U0001f3b2\u202e\u200b", "W" * 400, "word " * 80, ",,,"),
)
KEYS = [
    KEY[f"Key_{name}"]
    for name in ("Escape", "Return", "Space", "Tab", "Delete", "Backspace", "Home", "End", "PageDown", "F2")
] + [KEY.Key_Left, KEY.Key_Right, KEY.Key_Up, KEY.Key_Down, KEY.Key_Plus, KEY.Key_Minus, KEY.Key_0]
FIELDS = (QLineEdit, QAbstractSpinBox, QPlainTextEdit, QTextEdit)


class Whims:
    def __init__(self, window, rng):
        self._window, self._rng = window, rng
        self._tried = Counter()
        self._mood = {}

    def next(self):
        rng, window = self._rng, self._window
        if popup := QApplication.activePopupWidget():
            return self.answer_popup(popup)
        if dialog := QApplication.activeModalWidget():
            whims = {self.control: 7, self.leave: 2, self.press_key: 1}
            return rng.choices(list(whims), whims.values())[0](dialog)
        others = [top for top in QApplication.topLevelWidgets() if top.isVisible() and top is not window]
        if others and rng.random() < 0.06:
            other = rng.choice(sorted(others, key=QWidget.windowTitle))
            return rng.choice((self.control, self.press_key, self.leave, self.resize))(other)
        if not self._mood or rng.random() < 0.03:
            self._mood = self._new_mood()
        return rng.choices(list(self._mood), self._mood.values())[0](window)

    def _new_mood(self):
        """Staying with a few kinds of thing for a while goes deeper than an even mix would."""
        usual = {
            self.gesture: 20,
            self.control: 20,
            self.command: 14,
            self.tool: 5,
            self.page: 4,
            self.press_key: 5,
            self.undo: 5,
            self.travel: 6,
            self.resize: 0.3,
        }
        return {whim: weight * self._rng.choice((0.2, 1, 3)) for whim, weight in usual.items()}

    def command(self, window):
        offered = {
            f"{menu.title()} › {action.text()}": action
            for menu in within(window.menuBar(), QMenu)
            if menu.title()
            for action in menu.actions()
            if action.isEnabled() and action.isVisible() and action.text()
            # The rest are made afresh each time that their menu opens.
            if action.parent() is not menu
        }
        name = self._seldom_tried(offered)
        yield name
        yield from self._ask_for(offered[name])

    def tool(self, window):
        name = self._rng.choice(list(window.strip.tools))
        yield f"take the {name} tool"
        yield from self._ask_for(window.commands[f"tool.{name}"])
        yield from self._stroke(window.canvas.viewport(), LEFT, NO_KEYS, "")

    def page(self, window):
        tabs = window.panel.tabs
        index = self._rng.randrange(tabs.count())
        yield f"turn to {tabs.tabText(index)}"
        yield from click(tabs, tabs.tabRect(index).center())

    def undo(self, window):
        names = self._rng.choices(("undo", "redo"), (3, 2), k=self._rng.randint(1, 4))
        yield ", ".join(names)
        for name in names:
            yield from shortcut(window.commands[name])

    def travel(self, window):
        journey = window.session.story.journey
        if journey and not journey.finished:
            yield "play on"
            yield from shortcut(window.commands["page.journey"])
            yield window.canvas.setFocus
            for _ in range(self._rng.randint(1, 4)):
                yield from key(KEY.Key_Space)
            return
        yield "choose the rules, draw a route and set out"
        yield from shortcut(window.commands["page.route"])
        for box in within(window.panel, QComboBox):
            if isValid(box) and box.accessibleName() == "Rules" and box.isVisible():
                yield box.setFocus
                yield from key(self._rng.choice((KEY.Key_Home, KEY.Key_End, KEY.Key_Up, KEY.Key_Down)))
        yield window.canvas.setFocus
        yield from shortcut(window.commands["tool.route"])
        for _ in range(2):
            yield from click(window.canvas.viewport(), self._point(window.canvas.viewport()))
        yield from shortcut(window.commands["journey.begin"])

    def gesture(self, window):
        return self._handle(window.canvas.viewport(), "the map")

    def press_key(self, top):
        code, keys = self._rng.choice(KEYS), self._rng.choice(MODIFIERS)
        yield f"press {code.name} with {keys.name}"
        yield top.activateWindow
        yield from key(code, keys)

    def resize(self, top):
        size = self._rng.randint(300, 1400), self._rng.randint(200, 800)
        yield f"resize {top.windowTitle()} to {size}"
        yield partial(top.resize, *size)

    def leave(self, top):
        buttons = [each for each in within(top, QPushButton) if each.isVisible() and each.isDefault()]
        if buttons and self._rng.random() < 0.7:
            yield f"accept {top.windowTitle()} with {buttons[0].text()}"
            yield from click(buttons[0], buttons[0].rect().center())
        else:
            yield f"cancel {top.windowTitle()}"
            yield top.activateWindow
            yield from key(KEY.Key_Escape) if self._rng.random() < 0.7 else [top.close]

    def answer_popup(self, popup):
        entries = [each for each in popup.actions() if each.isEnabled() and each.isVisible() and each.text()]
        views = within(popup, QAbstractItemView)
        if self._rng.random() < 0.15 or not (entries or views):
            yield "close the menu"
            yield from key(KEY.Key_Escape)
        elif entries:
            entry = self._rng.choice(entries)
            yield f"pick {entry.text()}"
            yield from click(popup, popup.actionGeometry(entry).center())
        else:
            yield "pick from the list"
            for _ in range(self._rng.randrange(5)):
                yield from key(self._rng.choice((KEY.Key_Down, KEY.Key_Down, KEY.Key_Up, KEY.Key_PageDown)))
            yield from key(KEY.Key_Return)

    def control(self, top):
        controls = {}
        for widget in within(top, QWidget):
            if widget.isVisible() and widget.isEnabled() and widget.window() is top and _is_control(widget):
                text = widget.text() if isinstance(widget, QAbstractButton) else ""
                name = f"{type(widget).__name__} {widget.accessibleName() or text}"
                controls.setdefault(name[:60], []).append(widget)
        if not controls:
            yield from self.leave(top)
            return
        name = self._seldom_tried(controls)
        widget = self._rng.choice(controls[name])
        scroll_to(widget)
        if isinstance(widget, FIELDS) and not widget.isReadOnly():
            yield from self._fill(widget, name)
        elif isinstance(widget, QAbstractButton | QComboBox):
            yield f"click {name}"
            tick = isinstance(widget, QCheckBox | QRadioButton)
            yield from click(widget, QPoint(8, widget.height() // 2) if tick else widget.rect().center())
        else:
            area = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
            yield from self._handle(area, name)

    def _fill(self, field, name):
        text = self._rng.choice(self._rng.choice((SANE, SILLY)))
        ending = self._rng.choice((KEY.Key_Tab, KEY.Key_Return, None))
        yield f"type {text[:40]!r} into {name}, then {ending and ending.name}"
        yield from click(field, field.rect().center())
        if self._rng.random() < 0.9:
            yield from key(KEY.Key_A, HELD.ControlModifier)
        yield from write(text) if text else key(KEY.Key_Backspace)
        if ending:
            yield from key(ending)

    def _handle(self, area, name):
        rng = self._rng
        kind = rng.choices(("click", "double-click", "drag", "wheel", "hover"), (8, 1, 7, 2, 1))[0]
        button, keys = rng.choices((LEFT, RIGHT, MIDDLE), (16, 3, 1))[0], rng.choice(MODIFIERS)
        hitch = rng.choice(("", "", "", "", "Escape", "undo", "redo", "wheel", "right click", "shortcut"))
        point = self._point(area)
        midway = f", {hitch} midway" if hitch and kind == "drag" else ""
        yield f"{kind} {name} at {point.toTuple()}, {button.name} with {keys.name}{midway}"
        if kind == "drag":
            yield from self._stroke(area, button, keys, hitch, point)
        elif kind == "wheel":
            yield from wheel(area, point, QPoint(rng.choice((0, 0, 120)), rng.randint(-5, 5) * 120), keys)
        elif kind == "click":
            yield from click(area, point, button, keys)
        else:
            yield mouse(QTest.mouseMove if kind == "hover" else QTest.mouseDClick, area, point, button, keys)

    def _stroke(self, area, button, keys, hitch, start=None):
        rng, points = self._rng, [start or self._point(area)]
        for _ in range(rng.randint(2, 4)):
            points.append(points[-1] + QPoint(rng.randint(-90, 90), rng.randint(-90, 90)))
        moves = [mouse(QTest.mouseMove, area, point) for point in points]
        release = mouse(QTest.mouseRelease, area, points[-1], button, keys)
        yield from (moves[0], mouse(QTest.mousePress, area, points[0], button, keys), moves[1])
        commands = self._window.commands
        if hitch == "Escape":
            yield from key(KEY.Key_Escape)
        elif hitch in ("undo", "redo"):
            yield from shortcut(commands[hitch])
        elif hitch == "shortcut":
            keyed = [each for each in within(self._window, QAction) if each.shortcuts()]
            yield from shortcut(rng.choice(keyed))
        elif hitch == "wheel" and isValid(area):
            yield from wheel(area, points[1], QPoint(0, rng.choice((-240, 240))), NO_KEYS)
        elif hitch and isValid(area):
            yield from click(area, points[1], RIGHT)
        yield from (*moves[2:], release)

    def _ask_for(self, action):
        if action.shortcuts() and self._rng.random() < 0.5:
            return shortcut(action)
        return pick_from_menus(self._window.menuBar(), action)

    def _seldom_tried(self, names):
        # Counted by a hash, since names hold typed text and there would be no end to them.
        slots = {name: sum(name.encode(errors="replace")) % 4096 for name in names}
        name = self._rng.choices(list(slots), [1 / (1 + self._tried[slot]) for slot in slots.values()])[0]
        self._tried[slots[name]] += 1
        return name

    def _point(self, area):
        return QPoint(*(int(self._rng.triangular(0, side)) for side in area.size().toTuple()))


def _is_control(widget):
    if isinstance(widget.parentWidget(), QAbstractSpinBox):
        return False
    hears_mouse = any(name in vars(type(widget)) for name in ("mousePressEvent", "mouseReleaseEvent"))
    ours = type(widget).__module__.startswith("hexjourney")
    return (
        widget.focusPolicy() != Qt.FocusPolicy.NoFocus
        or isinstance(widget, QAbstractButton)
        or (ours and hears_mouse)
    )
