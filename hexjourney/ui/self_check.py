"""`hexjourney --self-check`: tries the parts that depend on how and where the app is installed."""

import os
import platform
import random
import sys
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from tempfile import TemporaryDirectory

from PySide6.QtCore import QBuffer, QTimer, qVersion
from PySide6.QtGui import QColor, QFontInfo, QImage, QImageWriter
from PySide6.QtWidgets import QApplication

import hexjourney
from hexjourney.errors import UserError
from hexjourney.render import fonts
from hexjourney.render.images import decode_image
from hexjourney.routing.places import hex_named
from hexjourney.routing.route import Route
from hexjourney.ui.app import open_window
from hexjourney.ui.mishaps import account_of
from hexjourney.ui.printing.preview import Preview
from hexjourney.ui.window import Window

PATIENCE_SECONDS = 60
# A check yields whenever it has to wait for the window.
Waiting = Iterator[None]


def self_check(folder: Path | None) -> int:
    """With a `folder`, the report and pictures of the window are kept in it."""
    # In a home of its own, so that the GM's settings, last campaign and safety copies are not touched.
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["HEXJOURNEY_HOME"] = home
        folder = folder or Path(home)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            file = (folder / "self-check.txt").open("w", encoding="utf-8")
        except OSError as error:
            raise UserError(f"The report cannot be written in {folder}.") from error

        def report(line: str) -> None:
            print(line, flush=True)
            print(line, file=file, flush=True)

        with file:
            app = QApplication(sys.argv[:1])
            report(f"HexJourney {hexjourney.__version__} on {platform.platform()}")
            report(f"Qt {qVersion()} ({app.platformName()}), Python {platform.python_version()}")
            check = _SelfCheck(open_window(app, None), folder, report)
            app.exec()
            report("All is well." if check.passed else "Something is wrong. Please send us this report.")
    return 0 if check.passed else 1


class _SelfCheck:
    def __init__(self, window: Window, folder: Path, report: Callable[[str], None]) -> None:
        self.passed = False
        self._window, self._folder, self._report = window, folder, report
        self._steps = self._checks()
        sys.excepthook = lambda _kind, error, _trace: self._fail(error)
        self._timer = QTimer(window, interval=20)
        self._timer.timeout.connect(self._advance)
        self._timer.start()

    def _advance(self) -> None:
        try:
            next(self._steps)
        except StopIteration:
            self.passed = True
            self._stop()
        except Exception as error:
            self._fail(error)

    def _fail(self, error: BaseException) -> None:
        self.passed = False
        try:
            self._report(account_of(error))
        finally:
            self._stop()  # or the next tick would take the ended checks for a pass

    def _stop(self) -> None:
        self._timer.stop()
        self._window.session.undo_stack.setClean()
        self._window.close()
        QApplication.exit()

    def _checks(self) -> Waiting:
        for check, name in ((_parts, "Parts"), (_typefaces, "Typefaces"), (_pictures, "Pictures")):
            check()
            self._report(f"{name}: good")
        yield from self._forecast()
        self._report("Map, route and forecast: good")
        yield from self._print_preview()
        self._report("Journey and print preview: good")

    def _forecast(self) -> Waiting:
        window = self._window
        yield from _until(window.windowHandle().isExposed, "the window")
        ends = (hex_named(window.session.world, name) for name in ("Tyr", "Urik"))
        window.session.change("Plan Route", route=Route.through(*ends))
        yield from _until(lambda: window.planning.adviser.advice.ranked, "the forecast")
        window.grab().save(str(self._folder / "forecast.png"))

    def _print_preview(self) -> Waiting:
        window = self._window
        window.session.set_out(window.planning.planner.settled().setup)
        window.session.play("Play On", lambda journey: journey.play_on(random.Random(1).random))
        # Later, as a dialog would hold this check up until it was closed.
        QTimer.singleShot(0, lambda: window.summary_wanted.emit(window.session.story.journey))

        def drawn() -> list[Preview]:
            return [each for each in window.findChildren(Preview) if each.pages and each.isVisible()]

        yield from _until(drawn, "the print preview")
        dialog = drawn()[0].window()
        dialog.grab().save(str(self._folder / "print-preview.png"))
        dialog.close()
        yield


def _until(ready: Callable[[], object], what: str) -> Waiting:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not ready():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        yield


def _parts() -> None:
    """Much is imported on first use, so a missing library would otherwise show only then."""
    for module in walk_packages(hexjourney.__path__, "hexjourney."):
        if module.name != "hexjourney.__main__":
            import_module(module.name)


def _typefaces() -> None:
    for family in (fonts.INTERFACE, fonts.BOOK, fonts.CAPITALS):
        if QFontInfo(fonts.font(family, 14)).family() != family:
            raise RuntimeError(f"The typeface {family} is missing.")


def _pictures() -> None:
    red = QImage(16, 16, QImage.Format.Format_RGB32)
    red.fill(QColor("red"))
    for kind in (b"png", b"jpeg", b"webp"):
        buffer = QBuffer()
        if not QImageWriter(buffer, kind).write(red):
            raise RuntimeError(f"A {kind.decode()} picture cannot be written.")
        if decode_image(bytes(buffer.data().data())).pixelColor(8, 8).red() < 240:
            raise RuntimeError(f"A {kind.decode()} picture is read wrongly.")
    if QApplication.windowIcon().pixmap(32).isNull():
        raise RuntimeError("Icons cannot be drawn.")
