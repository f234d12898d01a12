"""The window's look, in light and dark."""

from string import Template

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from hexjourney.bundled import bundled
from hexjourney.render.fonts import INTERFACE, font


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
    tint="#553a28",
    good="#93c583",
    bad="#f08d80",
    caution="#4f401e",
)
APPEARANCES = {"system": "Match the System", "light": "Light", "dark": "Dark"}


def colours() -> Colours:
    """For widgets that paint themselves: ask at each paint, as the theme can change."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def apply_theme(app: QApplication, appearance: str) -> None:
    system_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if appearance == "dark" or (appearance != "light" and system_dark) else LIGHT
    icons = bundled("resources", "icons").as_posix()
    sheet = Template(bundled("resources", "theme.qss").read_text(encoding="utf-8")).substitute(
        asdict(chosen), icons=icons, tick="dark" if chosen is DARK else "light"
    )
    if app.styleSheet() == sheet:
        return
    if not app.styleSheet():
        app.setStyle("Fusion")
        app.setFont(font(INTERFACE, 13))
        # Windows and macOS give these a font of their own, unless each is named.
        for kind in ("QMenuBar", "QMenu", "QMessageBox", "QStatusBar", "QAbstractItemView", "QTipLabel"):
            app.setFont(font(INTERFACE, 13), kind)  # type: ignore[arg-type]  # the stub asks for bytes
    app.setStyleSheet("")  # Qt restyles four times as fast from none as from another
    app.setPalette(_palette(chosen))
    app.setStyleSheet(sheet)


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.surface), QColor(chosen.window))
    inks = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for colour, roles in (
        (chosen.text, inks),
        (chosen.surface, (role.Base, role.ToolTipBase)),
        (chosen.window, (role.AlternateBase,)),
        (chosen.accent, (role.Highlight, role.Link, role.Accent)),
        (chosen.on_accent, (role.HighlightedText,)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.line, (role.Mid,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (*inks, role.HighlightedText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.faint))
    return palette
