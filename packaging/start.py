"""Set HexJourney up in .venv if need be, then open it. `--test` runs the tests; `--lint` the other checks.

Needs only Python 3.15 or later. Anything after the flags goes to the app or to pytest.
"""

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
# What Qt needs on Linux: each library, with its Debian and Fedora packages.
QT_LIBRARIES = {
    "libEGL.so.1": ("libegl1", "mesa-libEGL"),
    "libGL.so.1": ("libgl1", "mesa-libGL"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
}


def run(*command: object) -> None:
    if status := subprocess.call([str(part) for part in command], cwd=ROOT):
        sys.exit(status)


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_qt_libraries() -> None:
    missing = {library: packages for library, packages in QT_LIBRARIES.items() if not loads(library)}
    if not missing:
        return
    debian, fedora = (sorted(set(names)) for names in zip(*missing.values(), strict=True))
    if shutil.which("apt-get") and os.geteuid() == 0:
        run("apt-get", "update", "-qq")
        run("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-y", "-qq", *debian)
    elif shutil.which("apt-get"):
        sys.exit(
            f"Qt needs some libraries. Type this, then try again:\n  sudo apt-get install {' '.join(debian)}"
        )
    elif shutil.which("dnf"):
        sys.exit(
            f"Qt needs some libraries. Type this, then try again:\n  sudo dnf install {' '.join(fedora)}"
        )
    else:
        sys.exit(f"Install the packages that provide these libraries, then try again:\n  {' '.join(missing)}")


def is_for_this_python() -> bool:
    settings = ENVIRONMENT / "pyvenv.cfg"
    version = "version = {}.{}.".format(*sys.version_info)
    return settings.exists() and version in settings.read_text(encoding="utf-8")


def install(extra: str) -> None:
    """Skipped when pyproject.toml is as it was at the last install, so later starts need no network."""
    stamp = ENVIRONMENT / f"installed-{extra or 'app'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if is_for_this_python() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up. The first time takes a minute or two.", flush=True)
    if not (is_for_this_python() and shutil.which("pip", path=PROGRAMS)):
        try:
            venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (subprocess.CalledProcessError, SystemExit):
            sys.exit(
                "Python's venv is missing. Type this, then try again:\n  sudo apt-get install python3-venv"
            )
    target = f".[{extra}]" if extra else "."
    run(PROGRAMS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target)
    stamp.write_text(wanted)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 15):
        sys.exit("HexJourney needs Python 3.15 or later.")
    if sys.platform == "linux":
        install_qt_libraries()
    if arguments[:1] == ["--test"]:
        install("test")
        run(PROGRAMS / "python", "-m", "pytest", "-q", "-n", "auto", "--maxprocesses", "4", *arguments[1:])
    elif arguments == ["--lint"]:
        install("lint")
        run(PROGRAMS / "ruff", "check", ".")
        run(PROGRAMS / "ruff", "format", "--check", ".")
        run(PROGRAMS / "mypy", "--num-workers", "auto")
        run(PROGRAMS / "lint-imports")
    else:
        install("")
        sys.exit(subprocess.call([str(PROGRAMS / "hexjourney"), *arguments]))


if __name__ == "__main__":
    main(sys.argv[1:])
