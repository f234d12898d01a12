"""Campaigns with something in every field, for tests of storage."""

import random

from msgspec.structs import replace

from hexjourney.campaign import travel
from hexjourney.campaign.story import Campaign, Story
from hexjourney.formats.party_file import sample_party
from hexjourney.grid.hexes import Hex, line
from hexjourney.routing.route import Route, Waypoint
from hexjourney.routing.surveyor import survey_path
from hexjourney.rules.playthrough import Playthrough
from hexjourney.world.edits import apply, link, revise
from hexjourney.world.features import Label, Note, Place, Region, Underlay
from hexjourney.world.map import UNKNOWN
from tests.builders import plain_world

AWKWARD = '<b>&"Tyr"</b> | *x* Ürik 砂'
PATH = tuple(line(Hex(1, 1), Hex(7, 4)))


def begun(world, story, path=PATH):
    return Playthrough.begin(story.setup(survey_path(world, path)), travel.looker(world))


def full_campaign(system_id="darksun", seed=1, **grid):
    """A map with every feature, one journey in the chronicle and another under way."""
    dice = random.Random(seed).random
    places = [Place(AWKWARD, PATH[0], "city", water=True), Place("Cache", Hex(3, 5), visibility="secret")]
    world = plain_world(14, 12, places=places, **grid)
    world.layers["terrain"][:9] = 0
    world.layers["fog"][100:] = UNKNOWN
    world.layers["avoid"][-1] = 1
    features = revise(
        world,
        labels=(Label("The Waste", (6.5, 4.25), 1.5, -20.0),),
        regions=(Region("March", (((0.0, 0.0), (9.0, 0.0), (4.0, 7.0)),), secret=True),),
        notes=(Note(Hex(2, 2), "Line one\nLine two"),),
        underlay=Underlay("../scan.png", (1.0, 2.0), 0.05),
        images={"../scan.png": b"\x89PNG not really", "砂.jpg": bytes(range(256))},
    )
    apply(world, [features, link(world, "road", PATH[:4]), link(world, "river", line(Hex(0, 6), Hex(5, 6)))])
    story = Story(system=system_id).with_new_party(sample_party(system_id))

    first = begun(world, story)
    first.play_on(dice)
    story = travel.ended(_moved(world, story, first))
    second = begun(world, story.with_party(replace(sample_party(system_id), id=story.party_id)))
    for _ in range(3):
        if second.prompt:
            second.answer(second.prompt.automatic(dice))
    second.note(AWKWARD, public=True)
    route = Route((Waypoint(PATH[0]), Waypoint(PATH[3], PATH[1:4]), Waypoint(PATH[-1])), name="Salt road")
    return Campaign(world, replace(_moved(world, story, second), route=route, routes=(route,)))


def _moved(world, story, playthrough):
    fog, story = travel.with_journey(world, story, playthrough.journey)
    apply(world, [fog])
    return story
