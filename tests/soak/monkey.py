"""The process that random_actions starts: the real window, worked at random. It reports in lines of JSON."""

import ctypes
import faulthandler
import gc
import json
import random
import sys
import threading
import time
import traceback
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QThread, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressBar

from hexjourney.formats.campaign_file import load, save
from hexjourney.formats.opening import FIRST_MAP, open_bundled
from hexjourney.ui.app import open_window
from hexjourney.ui.worker import waiting
from tests.soak.hands import within
from tests.soak.outside import shut_in
from tests.soak.whims import Whims

CHECK_EVERY = 100
HANG_SECONDS = 120
# Qt only warns of these, but each is a mistake in the program.
GRAVE = ("QPainter", "QObject", "QBackingStore", "QPaintDevice", "QThread", "QLayout", "QWidget::", "QUndo")


def report(kind, value):
    print(json.dumps([kind, value]), flush=True)


class Monkey:
    def __init__(self, window, folder, seed, count, measure_every):
        self._window, self._session, self._folder = window, window.session, folder
        self._rng = random.Random(seed)
        self._whims = Whims(window, self._rng)
        self._script = self._run(count, measure_every)
        self._levels = []  # of the event loops in which a step is under way
        self._timer = QTimer(singleShot=True, timeout=self._step)
        self._note_start()
        self._session.opened.connect(self._note_start)
        self._session.story_changed.connect(self._note_journey)
        for action in window.findChildren(QAction, options=Qt.FindChildOption.FindDirectChildrenOnly):
            report("offered", action.text())
            action.triggered.connect(partial(self._note_command, action.text()))
        # Quit would end the run.
        window.close_guards.insert(0, lambda: False)
        random.seed(seed)
        window.playing.moves.random.seed(seed)
        self._timer.start()

    def _step(self):
        # Set going first, as this step may open a dialog that the next must answer.
        self._timer.start()
        # QTest runs timers too, and only a loop of the window's own should let the next step in.
        level = QThread.currentThread().loopLevel()
        if level in self._levels:
            return
        if waiting():
            time.sleep(0.002)
            return
        try:
            step = next(self._script)
        except Exception:
            self._timer.stop()
            QApplication.exit(1)
            raise
        self._levels.append(level)
        try:
            step()
        finally:
            self._levels.pop()

    def _run(self, count, measure_every):
        for number in range(1, count + 1):
            faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
            yield from self._act()
            if number % CHECK_EVERY == 0 or number % measure_every == 0 or number == count:
                yield from self._clear_the_desk()
                yield self._check
            if number % measure_every == 0:
                yield from self._measure(number)
        yield from self._clear_the_desk()
        yield self._finish

    def _act(self):
        dialog = QApplication.activeModalWidget()
        if dialog:
            report("dialog", type(dialog).__name__)
        if dialog and dialog.findChild(QProgressBar):
            yield from _pause(self._rng.choice((0, 2, 2)), lambda: QApplication.activeModalWidget() is dialog)
        if not QApplication.activePopupWidget():
            yield (QApplication.activeModalWidget() or self._window).activateWindow
        if self._rng.random() < 0.02:
            yield from _pause(0.3)  # for what the window does once the GM's hand is still
        dialog, whim = QApplication.activeModalWidget(), self._whims.next()
        report("action", next(whim))
        for step in whim:
            yield step
            if QApplication.activeModalWidget() is not dialog:
                break
        for button in QApplication.mouseButtons():
            yield partial(QTest.mouseRelease, self._window.windowHandle(), button)

    def _clear_the_desk(self):
        yield from _pause(0)
        while top := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            yield top.close
        yield self._window.activateWindow
        yield self._window.canvas.setFocus
        if QApplication.activeModalWidget():
            yield from self._clear_the_desk()

    def _check(self):
        stack, path = self._session.undo_stack, self._folder / "check.hexjourney"
        now, index = self._state(), stack.index()
        save(self._session.campaign, path)
        again = load(path)
        assert again.world == now[0], "the map changed in being saved and opened"
        assert again.story == now[1], "the story changed in being saved and opened"
        if stack.count() < stack.undoLimit():
            stack.setIndex(0)
            undone = self._state()
            stack.setIndex(index)
            assert undone == self._start, "undoing everything did not give the start back"
            assert self._state() == now, "redoing everything did not give the end back"
        report("checked", index)

    def _measure(self, number):
        """Always on the first map, newly opened, so the undo stack is empty and the figures compare."""
        window = self._window
        for top in QApplication.topLevelWidgets():
            if top is not window and top.isVisible():
                yield top.close
        yield window.session.undo_stack.setClean
        yield partial(window.documents.start, open_bundled(FIRST_MAP), "Fresh")
        yield partial(window.resize, 1340, 700)
        for page in ("party", "journey", "chronicle", "route"):
            yield partial(window.panel.show_page, page)
        yield from _pause(0.1)
        yield window.documents.background.drain
        gc.collect()
        loose = [top for top in QApplication.topLevelWidgets() if top.parent() is None]
        objects = sum(1 + len(within(top, QObject)) for top in loose)
        figures = {"QObjects": objects, "Python objects": len(gc.get_objects()) + gc.get_freeze_count()}
        report("measured", [number, figures | _resident()])

    def _finish(self):
        self._timer.stop()
        self._window.close_guards.pop(0)
        self._session.undo_stack.setClean()
        report("finished", self._window.close())
        QApplication.exit()

    def _state(self):
        return self._session.world.copy(), self._session.story

    def _note_start(self):
        self._start = self._state()

    def _note_command(self, name, *_):
        report("command", name)

    def _note_journey(self, before):
        journey = self._session.story.journey
        if journey and journey.finished and before.journey and not before.journey.finished:
            report("arrived", journey.setup.system)


def _pause(seconds, still=lambda: True):
    end = time.monotonic() + seconds
    yield lambda: None
    while time.monotonic() < end and still():
        yield partial(time.sleep, 0.002)


def _resident():
    if sys.platform != "linux":
        return {}
    # Memory that is free, but that the allocator has kept, is no leak.
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
    kilobytes = Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0]
    return {"resident MB": round(int(kilobytes) / 1024)}


def _hear_error(kind, error, trace):
    report("fault", "".join(traceback.format_exception(kind, error, trace)))


def _hear_qt(kind, context, text):
    if kind in (QtMsgType.QtCriticalMsg, QtMsgType.QtFatalMsg) or text.startswith(GRAVE):
        report("fault", "".join(traceback.format_stack(limit=5)[:-1]) + text)


def main():
    folder, numbers = Path(sys.argv[1]), [int(word) for word in sys.argv[2:]]
    app = QApplication([])
    window = open_window(app, None)
    faulthandler.enable()
    sys.excepthook = _hear_error
    threading.excepthook = lambda info: _hear_error(info.exc_type, info.exc_value, info.exc_traceback)
    sys.unraisablehook = threading.excepthook
    qInstallMessageHandler(_hear_qt)
    app.processEvents()
    shut_in(folder / "files", random.Random(numbers[0]), window.canvas.grab())
    monkey = Monkey(window, folder, *numbers)
    status = app.exec()
    del monkey
    raise SystemExit(status)
