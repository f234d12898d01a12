"""Everything that a GM can ask for, each in a menu with its shortcut and tooltip."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from hexjourney.ui.asking import explaining
from hexjourney.ui.icons import icon
from hexjourney.ui.widgets import take_typing, tip_text

# The menus, and the sections that each is divided into. A command's place is "Menu/section".
MENUS = {
    "&File": ("new", "open", "save", "party", "print", "export", "quit"),
    "&Edit": ("undo", "clipboard", "selection", "find"),
    "&View": ("zoom", "layers", "pages", "players", "appearance"),
    "&Tools": ("travel", "paint", "select", "ways", "marks", "cover", "measure", "brush"),
    "&Map": ("settings", "terrain", "picture", "fog"),
    "&Route": ("edit", "kept", "rules"),
    "&Journey": ("play", "amend", "end", "party", "settings"),
    "&Help": ("guide", "about"),
}
Keys = str | QKeySequence.StandardKey


class Commands:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self._actions: dict[str, QAction] = {}
        self._section_ends: dict[str, tuple[QMenu, QAction]] = {}
        for title, sections in MENUS.items():
            menu = window.menuBar().addMenu(title)
            menu.setToolTipsVisible(True)
            for section in sections:
                self._section_ends[f"{title[1:]}/{section}"] = (menu, menu.addSeparator())

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def add(
        self,
        name: str,
        place: str | QMenu,
        text: str,
        tip: str,
        handler: Callable[[], object],
        *keys: Keys,
        icon_name: str = "",
        checked: bool | None = None,
    ) -> QAction:
        """`checked` makes it a switch. A UserError from the handler is shown to the GM."""
        action = self._actions[name] = QAction(text, self._window)
        bindings = ([QKeySequence(k)] if isinstance(k, str) else QKeySequence.keyBindings(k) for k in keys)
        shortcuts = list({key.toString(): key for group in bindings for key in group}.values())
        action.setShortcuts(shortcuts)
        shown = f" ({shortcuts[0].toString(QKeySequence.SequenceFormat.NativeText)})" if shortcuts else ""
        action.setToolTip(tip_text(tip + shown))
        if icon_name:
            action.setIcon(icon(icon_name))
            action.setIconVisibleInMenu(False)
        if checked is not None:
            action.setCheckable(True)
            action.setChecked(checked)

        def run() -> None:
            with explaining(self._window):
                take_typing()
                handler()

        action.triggered.connect(run)
        if isinstance(place, QMenu):
            place.addAction(action)
        else:
            menu, end = self._section_ends[place]
            menu.insertAction(end, action)
        return action

    def submenu(self, place: str, title: str) -> QMenu:
        menu, end = self._section_ends[place]
        submenu = QMenu(title, menu)
        submenu.setToolTipsVisible(True)
        menu.insertMenu(end, submenu)
        return submenu
