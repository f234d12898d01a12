"""What a GM does in the window. Each tour runs in a process of its own, and prints its figures as JSON."""

import json
import math
import os
import sys
import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF

from hexjourney.grid.hexes import Hex
from hexjourney.routing.route import Route
from tests.benchmarks.driver import Driver
from tests.benchmarks.screen import peak_megabytes

ZOOMS = {"whole": None, "middling": 8, "close": 28}  # hex radius in pixels
# The tool's key, and a step of the brush's size.
_STROKES = {
    "paint": ("B", 0),
    "fog": ("F", 5),
    "draw": ("D", 0),
    "shape, line": ("L", 2),
    "shape, road": ("W", 0),
    "shape, rectangle": ("M", 0),
    "shape, lasso": ("S", 0),
}
_ROLLS_WATCHED = 50
_POSTER_MILLIMETRES = 550  # across
_OPENED = (
    *("page.party", "page.chronicle", "page.journey", "page.route", "tool.brush", "tool.places"),
    *("find", "file.new", "map.settings", "map.resize", "map.terrains", "map.replace", "house-rules"),
    *("summary.print", "itinerary.print", "map.print", "map.export", "help.guide", "players.screen"),
)
_OPENERS = ("opening", "large_edits", "sitting")  # tours that begin on the Tablelands


def frames(gm, path):
    for zoom, scale in ZOOMS.items():
        _look(gm, scale)
        gm.frames(f"preview: {zoom}", (partial(gm.move, at) for at in _sweep(gm)))
        _look(gm, scale)
        _drag(gm, f"waypoint: {zoom}", _sweep(gm, gm.canvas.view.centre(_waypoints(gm)[-1])))
        gm.key("Ctrl+Z")
        gm.key("H")
        _look(gm, scale)
        _drag(gm, f"pan: {zoom}", _sweep(gm))
        gm.key("Ctrl+4")
        _look(gm, scale)
        _drag(gm, f"tracks: {zoom}", _sweep(gm))
        gm.key("Ctrl+1")
        gm.window.editor.palette.choose("mountains")
        for name, (key, size) in _STROKES.items():
            gm.key(key)
            gm.window.editor.palette.resize(size)
            _look(gm, scale)
            done = gm.session.undo_stack.index()
            _drag(gm, f"{name}: {zoom}", _sweep(gm))
            gm.session.undo_stack.setIndex(done)
            gm.window.editor.selection.clear()
        gm.key("R")
    for name, page in (("past zoom", "Ctrl+4"), ("zoom", "Ctrl+1")):
        gm.key(page)
        _look(gm, None)
        about = gm.canvas.view.centre(_waypoints(gm)[0])
        notches = math.ceil(3 * math.log2(60 / gm.canvas.view.scale))
        gm.frames(name, (partial(gm.wheel, about, way) for way in (1, -1, 1, -1) for _ in range(notches)))
    _roll(gm)


def planning(gm, path):
    """The way back along the campaign's route, which no search has yet found."""
    goal, start = _waypoints(gm)
    _look(gm, 8)
    gm.session.change("New Route", route=Route.through(start))
    gm.settle()
    with gm.watching("advice"):
        began = time.perf_counter()
        gm.click(gm.canvas.view.centre(goal))
        for name in ("forecast", "alternatives", "ranked"):
            gm.until(lambda name=name: getattr(gm.adviser.advice, name))
            gm.figures[name] = 1000 * (time.perf_counter() - began)
        gm.until(lambda: not gm.adviser.working)


def large_edits(gm, path):
    window, corners = gm.window, [Hex(*at) for at in json.loads(path.with_suffix(".corners").read_text())]
    opening(gm, path)
    gm.session.change("New Route", route=Route.through(corners[0]))
    gm.canvas.look_at(gm.session.world.grid.centre(corners[1]), 28)
    gm.settle()
    far = gm.canvas.view.centre(corners[1])
    gm.timed("route", partial(gm.click, far), lambda: window.planning.planner.itinerary)
    gm.timed("save", partial(gm.key, "Ctrl+S"), lambda: not window.documents.modified)
    for keys in ("Esc", "0"):
        gm.key(keys)
    gm.settle()
    gm.timed("select all", partial(gm.key, "Ctrl+A"))
    gm.timed("fill", partial(gm.key, "Alt+Backspace"), lambda: len(gm.session.world.terrain_counts()) == 1)
    gm.timed("undo", partial(gm.key, "Ctrl+Z"), lambda: gm.session.undo_stack.canRedo())
    gm.timed("copy", partial(gm.key, "Ctrl+C"))
    gm.timed("pick up", partial(gm.key, "Ctrl+V"))
    aside = gm.canvas.view.rect.center() + QPointF(30, 30)
    gm.timed("paste", partial(gm.click, aside), lambda: gm.session.undo_stack.undoText() == "Paste")
    gm.key("Ctrl+A")
    gm.settle()
    gm.timed("generate", window.commands["selection.generate"].trigger)
    gm.timed("delete", partial(gm.key, "Del"), lambda: not gm.session.world.terrain_counts())


def sitting(gm, path):
    """Open a campaign, read its Chronicle, and save it."""
    opening(gm, path)
    gm.timed("chronicle", partial(gm.key, "Ctrl+4"))
    gm.timed("save", partial(gm.key, "Ctrl+S"))
    gm.figures["sitting"] = sum(gm.figures[name] for name in ("open", "chronicle", "save"))


def opening(gm, path):
    gm.timed("open", partial(gm.window.documents.open_path, path))


def summary(gm, path):
    gm.session.set_out(gm.window.planning.planner.settled().setup)
    gm.key("Ctrl+Shift+Return")
    gm.until(lambda: gm.session.story.journey.finished and not gm.window.playing.tray.moving)
    gm.settle()

    def write():
        from hexjourney.render.summary import write_summary

        write_summary(gm.session.story.journey, path.with_suffix(".pdf"), world=gm.session.world)

    gm.timed("summary", write)


def paper(gm, path):
    world, story = gm.session.world, gm.session.story

    def write_itinerary():
        from hexjourney.render.summary.itinerary import itinerary_of
        from hexjourney.render.summary.writing import write_document

        itinerary = itinerary_of(gm.window.planning.planner.settled(), world, story.calendar)
        write_document(itinerary, path.with_suffix(".pdf"))

    def write_poster():
        from hexjourney.render.export.pages import write_pdf
        from hexjourney.render.export.poster import poster
        from hexjourney.render.export.subject import Look, Subject

        pages = poster(Subject(world, Look()), "a4", _POSTER_MILLIMETRES / world.grid.columns, legend=True)
        write_pdf(pages, path.with_suffix(".pdf"))

    gm.timed("itinerary", write_itinerary)
    gm.timed("poster", write_poster)


def exports(gm, path):
    """As the Export dialog runs them."""
    from hexjourney.render.export import export_map

    for ending in (".png", ".jpg", ".svg", ".pdf"):
        export = partial(export_map, gm.session.world, path.with_suffix(ending))
        gm.timed(ending, partial(gm.window.waiter.write, "Exporting…", lambda _, export=export: export()))


def table(gm, path):
    """A journey, roll by roll, with the players' screen open."""
    gm.key("F5")
    gm.rest(1)
    with gm.watching("setting out"):
        gm.session.set_out(gm.window.planning.planner.settled().setup)
        gm.window.commands["page.journey"].trigger()
        gm.rest(1)
    with gm.watching("playing"):
        for _ in range(_ROLLS_WATCHED):
            gm.rest(0.3)
            gm.window.playing.tray.skip()
            gm.window.commands["journey.next"].trigger()


def pages_and_dialogs(gm, path):
    """Each for the first time, so that its code has yet to be loaded."""
    for name in _OPENED:
        gm.visit(name)


def themes(gm, path):
    gm.rest(1)  # until every page is built
    for name in ("dark", "light"):
        gm.timed(name, gm.window.commands[f"appearance.{name}"].trigger)


def _waypoints(gm):
    return [waypoint.hex for waypoint in gm.session.story.route.waypoints]


def _look(gm, scale):
    (x, y), (to_x, to_y) = map(gm.session.world.grid.centre, _waypoints(gm))
    if scale is None:
        gm.key("0")
    else:
        gm.canvas.look_at((to_x, to_y) if scale > 10 else ((x + to_x) / 2, (y + to_y) / 2), scale)
    gm.settle()


def _sweep(gm, start=None):
    """A figure of eight, 900 pixels wide, at up to 40 pixels a frame."""
    rect = gm.canvas.view.rect
    turns = [step * math.tau / 100 for step in range(100)]
    loop = [rect.center() + QPointF(450 * math.sin(turn), 220 * math.sin(2 * turn)) for turn in turns]
    return loop if start is None else [start, *(at + (start - at) * 0.85**n for n, at in enumerate(loop, 1))]


def _drag(gm, name, points):
    gm.move(points[0])
    gm.press(points[0])
    gm.frames(name, (partial(gm.move, at) for at in points[1:]))
    with gm.watching(f"{name}, letting go"):
        gm.release(points[-1])
        gm.rest(0.05)


def _roll(gm):
    gm.session.set_out(gm.window.planning.planner.settled().setup)
    gm.key("Ctrl+3")
    gm.settle()
    tray, times = gm.window.playing.tray, []
    with gm.watching("dice"):
        while len(times) < 200 and not gm.session.story.journey.finished:
            gm.key("Space")
            gm.paints.clear()
            gm.until(lambda: not tray.moving)
            gm.rest(0.15)
            times += [end - start for start, end in gm.paints]
    gm.note_frames("dice", times)


if __name__ == "__main__":
    tour, file, clock = sys.argv[1:]
    driver = Driver(None if tour in _OPENERS else Path(file), getattr(time, clock))
    globals()[tour](driver, Path(file))
    print(json.dumps(driver.figures | {"memory": peak_megabytes(os.getpid())}), flush=True)
    os._exit(0)  # closing the window would ask whether to save
