"""A virtual screen whose pixels can be watched, and programs run on it. Any program is timed alike."""

import ctypes
import os
import re
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import perf_counter, sleep

import numpy as np

WIDTH, HEIGHT = 1920, 1080
_PATIENCE = 120  # seconds
_ALIKE = 10  # levels in 255, on average. A blurred map is within it, and a window with no map is not.
_FULL_SCREEN = """<openbox_config xmlns="http://openbox.org/3.4/rc"><applications>
<application class="*" type="normal"><maximized>yes</maximized><decor>no</decor></application>
</applications></openbox_config>"""


@contextmanager
def running(command, environment=None, **options):
    process = subprocess.Popen(command, env=environment, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


def peak_megabytes(pid):
    """The most that has been resident at once, or 0 once the process has gone."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def timed_run(command, environment):
    """Seconds and peak megabytes."""
    start, peak = perf_counter(), 0
    with running(command, environment, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, peak_megabytes(process.pid))
            sleep(0.004)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return perf_counter() - start, peak


@contextmanager
def virtual_screen(folder, scale):
    """At a scale of 2, it has four times the pixels."""
    folder.mkdir()
    (folder / "openbox.xml").write_text(_FULL_SCREEN)
    size = f"{WIDTH * scale}x{HEIGHT * scale}x24"
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-nocursor",
        "-fbdir",
        folder,
        "-screen",
        "0",
        size,
    ]
    with ExitStack() as stack:
        server = stack.enter_context(running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        screen = Screen(f":{int(server.stdout.readline())}", folder, scale)
        manager = ["openbox", "--sm-disable", "--config-file", folder / "openbox.xml"]
        stack.enter_context(running(manager, os.environ | screen.variables, stderr=subprocess.DEVNULL))
        sleep(0.5)
        yield screen


class Screen:
    def __init__(self, display, folder, scale):
        self.scale = scale
        self.variables = {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "QT_SCALE_FACTOR": str(scale)}
        memory = np.memmap(folder / "Xvfb_screen0", mode="r")
        pixels = np.asarray(memory[-4 * WIDTH * HEIGHT * scale**2 :]).view(np.uint32)
        self._sample = pixels.reshape(HEIGHT * scale, -1)[:: 15 * scale, :: 15 * scale]
        self._x, self._test = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._x.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._x.XOpenDisplay(display.encode()))

    def press(self, keys):
        """Such as "Control_L+slash"."""
        symbols = (self._x.XStringToKeysym(key.encode()) for key in keys.split("+"))
        codes = [self._x.XKeysymToKeycode(self._display, ctypes.c_ulong(each)) & 0xFF for each in symbols]
        for down, order in ((1, codes), (0, codes[::-1])):
            for code in order:
                self._test.XTestFakeKeyEvent(self._display, code, down, ctypes.c_ulong(0))
        self._x.XFlush(self._display)

    def watch(self, act, quiet):
        """Seconds from `act` until the middle of the screen changes, until the screen is much as it will
        end, and until the last change anywhere. It must then stay still for `quiet` seconds.
        """
        shown, start = self._sample.copy(), perf_counter()
        rows, columns = shown.shape
        middle = np.s_[rows // 3 : -rows // 3, columns // 3 : -columns // 3]
        first, last, frames = None, None, []
        act()
        while first is None or perf_counter() < start + last + quiet:
            sleep(0.0005)
            now = self._sample.copy()
            if (changed := now != shown).any():
                shown, last = now, perf_counter() - start
                frames.append((last, now.view(np.uint8)))
                first = first or (last if changed[middle].any() else None)
            if perf_counter() > start + _PATIENCE:
                raise TimeoutError("The screen did not change, or did not settle.")
        end = frames[-1][1].astype(int)
        return first, next(at for at, frame in frames if np.abs(frame - end).mean() < _ALIKE), last
