"""A per-user installer, built on Windows or under Wine."""

import os
import shutil
import sys
from pathlib import Path, PureWindowsPath

from frozen.freezing import freeze, native_python
from project import COMMAND, DIST, PACKAGING, VERSION, WINDOWED, require, run
from windows import wine


def build(work: Path) -> list[Path]:
    require("makensis")
    native = sys.platform == "win32"
    folder = freeze([native_python(work)], work) if native else wine.frozen(work)
    shutil.copytree(work / "hexjourney" / "licences", folder / "licences", dirs_exist_ok=True)
    (work / "removals.nsh").write_text(removals(folder), encoding="utf-8")
    installer = DIST / f"HexJourney-{VERSION}-windows.exe"
    settings = {
        "VERSION": VERSION,
        "FOLDER": folder,
        "REMOVALS": work / "removals.nsh",
        "ICON": work / "hexjourney" / "icons" / "hexjourney.ico",
        "BANNER": work / "hexjourney" / "icons" / "banner.bmp",
        "INSTALLER": installer,
    }
    if signer := os.environ.get("WINDOWS_SIGNER"):
        settings["SIGNER"] = signer
        for program in (COMMAND, WINDOWED):
            run(signer, folder / f"{program}.exe")
    defines = (f"-D{name}={value}" for name, value in settings.items())
    run("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, PACKAGING / "windows" / "installer.nsi")
    return [installer]


def removals(folder: Path) -> str:
    """NSIS commands that remove these files by name, and their folders only if nothing else is in them."""
    lines = []
    for path in sorted(folder.rglob("*"), reverse=True):
        name = str(PureWindowsPath(path.relative_to(folder))).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)
