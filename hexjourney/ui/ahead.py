"""What is left out of the launch is made ready after it, a step at a time, so that its first use is quick."""

from collections.abc import Iterator
from importlib import import_module

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from hexjourney.ui.desk import Desk
from hexjourney.ui.panels.side_panel import PAGES

_BETWEEN_STEPS_MS = 50
# What a module needs comes before it, to keep each step short.
_MODULES = (
    *("render.export", "render.summary", "render.summary.itinerary", "ui.printing.summary_dialog"),
    *("ui.printing.map_dialog", "formats.importers", "ui.printing.export_dialog"),
    *("ui.editor.new_map", "ui.players.screen"),
)


def prepare_ahead(desk: Desk) -> None:
    steps, timer = _steps(desk), QTimer(desk, interval=_BETWEEN_STEPS_MS)

    def go_on() -> None:
        if not QApplication.mouseButtons() and next(steps, None) is None:
            timer.stop()

    timer.timeout.connect(go_on)
    timer.start()


def _steps(desk: Desk) -> Iterator[object]:
    yield from map(desk.panel.page, PAGES)
    yield from (import_module(f"hexjourney.{name}") for name in _MODULES)
