"""The temperate sample map."""

from hexjourney.bundled import bundled
from hexjourney.formats.campaign_file import load
from tests.maps import assert_sound, steps


def test_the_harrowmarch_is_whole_and_ready_to_play():
    campaign = load(bundled("maps", "harrowmarch.hexjourney"))
    world, story = campaign.world, campaign.story
    assert (world.grid.columns, world.grid.rows) == (40, 30)
    assert (story.system, story.calendar, story.parties) == ("gloomtrail", "plain", ())
    assert world.layers["terrain"].all()
    assert not world.layers["fog"].any()
    assert_sound(world)
    on_a_way = set().union(*(step for way in ("road", "trail", "lane") for step in steps(world, way)))
    for place in world.details.places:
        assert place.note
        assert world.terrain_at(place.hex).passage != "afloat"
        assert place.hex in on_a_way or not place.settlement, place.name
