"""Has every widget take up a new palette: those on screen at once, and the rest between events."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from hexjourney.ui.jobs import Job
from hexjourney.work import Work, finish

_AFTER_THE_FRAME_MS = 10


def recolour(app: QApplication) -> None:
    # Not in slices with updates turned off: if a frame falls due meanwhile, Qt never paints the window again.
    hidden: list[QWidget] = []
    finish(_work_through([top for top in app.topLevelWidgets() if top.parent() is None], hidden))
    (app.findChild(Job) or Job(app)).start_after(_AFTER_THE_FRAME_MS, _work_through(hidden))


def _work_through(widgets: list[QWidget], hidden: list[QWidget] | None = None) -> Work[None]:
    """And all that is in them. Given `hidden`, it puts aside there what is not on screen."""
    while widgets:
        if not isValid(widget := widgets.pop()):
            continue
        if hidden is not None and not widget.isVisible():
            hidden.append(widget)
            continue
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.setPalette(QPalette())
            widget.style().polish(widget)
            QWidget.update(widget)
        # A level at a time, as PySide would otherwise keep all that it finds for as long as the window.
        widgets += widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        yield
