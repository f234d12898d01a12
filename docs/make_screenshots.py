"""Makes the pictures of the guide and the README from the real window.

Run as `python docs/make_screenshots.py`. It needs no display.
"""

import os
import random
import tempfile

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from hexjourney.bundled import bundled
from hexjourney.formats.opening import open_bundled
from hexjourney.routing.places import hex_named
from hexjourney.routing.route import Route
from hexjourney.ui.app import open_window
from hexjourney.ui.players.screen import PlayersScreen
from hexjourney.ui.route.choices import with_system
from hexjourney.world.edits import Paint
from hexjourney.world.map import EXPLORED, UNKNOWN

SIZE = (1366, 768)
SETTLE_MS = 2_500


def shoot(widget, name):
    QTest.qWait(SETTLE_MS)
    widget.grab().save(str(bundled("resources", "guide", f"{name}.jpg")), quality=88)


def plan(window, *names):
    world = window.session.world
    window.session.change("Route", route=Route.through(*(hex_named(world, name) for name in names)))


def look_at(window, name, scale):
    world = window.session.world
    window.canvas.look_at(world.grid.centre(hex_named(world, name)), scale)


def play(window, seed, until):
    window.commands["journey.begin"].trigger()
    dice = random.Random(seed).random
    while window.session.playthrough.prompt and not until(window.session.story.journey.log):
        window.session.play("Roll", lambda each: each.answer(each.prompt.automatic(dice)))


def after_a_check(log):
    events = [index for index, entry in enumerate(log) if entry.kind == "event"]
    return len(events) > 1 and any(die.sides == 20 for entry in log[events[-1] :] for die in entry.dice)


def main():
    app = QApplication([])
    window = open_window(app, None)
    window.resize(*SIZE)
    QTest.qWait(300)
    session = window.session

    plan(window, "Tyr", "Urik")
    look_at(window, "Silver Spring", 12)
    shoot(window, "route")

    plan(window, "Kled", "Nibenay")
    QTest.qWait(SETTLE_MS)
    window.panel.page("route").findChild(QScrollArea).verticalScrollBar().setValue(480)
    shoot(window, "odds")

    window.panel.show_page("party")
    shoot(window, "party")

    plan(window, "Tyr", "Kled", "Shazlim", "Raam")
    play(window, 3, after_a_check)
    shoot(window, "journey")
    session.play("Finish", lambda each: each.play_on(random.Random(1).random))

    def shoot_the_preview():
        shoot(app.activeModalWidget(), "summary")
        app.activeModalWidget().reject()

    QTimer.singleShot(500, shoot_the_preview)
    window.commands["summary.print"].trigger()

    session.open(open_bundled("tablelands"))
    session.commit("Rules", story=with_system(session.story, "tarisia"))
    plan(window, "Tyr", "Nibenay")
    grid, path = session.world.grid, window.planning.planner.settled().course.path
    session.commit(
        "Fog", [Paint("fog", grid.cells(path, 200), UNKNOWN), Paint("fog", grid.cells(path, 7), EXPLORED)]
    )
    window.commands["players.screen"].trigger()
    screen = next(each for each in app.topLevelWidgets() if isinstance(each, PlayersScreen))
    screen.resize(*SIZE)
    play(window, 2, lambda log: sum(entry.kind == "event" for entry in log) > 1)
    shoot(screen, "players")
    screen.close()

    session.open(open_bundled("harrowmarch"))
    window.panel.show_page("route")
    window.strip.choose("brush")
    window.commands["appearance.dark"].trigger()
    window.canvas.fit(session.world.grid.bounds())
    shoot(window, "painting")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HEXJOURNEY_HOME=home, QT_QPA_PLATFORM="offscreen")
        main()
