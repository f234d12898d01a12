from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from hexjourney.grid.hexes import Hex
from hexjourney.grid.loops import outline
from hexjourney.ui.theme import DARK, LIGHT
from hexjourney.world.features import Note, Place, Region
from tests.builders import plain_world
from tests.ui.driving import LEFT, NO_KEYS, hover_hex, named


def test_keys_zoom_and_the_minimap_shows_only_when_it_helps(open_window):
    window = open_window(plain_world(100, 80))
    canvas, minimap = window.canvas, window.view_menu.minimap
    whole = canvas.view
    assert not minimap.isVisible()
    for _ in range(5):
        QTest.keyClick(canvas, Qt.Key.Key_Plus)
    QTest.mouseClick(
        named(window, "Minimap"), LEFT, NO_KEYS, QPoint(minimap.width() // 4, minimap.height() // 2)
    )
    left, top, right, bottom = canvas.world.grid.bounds()
    x, y = canvas.view.to_map(canvas.view.rect.center())
    assert abs(x - (left + (right - left) / 4)) < 2
    assert abs(y - (top + bottom) / 2) < 2
    window.commands["show.minimap"].trigger()
    assert not minimap.isVisible()
    QTest.keyClick(canvas, Qt.Key.Key_0)
    assert canvas.view == whole


def test_layers_are_kept_for_the_next_window(open_window):
    first = open_window()
    first.commands["show.grid"].trigger()
    first.commands["show.grades"].trigger()
    for window in (first, open_window()):
        assert (window.canvas.map_style.hidden, window.canvas.map_style.grades) == ({"grid"}, True)


def test_the_status_bar_names_the_hex_under_the_pointer(open_window, qtbot):
    at = Hex(3, 4)
    world = plain_world(places=[Place("<b>Tyr</b>", at, "city", water=True)])
    region = Region("Ivory Plain", outline(world.grid, world.grid.cells([at], 1)))
    world.details = replace(world.details, regions=(region,), notes=(Note(at, "Ambush\nat dusk"),))
    window = open_window(world)
    hover_hex(window, at)
    qtbot.waitUntil(lambda: bool(window.view_menu.status.text()))
    assert window.view_menu.status.text().split("  ·  ") == [
        "Hex 06.05",
        "Salt flats, Moderate",
        "<b>Tyr</b> (city, water)",
        "Ivory Plain",
        "Note: Ambush at dusk",
    ]
    hover_hex(window, Hex(5, 4))
    qtbot.waitUntil(lambda: window.view_menu.status.text() == "Hex 08.05  ·  Salt flats, Moderate")


def test_the_surround_follows_the_theme(window):
    for name, theme in (("dark", DARK), ("light", LIGHT)):
        window.commands[f"appearance.{name}"].trigger()
        assert window.canvas.grab().toImage().pixelColor(2, 2).name() == theme.sunken
