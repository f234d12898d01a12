"""The window's look, in light and dark."""

from functools import partial
from string import Template

from msgspec import Struct
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from hexjourney.bundled import bundled
from hexjourney.render.fonts import INTERFACE, font
from hexjourney.ui.recolouring import recolour


class Colours(Struct, frozen=True):
    window: str
    surface: str  # fields and cards
    sunken: str  # hovered rows, tracks and wells
    line: str
    text: str
    muted: str
    faint: str  # disabled
    accent: str
    accent_hover: str
    on_accent: str
    ticked: str  # behind a tick, which is pale in either theme
    tint: str  # behind what is chosen
    good: str
    bad: str
    caution: str  # behind a warning


LIGHT = Colours(
    window="#f4eee2",
    surface="#fffcf5",
    sunken="#e9e0ce",
    line="#d6c9b1",
    text="#2e241b",
    muted="#6d5e4c",
    faint="#aa9d89",
    accent="#a8431f",
    accent_hover="#8f3717",
    on_accent="#fffaf2",
    ticked="#a8431f",
    tint="#f0d9c4",
    good="#3b6b35",
    bad="#a82a22",
    caution="#f8e5b5",
)
DARK = Colours(
    window="#241f1b",
    surface="#302924",
    sunken="#3b332c",
    line="#4c4238",
    text="#efe5d5",
    muted="#b3a48f",
    faint="#72665a",
    accent="#e58a52",
    accent_hover="#f09f6c",
    on_accent="#24150b",
    ticked="#c2622f",
    tint="#553a28",
    good="#93c583",
    bad="#f08d80",
    caution="#4f401e",
)
APPEARANCES = {"system": "Match the System", "light": "Light", "dark": "Dark"}
_SWEEP_MS = 20_000
_ROLE = QPalette.ColorRole
# The style sheet names these roles and not the colours, as Qt takes a tenth of a second to change sheets.
_ROLES = {
    "window": (_ROLE.Window, "window"),
    "surface": (_ROLE.Base, "base"),
    "sunken": (_ROLE.Midlight, "midlight"),
    "line": (_ROLE.Mid, "mid"),
    "text": (_ROLE.Text, "text"),
    "muted": (_ROLE.PlaceholderText, "placeholder-text"),
    "faint": (_ROLE.Dark, "dark"),
    "accent": (_ROLE.Highlight, "highlight"),
    "accent_hover": (_ROLE.LinkVisited, "link-visited"),
    "on_accent": (_ROLE.HighlightedText, "highlighted-text"),
    "ticked": (_ROLE.Accent, "accent"),
    "tint": (_ROLE.AlternateBase, "alternate-base"),
    "bad": (_ROLE.BrightText, "bright-text"),
    "caution": (_ROLE.Shadow, "shadow"),
}


def colours() -> Colours:
    """For widgets that paint themselves: ask at each paint, as the theme can change."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def apply_theme(app: QApplication, appearance: str) -> None:
    system_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if appearance == "dark" or (appearance != "light" and system_dark) else LIGHT
    if not app.styleSheet():
        _dress(app, chosen)
    elif chosen is not colours():
        app.setPalette(_palette(chosen))
        recolour(app)


def _dress(app: QApplication, chosen: Colours) -> None:
    app.setStyle("Fusion")
    app.setFont(font(INTERFACE, 13))
    # Windows and macOS give these a font of their own, unless each is named.
    for kind in ("QMenuBar", "QMenu", "QMessageBox", "QStatusBar", "QAbstractItemView", "QTipLabel"):
        app.setFont(font(INTERFACE, 13), kind)  # type: ignore[arg-type]  # the stub asks for bytes
    app.setPalette(_palette(chosen))
    sheet = Template(bundled("resources", "theme.qss").read_text(encoding="utf-8"))
    roles = {colour: f"palette({name})" for colour, (_, name) in _ROLES.items()}
    app.setStyleSheet(sheet.substitute(roles, icons=bundled("resources", "icons").as_posix()))
    sweeper = QTimer(app, interval=_SWEEP_MS)
    sweeper.timeout.connect(partial(sweep_styles, app))
    sweeper.start()


def sweep_styles(app: QApplication) -> None:
    """Qt never frees the style that it worked out for the inner parts of a list, once the list has gone."""
    app.style().unpolish(app)
    app.style().polish(app)


def _palette(chosen: Colours) -> QPalette:
    palette = QPalette(QColor(chosen.surface), QColor(chosen.window))
    inks = (_ROLE.WindowText, _ROLE.Text, _ROLE.ButtonText, _ROLE.ToolTipText)
    for name, (role, _) in _ROLES.items():
        palette.setColor(role, QColor(getattr(chosen, name)))
    palette.setColor(_ROLE.ToolTipBase, QColor(chosen.surface))
    palette.setColor(_ROLE.Link, QColor(chosen.accent))
    for role in inks:
        palette.setColor(role, QColor(chosen.text))
    for role in (*inks, _ROLE.HighlightedText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(chosen.faint))
    return palette
