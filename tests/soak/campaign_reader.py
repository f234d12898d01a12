"""Damaged campaign files: python -m tests.soak.campaign_reader"""

import random
import tempfile
from contextlib import suppress
from pathlib import Path

from hexjourney.campaign import travel
from hexjourney.campaign.calendar import long_date
from hexjourney.campaign.itinerary import plan_route
from hexjourney.errors import UserError
from hexjourney.formats.campaign_file import SUFFIX, load, save
from hexjourney.routing.router import Router
from hexjourney.rules.playthrough import Playthrough
from hexjourney.rules.systems import SYSTEM_NAMES
from hexjourney.work import finish
from tests.campaigns import full_campaign
from tests.soak.mutation import main, mutate_zip, trial


def samples():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sample")
        for index, system_id in enumerate(SYSTEM_NAMES):
            save(full_campaign(system_id, orientation=("pointy", "flat")[index % 2]), path)
            yield path.read_bytes()


def use(campaign):
    """What an evening would ask of it. The rules may say no, but only in a GM's words."""
    world, story = campaign.world, campaign.story
    world.terrain_counts()
    for place in world.details.places:
        world.name_of(place.hex)
    for journey in story.chronicle:
        for entry in journey.log:
            journey.hex_of(entry)
        long_date(story.calendar, journey.date_of(journey.day))
    with suppress(UserError):
        if len(story.route.waypoints) > 1:
            finish(plan_route(Router(world, story.mobility()), story, story.route))
    if story.journey:
        playthrough = Playthrough(story.journey, travel.looker(world))
        playthrough.play_on(random.Random(1).random)
        story = travel.ended(travel.with_journey(world, story, playthrough.journey)[1])
    travel.rested(story, 3)


def run(seeds, use=use):
    return trial(list(samples()), load, mutate_zip, SUFFIX, seeds, use)


if __name__ == "__main__":
    main(run, __doc__)
