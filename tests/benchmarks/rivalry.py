"""HexJourney and Tiled, each timed from outside in the same way."""

import subprocess
from contextlib import ExitStack
from functools import partial
from statistics import median
from time import sleep

import numpy as np
from PySide6.QtGui import QImageReader

from tests.benchmarks.bench import HEXJOURNEY
from tests.benchmarks.screen import peak_megabytes, running, timed_run
from tests.benchmarks.table import Cell, beside, row

TILED = ["tiled", "--new-instance"]
_REPEATS, _PNG_WIDTH = 5, 8_000
_ZOOMS = [
    f"{move}, {frame} frame"
    for move in ("Zoom out to the whole map", "Zoom a step further out")
    for frame in ("first", "sharp")
]
# A step out; the keys that go in close; the whole map.
_OUR_KEYS = "minus", ["equal"] * 10, "0"
_TILED_KEYS = "Control_L+minus", ["Control_L+0"], "Control_L+slash"
_ZOOM_FACTORS = {"300": 2, "1000": 10}


def zoom(bench):
    """From close up to the whole map, and then a step further out, to a scale that no cache holds."""
    for scale in bench.scales:
        ours, theirs = {}, {}
        for name in bench.maps:
            ours[name] = _zoomed(bench, scale, [*HEXJOURNEY, bench.campaign(name)], *_OUR_KEYS)
            theirs[name] = _zoomed(bench, scale, [*TILED, bench.tmx(name)], *_TILED_KEYS)
        for index, title in enumerate(_ZOOMS):
            cells = {n: beside(ours[n][index], theirs[n][index], _ZOOM_FACTORS.get(n)) for n in bench.maps}
            yield row(f"{title}, {scale}00%, ms", "2× at 300², 10× at 1000²", cells)
        cells = {name: beside(ours[name][-1], theirs[name][-1]) for name in bench.maps}
        yield row(f"Memory after zooming, {scale}00%, MB", "", cells)


def launch(bench):
    """The Tablelands is a first launch, and the others open a file."""
    for scale in bench.scales:
        shown, sharp = {}, {}
        for name in bench.maps:
            file = [] if name == "tablelands" else [bench.campaign(name, planned=False)]
            commands = [*HEXJOURNEY, *file], [*TILED, bench.tmx(name)]
            runs = np.array([[_launched(bench, scale, each) for each in commands] for _ in range(3)])
            to_shown, to_sharp = np.median(runs, axis=0).T
            shown[name] = Cell(beside(*to_shown).text, None if file else to_shown[0] <= 600)
            sharp[name] = beside(*to_sharp)
        yield row(f"Launch, map shown, {scale}00%, ms", "600 to the Tablelands", shown)
        yield row(f"Launch, map sharp, {scale}00%, ms", "", sharp)


def png(bench):
    times, memory, out = {}, {}, bench.folder / "out.png"
    for name in bench.maps:
        tmx = bench.tmx(name)
        rasterise = partial(_rasterised, bench, tmx, out)
        rasterise(0.01)
        scale = 0.01 * _PNG_WIDTH / QImageReader(str(out)).size().width()
        convert = partial(bench.command, "convert", tmx, out, "--width", _PNG_WIDTH)
        ours, theirs = min(convert() for _ in range(3)), min(rasterise(scale) for _ in range(3))
        times[name], memory[name] = beside(1000 * ours[0], 1000 * theirs[0], 2), beside(ours[1], theirs[1], 1)
    yield row("8,000 px PNG from a `.tmx`, ms", "2×", times)
    yield row("8,000 px PNG from a `.tmx`, MB", "less", memory)


def _rasterised(bench, tmx, out, scale):
    return timed_run(["tmxrasterizer", "--scale", str(scale), tmx, out], bench.environment())


def _start(stack, bench, scale, command):
    """The process, and the milliseconds until the map showed and until the screen settled."""
    environment, started = bench.environment(scale), []
    quietly = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    sleep(0.3)  # for the last window to go

    def start():
        started.append(stack.enter_context(running(command, environment, **quietly)))

    return started, [1000 * seconds for seconds in bench.screen(scale).watch(start, quiet=1)[1:]]


def _launched(bench, scale, command):
    with ExitStack() as stack:
        return _start(stack, bench, scale, command)[1]


def _zoomed(bench, scale, command, step, closer, whole):
    """Median milliseconds for each of _ZOOMS, and peak megabytes."""
    screen, times = bench.screen(scale), []
    with ExitStack() as stack:
        (process,), _ = _start(stack, bench, scale, command)
        for _ in range(_REPEATS):
            for keys in closer:
                screen.press(keys)
                sleep(1 / len(closer))
            sleep(0.3)
            fitted, further = (screen.watch(partial(screen.press, keys), quiet=0.4) for keys in (whole, step))
            times.append((*fitted[::2], *further[::2]))
        return *(1000 * median(each) for each in zip(*times, strict=True)), peak_megabytes(process.pid)
