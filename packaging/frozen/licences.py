"""Gathers the licence of everything in the frozen folder."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from frozen.trimming import is_system_library
from project import PACKAGING, ROOT

_NOTICE = re.compile(r"(?i)\.dist-info/(licenses/|licen[cs]e|copying|sboms/(?!.*tools).*\.spdx$)")
_QT_PACKAGES = ("pyside6", "shiboken6")


def gather(folder: Path, binaries: list[Path]) -> None:
    shutil.copytree(PACKAGING / "frozen" / "licences", folder, dirs_exist_ok=True)
    shutil.copy(ROOT / "LICENSE", folder / "HexJourney.txt")
    shutil.copy(ROOT / "CREDITS.md", folder / "CREDITS.txt")
    for path in (ROOT / "resources" / "fonts").glob("*.txt"):
        shutil.copy(path, folder)
    shutil.copy(ROOT / "resources" / "icons" / "LICENSE.txt", folder / "Lucide.txt")
    shutil.copy(_python_licence(), folder / f"Python-{sys.version.split()[0]}.txt")
    for package in {
        each.name: each for each in (*_needed_by("hexjourney"), distribution("pyinstaller"))
    }.values():
        (folder / f"{package.name}-{package.version}.txt").write_text(_notices(package), encoding="utf-8")
    for library in binaries:
        if is_system_library(str(library)):
            owner = _debian_package(library)
            shutil.copy(f"/usr/share/doc/{owner}/copyright", folder / f"{owner}.txt")


def _python_licence() -> Path:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return next(path for place in places for path in place.glob("LICENSE*.txt"))


def _needed_by(name: str) -> Iterator[Distribution]:
    for requirement in distribution(name).requires or ():
        if ";" not in requirement:
            needed = re.split(r"[^\w.-]", requirement)[0]
            yield distribution(needed)
            yield from _needed_by(needed)


def _notices(package: Distribution) -> str:
    """One file a package, as some wheels nest their licences deeper than Windows allows."""
    paths = [path for path in package.files or () if _NOTICE.search(path.as_posix())]
    texts = [f"== {path}\n\n{path.read_binary().decode(errors='replace')}" for path in paths]
    if package.name.lower().startswith(_QT_PACKAGES):
        texts.insert(0, "Used under the GNU LGPL, version 3. See CREDITS.txt, LGPL-3.0.txt and GPL-3.0.txt.")
    if not texts:
        sys.exit(f"No licence was found for {package.name}.")
    return "\n\n".join(texts)


def _debian_package(library: Path) -> str:
    owners = subprocess.check_output(["dpkg-query", "--search", f"*/{library.resolve().name}"], text=True)
    return owners.partition(":")[0]
