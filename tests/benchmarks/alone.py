"""The measures that have a target of their own, through the window and the command line."""

from time import process_time

from hexjourney.formats.campaign_file import load
from hexjourney.rules.forecast import Forecast
from tests.benchmarks.table import Cell, limited, row
from tests.builders import setup_for

FRAMES = {
    "pan": ("Frame while panning", 8),
    "tracks": ("Frame while panning over 40 past journeys", 8),
    "paint": ("Frame while painting", 8),
    "fog": ("Frame while painting fog 13 hexes wide", 8),
    "shape": ("Frame while dragging a line, road, rectangle or lasso", 8),
    "preview": ("Frame while previewing a route", 8),
    "waypoint": ("Frame while dragging a waypoint", 8),
    "draw": ("Frame while drawing a route by hand", 8),
    "zoom": ("Frame while zooming", 16),
    "past zoom": ("Frame while zooming over 40 past journeys", 16),
    "dice": ("Frame while dice roll", 16),
}
EDITS = {
    "open": "Open",
    "save": "Save",
    "fill": "Fill every hex",
    "undo": "Undo that fill",
    "route": "Route corner to corner",
}
ADVICE = {
    "forecast": ("Click to first forecast figures", 200),
    "alternatives": ("Click to Fastest and Shortest, 60 hexes", 100),
    "ranked": ("Click to ranked alternatives", 1_500),
}
ENDINGS = (".jpg", ".svg", ".pdf", ".tmx")
MEDIUM_JOURNEY = "sandy-wastes:12,stony-barrens:8"


def frames(bench):
    for scale in bench.scales:
        tours = {name: bench.tour("frames", bench.campaign(name), scale) for name in bench.maps}
        for key, (title, limit) in FRAMES.items():
            yield limited(f"{title}, {scale}00%, ms", limit, _worst(tours, key))
        yield limited(f"Longest stall in all that, {scale}00%, ms", 50, _worst(tours, "stall"))
        yield limited(f"Memory after all that, {scale}00%, MB", 300, _worst(tours, "memory"))


def edits(bench):
    tours = {name: bench.tour("large_edits", bench.campaign(name)) for name in bench.maps}
    for key, title in EDITS.items():
        yield limited(f"{title}, ms", 300, _worst(tours, key))
    yield limited(
        "Longest stall in those, with autosave, ms", 50, _worst(tours, *(f"stall: {k}" for k in EDITS))
    )
    steps = "select all", "copy", "pick up", "paste", "generate", "delete"
    stalls = _worst(tours, *(f"stall: {step}" for step in steps))
    yield limited("Longest stall in copying, pasting, generating and deleting every hex, ms", 50, stalls)
    yield limited("Memory after those edits, MB", 300, _worst(tours, "memory"))
    scan = {"100": bench.tour("opening", bench.campaign("100", picture=12_000))}
    yield limited("Open with a 12,000 px picture, ms", None, _worst(scan, "open"))
    yield limited("Longest stall in that, ms", 50, _worst(scan, "stall"))


def advice(bench):
    tours = {name: bench.tour("planning", bench.campaign(name)) for name in bench.maps}
    for key, (title, limit) in ADVICE.items():
        yield limited(f"{title}, ms", limit, _worst(tours, key))
    yield limited("Longest stall while advising, ms", 50, _worst(tours, "stall"))
    forecast, start = Forecast(setup_for("darksun", MEDIUM_JOURNEY), bench.options.seed), process_time()
    forecast.run(10_000)
    yield limited("10,000 medium journeys, ms", 1_000, {"tablelands": 1000 * (process_time() - start)})


def commands(bench):
    """Whole runs, with Python's start and the reading of the map."""
    times = {}
    for name in bench.maps:
        path, out = bench.campaign(name), bench.folder / "out"
        campaign = load(path)
        start, goal = (campaign.world.number(each.hex) for each in campaign.story.route.waypoints)
        route = path, "--from", start, "--to", goal
        for title, words in {
            "`info`": ("info", path),
            "`plan`": ("plan", *route),
            "`plan --prefer safest`": ("plan", *route, "--prefer", "safest"),
            "`run`": ("run", *route),
            "`run --summary` as PDF": ("run", *route, "--summary", out.with_suffix(".pdf")),
            "`odds`, 10,000 long journeys": ("odds", *route),
            "`convert` from `.tmx`": ("convert", bench.tmx(name), out.with_suffix(".hexjourney")),
            **{f"`convert` to `{end}`": ("convert", path, out.with_suffix(end)) for end in ENDINGS},
            "`convert` to a 16,000 px PNG": ("convert", path, out.with_suffix(".png"), "--width", 16_000),
        }.items():
            times.setdefault(title, {})[name] = 1000 * _best(bench, words)
    for title, values in times.items():
        yield limited(f"{title}, ms", None, values)


def summary(bench):
    tours = {name: bench.tour("summary", bench.campaign(name)) for name in bench.maps}
    yield limited("Summary PDF of a 60-hex journey, ms", 500, _worst(tours, "summary"))
    tours = {name: bench.tour("paper", bench.campaign(name)) for name in bench.maps}
    yield limited("Itinerary PDF, ms", None, _worst(tours, "itinerary"))
    yield limited("Poster PDF, 55 cm across, ms", None, _worst(tours, "poster"))


def dialogs(bench):
    tours = {name: bench.tour("pages_and_dialogs", bench.campaign(name)) for name in bench.maps}
    yield limited("Longest stall in first opening a page or dialog, ms", 50, _worst(tours, "stall"))
    tours = {name: bench.tour("exports", bench.campaign(name)) for name in bench.maps}
    yield limited("Longest stall in exporting a PNG, JPEG, SVG and PDF, ms", 50, _worst(tours, "stall"))
    yield limited("Memory in those exports, MB", 300, _worst(tours, "memory"))
    tours = {name: bench.tour("themes", bench.campaign(name)) for name in bench.maps}
    yield limited("Longest stall in changing between light and dark, ms", 50, _worst(tours, "stall"))
    tours = {name: bench.tour("table", bench.campaign(name)) for name in bench.maps}
    for key, title in (("setting", "setting out before the players"), ("playing", "the next 50 steps")):
        yield limited(f"Longest stall in {title}, ms", 50, _worst(tours, f"stall: {key}"))


def scaling(bench):
    """Opening, reading the Chronicle and saving, with ten times as much of one thing."""
    for what, column, small, large in (
        ("hexes", "1000", bench.campaign("316", places=2_500), bench.campaign("1000")),
        ("places (2,000 to 20,000)", "300", *(bench.campaign("300", places=n) for n in (2_000, 20_000))),
        ("past journeys (40 to 400)", "100", bench.campaign("100"), bench.campaign("100", journeys=400)),
    ):
        before, after = (bench.tour("sitting", each) for each in (small, large))
        for key, title in (("sitting", "time"), ("memory", "memory")):
            growth = after[key] / before[key]
            yield row(f"Ten times the {what}: {title}", "10×", {column: Cell(f"{growth:.1f}×", growth <= 10)})


def _best(bench, words):
    """Seconds. A short run is tried twice, as the first may have had to compile."""
    first = bench.command(*words)[0]
    return first if first > 3 else min(first, bench.command(*words)[0])


def _worst(tours, *starts):
    """For each map, the largest of the figures whose names start so."""
    return {
        name: max(value for key, value in figures.items() if key.startswith(starts))
        for name, figures in tours.items()
    }
