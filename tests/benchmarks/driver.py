"""The real window in this process, driven by mouse and key events at 60 a second, with stopwatches."""

from contextlib import contextmanager
from time import perf_counter

from PySide6.QtCore import QEvent, QEventLoop, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexjourney.ui.app import open_window

_FRAME_SECONDS, _PATIENCE = 1 / 60, 60
_VISIT_MS = 1_200
_LEFT, _NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Driver(QObject):
    def __init__(self, path, clock):
        """`clock` times frames and stalls."""
        self.app = QApplication([])
        super().__init__()
        self.clock, self.figures, self.paints = clock, {}, []
        self.window = open_window(self.app, path)
        self.canvas, self.session = self.window.canvas, self.window.session
        self.adviser = self.window.planning.adviser
        self._beat, self._gap = clock(), 0
        self._heart = QTimer(self, interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._heart.timeout.connect(self._note_beat)
        self._heart.start()
        self.window.installEventFilter(self)
        self.until(lambda: self.window.isActiveWindow() and self.window.documents.path == path)
        self.rest(0.8)
        self.settle()

    def eventFilter(self, watched, event):
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        start = self.clock()
        watched.event(event)
        self.paints.append((start, self.clock()))
        return True

    def until(self, done):
        deadline = perf_counter() + _PATIENCE
        while not done():
            self.app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            if perf_counter() > deadline:
                raise TimeoutError("The window never got there.")

    def rest(self, seconds):
        end = perf_counter() + seconds
        self.until(lambda: perf_counter() >= end)

    def settle(self):
        planner = self.window.planning.planner
        self.until(lambda: self.canvas.sharp and not (self.adviser.working or planner._job.running))
        self.rest(0.1)

    def timed(self, name, act, done=lambda: True):
        """Notes the milliseconds until the act is done and the map is sharp, and the longest stall."""
        with self.watching(name):
            start = perf_counter()
            act()
            self.until(lambda: done() and self.canvas.sharp)
            self.app.sendPostedEvents()
            self.figures[name] = 1000 * (perf_counter() - start)
            self.rest(0.7)  # long enough for the autosave that follows

    def visit(self, command):
        """Notes the longest stall in turning to a page or opening a dialog, which is then closed."""

        def leave():
            self.figures[f"stall: {command}"] = 1000 * self._gap
            for top in self.app.topLevelWidgets():
                if top is not self.window and top.isVisible():
                    top.close()

        self._beat, self._gap = self.clock(), 0
        QTimer.singleShot(_VISIT_MS, leave)
        self.window.commands[command].trigger()
        self.until(lambda: f"stall: {command}" in self.figures)
        self.settle()

    def frames(self, name, acts):
        """Notes the 95th percentile of handling an event, painting, and handing the pixels to the screen."""
        times = []
        with self.watching(name):
            for act in acts:
                tick, start, painted = perf_counter(), self.clock(), len(self.paints)
                act()
                self.app.sendPostedEvents()
                if len(self.paints) > painted:
                    times.append(self.paints[painted][1] - start)
                self.app.processEvents()
                self.rest(tick + _FRAME_SECONDS - perf_counter())
        self.note_frames(name, times)

    def note_frames(self, name, times):
        if len(times) < 10:
            raise RuntimeError(f"{name} drew only {len(times)} frames.")
        self.figures[name] = 1000 * sorted(times)[int(0.95 * len(times))]

    @contextmanager
    def watching(self, name):
        self._beat, self._gap = self.clock(), 0
        yield
        self._note_beat()
        self.figures[f"stall: {name}"] = 1000 * self._gap

    def key(self, keys):
        QTest.keySequence(self.window.windowHandle(), QKeySequence(keys))

    def move(self, pixel):
        QTest.mouseMove(*self._aim(pixel))

    def press(self, pixel):
        self._button(QTest.mousePress, pixel)

    def release(self, pixel):
        self._button(QTest.mouseRelease, pixel)

    def click(self, pixel):
        self._button(QTest.mouseClick, pixel)

    def wheel(self, pixel, notches):
        handle, point = self._aim(pixel)
        QTest.wheelEvent(handle, QPointF(point), QPointF(0, 120 * notches).toPoint())

    def _button(self, send, pixel):
        handle, point = self._aim(pixel)
        send(handle, _LEFT, _NO_KEYS, point)

    def _aim(self, pixel):
        return self.window.windowHandle(), self.canvas.viewport().mapTo(self.window, pixel.toPoint())

    def _note_beat(self):
        now = self.clock()
        self._beat, self._gap = now, max(self._gap, now - self._beat)
