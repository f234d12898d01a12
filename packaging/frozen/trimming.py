"""What PyInstaller gathers that the app does not use."""

import re
import sys
from pathlib import PurePath

Entry = tuple[str, str, str]  # where it goes, where it comes from, and its kind

UNUSED_MODULES = [
    *("PIL", "PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtOpenGL"),
    *("pkg_resources", "setuptools"),
    *("curses", "pydoc_data", "readline", "sqlite3", "ssl", "_ssl", "tkinter"),
]
_USED_PLUGINS = re.compile(
    r"""iconengines/ | printsupport/ | styles/ | platformthemes/
    | imageformats/(lib)?q(gif|ico|jpeg|svg|tiff|webp)\.
    | platforms/(lib)?q(cocoa|offscreen|wayland|windows|xcb)\.
    | platforminputcontexts/lib(compose|ibus)
    | wayland-decoration-client/ | wayland-shell-integration/libxdg-shell""",
    re.VERBOSE,
)
_UNUSED_FILES = re.compile(
    r"""/translations/ | opengl32sw\.dll
    | Qt6?(EglF[Ss]|Network|Pdf|Qml|Quick|VirtualKeyboard|WlShell)
    # Windows 10 has these itself.
    | api-ms-win- | ucrtbase\.dll""",
    re.VERBOSE,
)
# Of the building machine's libraries, only Python's own and the small ones that many desktops lack are taken.
# The rest must be the GM's own, to match their fonts, theme and graphics drivers.
_CARRIED_LIBRARIES = re.compile(
    r"libpython3|lib(bz2|crypto|ffi|xcb-(cursor|icccm|image|keysyms|render-util|util))\."
)
_SYSTEM_LIBRARY = re.compile(r"(/usr)?/lib(64)?/([\w-]+-linux-gnu/)?lib[^/]+$")


def trimmed(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if _is_used(*entry)]


def is_system_library(source: str) -> bool:
    return sys.platform == "linux" and bool(_SYSTEM_LIBRARY.match(source))


def _is_used(destination: str, source: str, _kind: str) -> bool:
    place = PurePath(destination).as_posix()
    if place.startswith("hexjourney/"):
        return True
    if place.startswith("PySide6/") and "/plugins/" in place:
        return bool(_USED_PLUGINS.match(place.partition("/plugins/")[2]))
    if is_system_library(source):
        return bool(_CARRIED_LIBRARIES.match(place))
    return not _UNUSED_FILES.search(place)
