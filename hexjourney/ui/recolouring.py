"""Has every widget take up a new palette between events: first those on screen, and all in one frame."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from hexjourney.ui.jobs import Job
from hexjourney.work import Work


def recolour(app: QApplication) -> None:
    (app.findChild(Job) or Job(app)).start(_recolouring(app))


def _recolouring(app: QApplication) -> Work[None]:
    tops, hidden = [top for top in app.topLevelWidgets() if top.parent() is None], list[QWidget]()
    shown = [top for top in tops if top.isVisible()]
    for top in shown:
        top.setUpdatesEnabled(False)
    try:
        yield from _work_through(tops, hidden)
    finally:
        for top in filter(isValid, shown):
            top.setUpdatesEnabled(True)
    yield from _work_through(hidden)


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
