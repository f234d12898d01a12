"""Freezes the app for Windows on Linux, with conda-forge's Windows Python under Wine."""

import json
import shutil
import sys
from pathlib import Path

from frozen.freezing import freeze, installing
from project import ROOT, require, run

_PYTHON = (ROOT / ".python-version").read_text(encoding="utf-8").strip()
# The libraries that Python brings into the frozen folder. Other builds list them in Python's own licence.
_PYTHON_LIBRARIES = (
    "bzip2",
    "libexpat",
    "libffi",
    "liblzma",
    "libmpdec",
    "libzlib",
    "openssl",
    "vc14_runtime",
    "zstd",
)
# Under some Wines, Python will not start if one of its standard streams is a file.
_WINE = ("bash", "-o", "pipefail", "-c", ': | wine "$@" 2>&1 | cat', "wine")


def frozen(work: Path) -> Path:
    require("micromamba", "wine", "wineserver")
    home = work / "python"
    wanted = ("--platform", "win-64", "--override-channels", "-c", "conda-forge", f"python={_PYTHON}")
    run("micromamba", "create", "-q", "-y", "-p", home, *wanted, env={"CONDA_OVERRIDE_WIN": "10"})
    # Made for Linux's layout, it would hide Lib from Wine.
    shutil.rmtree(home / "lib", ignore_errors=True)
    target = ("--platform=win_amd64", f"--python-version={_PYTHON}", "--only-binary=:all:", "--no-compile")
    # pip reads PyInstaller's requirements as if for Linux, and so misses these two.
    only_on_windows = ("pefile", "pywin32-ctypes")
    run(sys.executable, *installing(), *only_on_windows, *target, "--target", home / "Lib/site-packages")
    env = {
        "WINEPREFIX": str(work / "wine"),
        "WINEDEBUG": "-all",
        # Wine's own C library lacks functions that numpy needs. The empty entries skip Mono and Gecko.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
        "WINEPATH": f"Z:{home};Z:{home / 'Library/bin'}".replace("/", "\\"),
    }
    folder = freeze([*_WINE, home / "python.exe"], work, env)
    run("wineserver", "--wait", env=env)
    _copy_licences(home, folder / "licences")
    return folder


def _copy_licences(home: Path, folder: Path) -> None:
    for record in (home / "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        if package["name"] in _PYTHON_LIBRARIES:
            shutil.copytree(Path(package["extracted_package_dir"], "info/licenses"), folder / package["name"])
