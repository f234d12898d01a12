"""The campaigns that are timed: each with roads, places, labels, fog, past journeys and a planned route."""

import random

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import Qt
from scipy import ndimage

from hexjourney.campaign import travel
from hexjourney.campaign.itinerary import plan_route
from hexjourney.campaign.story import Campaign, Story
from hexjourney.formats.opening import open_bundled
from hexjourney.formats.party_file import sample_party
from hexjourney.grid.hexes import joined
from hexjourney.grid.loops import outline
from hexjourney.render.export.output import jpeg_bytes
from hexjourney.render.map.paths import image_of
from hexjourney.routing.route import Route
from hexjourney.routing.router import Router
from hexjourney.rules.playthrough import Playthrough
from hexjourney.work import finish
from hexjourney.world.edits import apply, link
from hexjourney.world.features import PLACE_KINDS, Label, Note, Place, Region, Underlay
from hexjourney.world.generator import generate
from hexjourney.world.map import SEEN, UNKNOWN
from tests.builders import plain_world

MAPS = ("tablelands", "100", "300", "1000")
TRIP_HEXES, PAST_JOURNEYS = 60, 40
_HEXES_A_PLACE, _HEXES_A_WAY, _HEXES_A_LABEL = 400, 800, 2_000
_SYLLABLES = ("al", "dra", "gul", "ka", "led", "mar", "nib", "or", "ru", "sha", "tan", "ur", "za")


def campaign_for(name, seed, *, places=None, journeys=PAST_JOURNEYS, planned=True, picture=0):
    """`name` is "tablelands", or a side in hexes. `picture` is the width of one to lay under the map."""
    dice = random.Random(seed)
    world = open_bundled(name).world if name == "tablelands" else _generated(int(name), places, dice)
    world.plane("fog")[world.grid.rows * 2 // 3 :] = SEEN
    world.plane("fog")[world.grid.rows * 3 // 4 :] = UNKNOWN
    if picture:
        _lay_picture(world, picture, seed)
    story = Story().with_new_party(sample_party("darksun"))
    router, land = Router(world, story.mobility()), mainland(world)
    x, y = world.grid.centres(land)
    central = world.grid.hexes(land[np.argsort(np.hypot(x - x.mean(), y - y.mean()))[:4_000]])
    past = [_played(router, story, _trip(router, central, 20, dice), dice) for _ in range(journeys)]
    route = _trip(router, central, TRIP_HEXES, dice) if planned else Route()
    return Campaign(world, replace(story, chronicle=tuple(past), route=route))


def mainland(world):
    """The cells of the largest stretch that can be walked."""
    dry = np.array([False, *(terrain.passage != "afloat" for terrain in world.details.terrains)])
    parts = ndimage.label(dry[world.plane("terrain")])[0].ravel()
    return np.flatnonzero(parts == 1 + np.bincount(parts)[1:].argmax())


def corners(world):
    """The two hexes of the mainland that lie furthest apart along a diagonal."""
    land = mainland(world)
    row, column = np.divmod(land, world.grid.columns)
    along = max(row + column, row - column, key=np.ptp)
    return world.grid.hexes(land[[along.argmin(), along.argmax()]])


def _lay_picture(world, width, seed):
    left, top, right, _ = world.grid.bounds()
    blots = image_of(np.random.default_rng(seed).integers(2**24, size=(400, 600)) | 0xFF000000)
    data = jpeg_bytes(blots.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation))
    underlay = Underlay("scan", (left, top), (right - left) / width)
    world.details = replace(world.details, underlay=underlay, images={"scan": data})


def _trip(router, hexes, length, dice):
    while True:
        start, goal = dice.sample(hexes, 2)
        if 0.7 * length <= start.distance(goal) <= length + 20:
            leg = finish(router.leg(start, goal))
            if len(leg) >= length:
                return Route.through(start, leg[length - 1])


def _played(router, story, route, dice):
    playthrough = Playthrough.begin(
        finish(plan_route(router, story, route)).setup, travel.looker(router.world)
    )
    playthrough.play_on(dice.random)
    return travel.ended(replace(story, journey=playthrough.journey)).chronicle[-1]


def _generated(side, places, dice):
    world = plain_world(side, side)
    grid = world.grid
    apply(world, [generate(world, np.arange(grid.size), dice.randrange(10**6))])
    land = mainland(world)

    def somewhere():
        return grid.hex_of(int(dice.choice(land)))

    def name():
        return "".join(dice.choices(_SYLLABLES, k=3)).title()

    def winding():
        turns, heading = [somewhere()], dice.randrange(6)
        for _ in range(30):
            turns.append(turns[-1].neighbour((heading + dice.choice((-1, 0, 0, 1))) % 6))
        return joined(turns)

    for way in dice.choices(("road", "trail", "river"), (2, 1, 1), k=grid.size // _HEXES_A_WAY):
        apply(world, [link(world, way, winding())])
    few, seen = range(grid.size // _HEXES_A_LABEL), ("known",) * 8 + ("rumoured", "secret")
    world.details = replace(
        world.details,
        places=tuple(
            Place(name(), somewhere(), dice.choice(PLACE_KINDS), visibility=dice.choice(seen))
            for _ in range(places or grid.size // _HEXES_A_PLACE)
        ),
        labels=tuple(Label(f"The {name()}", grid.centre(somewhere()), dice.uniform(1, 3)) for _ in few),
        notes=tuple(Note(somewhere(), name()) for _ in few),
        regions=tuple(Region(name(), outline(grid, grid.cells(winding(), 6))) for _ in range(side // 30)),
    )
    return world
