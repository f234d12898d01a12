"""Turns the project's wheel into a folder that runs without Python."""

import os
import venv
from collections.abc import Sequence
from pathlib import Path

from project import PACKAGING, ROOT, run

_HERE = PACKAGING / "frozen"


def installing() -> list[object]:
    """Python's arguments to install the app and the build's tools, at the versions that a release uses."""
    wanted = (ROOT, "pillow", "pyinstaller")
    return ["-m", "pip", "install", "-q", "--disable-pip-version-check", "-c", _HERE / "pins.txt", *wanted]


def native_python(work: Path) -> Path:
    venv.create(work / "python", with_pip=True, symlinks=os.name != "nt")
    python = work / "python" / ("Scripts" if os.name == "nt" else "bin") / "python"
    run(python, *installing())
    return python


def freeze(python: Sequence[object], work: Path, env: dict[str, str] | None = None) -> Path:
    """Returns the frozen folder. The icons and licences are left in `work`/hexjourney."""
    places = ("--workpath", work, "--distpath", work / "frozen")
    # -P keeps a checkout in the current folder from being frozen in place of the installed wheel.
    run(*python, "-P", "-m", "PyInstaller", "--log-level=WARN", *places, _HERE / "hexjourney.spec", env=env)
    return work / "frozen" / "HexJourney"
