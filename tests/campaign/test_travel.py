"""Journeys in a row, through the campaign file."""

from msgspec.structs import replace

from hexjourney.campaign import travel
from hexjourney.campaign.story import Campaign, Story
from hexjourney.formats.campaign_file import load, save
from hexjourney.grid.hexes import Hex, line
from hexjourney.routing.route import Route
from hexjourney.routing.surveyor import survey_path
from hexjourney.rules.party import Member
from hexjourney.world.edits import apply
from hexjourney.world.map import EXPLORED, SEEN, UNKNOWN
from tests.builders import plain_world
from tests.rules.darksun.table import DIRE, FAIL, PASS, Table, party

# Four hexes of salt flat: Peril 2, one day on foot.
STOPS = [Hex(q, 4) for q in (0, 4, 8, 12)]


def new_campaign():
    return Campaign(plain_world(), Story().with_new_party(party()))


def set_out(campaign, leg):
    return Table.begin(campaign.story.setup(survey_path(campaign.world, line(*STOPS[leg : leg + 2]))))


def reopened(campaign, path, table):
    save(Campaign(campaign.world, replace(campaign.story, journey=table.journey)), path)
    campaign = load(path)
    table.reopen(campaign.story.journey)
    return campaign


def ended(campaign, path, table):
    assert table.journey.finished
    campaign = reopened(campaign, path, table)
    save(Campaign(campaign.world, travel.ended(campaign.story)), path)
    return load(path)


def sheets(campaign, key):
    return [member.sheet("darksun").get(key, 0) for member in campaign.story.party.members]


def test_three_journeys_apply_each_lasting_effect_once_and_end_it_on_time(tmp_path):
    path, campaign = tmp_path / "game.hexjourney", new_campaign()

    # Harsh Weather; they refuse to help; a lost age uplifts two and depresses two; Grimly Determined.
    table = set_out(campaign, 0)
    plain_embarkation = table.prompt.bonus
    table.embark(5, events=2).pick(4)
    table.answer(len(table.prompt.options) - 1)
    campaign = reopened(campaign, path, table)
    table.pick(9).roll(PASS, PASS, FAIL, FAIL).pick(6)
    campaign = ended(campaign, path, table)
    assert sheets(campaign, "damage.con") == [2, 2, 2, 2]
    assert sheets(campaign, "next-save") == [5, 5, -5, -5]
    assert (campaign.story.party.hex, campaign.story.party.day) == (STOPS[1], 1)
    assert [(zone.radius, zone.good) for zone in campaign.story.party.zones] == [(5, False)]

    # Grimly Determined counts now. Arrival 1 calls for saves, at −2 for the Peril Rating.
    table = set_out(campaign, 1)
    assert table.prompt.bonus == plain_embarkation + 1
    table.embark(11).pick(5).pick(1).pick("Sneak").pick(1)
    bonuses = []
    for _ in range(4):
        campaign = reopened(campaign, path, table)
        bonuses.append(table.prompt.bonus)
        table.roll(20)
    assert bonuses == [3, 3, -7, -7]
    campaign = ended(campaign, path, table)
    assert sheets(campaign, "next-save") == [0, 0, 0, 0]
    assert sheets(campaign, "damage.con") == [2, 2, 2, 2]

    # It is spent. A disastrous hunt adds to the old damage, and Life is Grim and Short.
    table = set_out(campaign, 2)
    assert table.prompt.bonus == plain_embarkation
    table.embark(11).pick(7).roll(DIRE).pick(3)
    campaign = ended(campaign, path, table)
    assert sheets(campaign, "damage.con") == [3, 3, 3, 3]
    assert sheets(campaign, "social") == [-5, -5, -5, -5]
    assert [journey.date_of(1) for journey in campaign.story.chronicle] == [0, 1, 2]

    # The zone holds for 30 days from day 0, and today is day 3.
    assert len(travel.rested(campaign.story, 26).party.zones) == 1
    assert travel.rested(campaign.story, 27).party.zones == ()


def harsh_journey(campaign):
    return set_out(campaign, 0).embark(5).pick(5).pick(1).pick("Sneak").pick(6).journey


def test_edits_made_during_a_journey_survive_its_end():
    campaign = new_campaign()
    journey, before = harsh_journey(campaign), campaign.story.party
    first, *others = before.members
    members = (Member("Newcomer"), *others, first.with_values("darksun", {"abilities.str": 18}))
    story = travel.ended(
        replace(campaign.story.with_party(replace(before, members=members)), journey=journey)
    )
    campaign.story = story
    assert sheets(campaign, "damage.con") == [0, 2, 2, 2, 2]
    assert sheets(campaign, "abilities.str")[-1] == 18


def test_the_next_part_of_a_broken_route_comes_up():
    campaign, onward = new_campaign(), Route.through(STOPS[1], STOPS[2])
    story = travel.ended(replace(campaign.story, journey=harsh_journey(campaign), onward=(onward,)))
    assert (story.route, story.onward) == (onward, ())


def test_travel_lifts_fog_and_abandoning_it_covers_the_ground_again():
    campaign = new_campaign()
    world = campaign.world
    world.layers["fog"][:] = UNKNOWN
    before = world.copy()
    fog, story = travel.with_journey(world, campaign.story, harsh_journey(campaign))
    apply(world, [fog])
    assert [world.value("fog", Hex(q, 4)) for q in range(7)] == [EXPLORED] * 5 + [SEEN, UNKNOWN]
    apply(world, [travel.with_journey(world, story, None)[0]])
    assert world == before
