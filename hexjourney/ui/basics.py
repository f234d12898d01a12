"""Undo, turning pages and choosing light or dark."""

from functools import partial

from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication

from hexjourney.ui.desk import Desk
from hexjourney.ui.panels.side_panel import PAGES
from hexjourney.ui.theme import APPEARANCES, apply_theme
from hexjourney.ui.widgets import caption


def install_basics(desk: Desk) -> None:
    _add_undo(desk)
    for number, (name, title) in enumerate(PAGES.items(), 1):
        show = partial(desk.panel.show_page, name)
        desk.commands.add(
            f"page.{name}", "View/pages", title, f"Turn to the {title} page", show, f"Ctrl+{number}"
        )
    _add_appearance(desk)


def _add_undo(desk: Desk) -> None:
    stack, keys = desk.session.undo_stack, QKeySequence.StandardKey
    # The standard keys for Undo include Alt+Backspace on Windows, and that fills a selection.
    undo = desk.commands.add("undo", "Edit/undo", "Undo", "Take back the last change", stack.undo, "Ctrl+Z")
    redo = desk.commands.add("redo", "Edit/undo", "Redo", "Make it again", stack.redo, keys.Redo, "Ctrl+Y")
    stack.canUndoChanged.connect(undo.setEnabled)
    stack.canRedoChanged.connect(redo.setEnabled)
    stack.undoTextChanged.connect(lambda text: undo.setText(caption(f"Undo {text}".strip())))
    stack.redoTextChanged.connect(lambda text: redo.setText(caption(f"Redo {text}".strip())))
    undo.setEnabled(False)
    redo.setEnabled(False)


def _add_appearance(desk: Desk) -> None:
    def choose(appearance: str) -> None:
        desk.settings.set("appearance", appearance)
        if isinstance(app := QApplication.instance(), QApplication):
            apply_theme(app, appearance)

    menu, group = desk.commands.submenu("View/appearance", "Appearance"), QActionGroup(desk)
    current = desk.settings.get("appearance", "system")
    for name, title in APPEARANCES.items():
        tip = "Choose the window's colours"
        action = desk.commands.add(
            f"appearance.{name}", menu, title, tip, partial(choose, name), checked=name == current
        )
        group.addAction(action)
