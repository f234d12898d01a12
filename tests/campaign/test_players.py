import random

import msgspec
import pytest
from msgspec.structs import replace

from hexjourney.campaign import travel
from hexjourney.campaign.players import public_campaign, public_journey, public_path, public_world
from hexjourney.campaign.story import Campaign, Story
from hexjourney.formats.campaign_file import load, save
from hexjourney.grid.area import Area
from hexjourney.grid.hexes import Hex, line
from hexjourney.routing.surveyor import survey_path
from hexjourney.rules.log import Die, Entry, Figure, Status
from hexjourney.rules.playthrough import Playthrough
from hexjourney.rules.prompts import Roll
from hexjourney.rules.systems import SYSTEM_NAMES
from hexjourney.world.features import Place, Underlay
from hexjourney.world.map import EXPLORED, SEEN, UNKNOWN
from tests.builders import plain_world, setup_for
from tests.campaign.secrets import FOG_FROM_ROW, WORD, fogged_world, secretive_world, with_region

EAST, SOUTH = line(Hex(1, 2), Hex(13, 2)), line(Hex(1, 2), Hex(1, 12))


def begun(world, path=EAST, system="darksun"):
    return Playthrough.begin(setup_for(system, survey_path(world, path)), travel.looker(world))


def as_text(value):
    return msgspec.json.encode(value).decode()


def test_secrets_make_no_difference_to_the_public_map():
    public = public_world(secretive_world())
    assert public == public_world(fogged_world())
    assert [place.name for place in public.details.places] == ["Tyr", "Lost Well"]
    assert [region.name for region in public.details.regions] == ["The Flats"]
    assert public.terrain_at(Hex(3, 5)).id == "salt-flats" and public.terrain_at(Hex(3, 11)) is None
    assert public.value("road", Hex(3, 6))


@pytest.mark.parametrize(
    ("fog", "shown"), [(EXPLORED, [("Well", True, "Sweet")]), (SEEN, [("Well", False, "")]), (UNKNOWN, [])]
)
def test_a_place_is_known_by_degrees(fog, shown):
    world = plain_world(places=[Place("Well", Hex(2, 2), water=True, note="Sweet")])
    world.layers["fog"][:] = fog
    assert [(each.name, each.water, each.note) for each in public_world(world).details.places] == shown


def test_a_region_follows_the_fog_as_it_lifts_and_falls():
    world = with_region(plain_world(), last_row=12)
    columns = world.grid.columns
    for fog_from_row in (7, 13, 9, 5, 9, 7):
        world.plane("fog")[:] = EXPLORED
        world.plane("fog")[fog_from_row:] = UNKNOWN
        shown = [Area(each.rings).cells(world.grid) for each in public_world(world).details.regions]
        assert sorted(cell for cells in shown for cell in cells) == [
            *range(5 * columns, fog_from_row * columns)
        ]


def test_a_picture_is_withheld_from_files_while_there_is_fog():
    world = fogged_world()
    world.details = replace(world.details, underlay=Underlay("map"), images={"map": b"picture"})
    assert (public_world(world).details.underlay, public_world(world).details.images) == (None, {})
    assert public_world(world, as_pixels=True).details.images == {"map": b"picture"}
    world.layers["fog"][:] = SEEN
    assert public_world(world).details.underlay == Underlay("map")


def test_the_way_ahead_stops_at_the_fog():
    world = fogged_world()
    journey, known = begun(world, SOUTH).journey, tuple(SOUTH[: FOG_FROM_ROW - 2])
    assert public_path(world, SOUTH) == public_journey(journey).path == known
    assert public_journey(journey).figures == ()
    world.layers["fog"][:] = SEEN
    assert public_journey(journey, world=world).path == tuple(SOUTH)


@pytest.mark.parametrize(
    ("revealed", "texts", "figures"), [(False, ["Open", "Hint"], ["a"]), (True, ["Open", "Omen"], ["a", "b"])]
)
def test_each_audience(revealed, texts, figures):
    log = (
        Entry("narration", "Open", "all"),
        Entry("roll", "Omen", "revealed", "Hint", dice=(Die(12, 4),), good=False),
        Entry("roll", "Mine", dice=(Die(6, 1),)),
    )
    status = Status(figures=(Figure("a", "1", "", "all"), Figure("b", "2", "", "revealed"), Figure("c", "3")))
    public = public_journey(replace(begun(plain_world()).journey, log=log, status=status, revealed=revealed))
    assert [entry.text for entry in public.log] == texts
    assert (public.log[1].dice, public.log[1].good) == ((Die(12, 4),), False if revealed else None)
    assert [figure.label for figure in public.status.figures] == figures


def test_a_goal_under_fog_is_named_once_it_is_seen():
    world = plain_world(places=[Place("Tyr", SOUTH[0]), Place("Urik", SOUTH[-1])])
    world.plane("fog")[FOG_FROM_ROW:] = UNKNOWN
    journey = begun(world, SOUTH).journey
    assert public_journey(journey, world=world).title == "Tyr into the unknown"
    world.layers["fog"][:] = SEEN
    assert public_journey(journey, world=world).title == "Tyr to Urik"


def test_an_open_roll_shows_its_dice_and_not_its_modifiers():
    journey, roll = begun(plain_world()).journey, Roll("Look", "Kesh", (20,), [("Peril", -5)], "under")
    assert public_journey(journey, roll).prompt is None
    assert public_journey(journey, replace(roll, open=True)).prompt.lines == ("Roll d20",)
    assert "Peril −5" not in as_text(public_journey(journey, replace(roll, open=True)))


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_no_moment_of_a_journey_names_a_secret(system):
    world = secretive_world()
    for seed in range(8):
        play, dice = begun(world, system=system), random.Random(seed).random
        play.note(WORD)
        while True:
            public = public_journey(play.journey, play.prompt)
            assert WORD not in as_text(public)
            told = as_text((public.log, public.prompt, public.status, public.figures))
            assert "Peril" not in told and "Number of events" not in told
            if play.prompt is None:
                break
            play.answer(play.prompt.automatic(dice))


def test_a_players_copy_holds_no_secret_and_can_be_saved(tmp_path):
    world = secretive_world()
    play = begun(world)
    play.note(WORD)
    play.play_on(random.Random(1).random)
    story = Story(journey=play.journey, override=5, house_rules={"darksun": {"x": WORD}})
    copy = public_campaign(Campaign(world, story.with_new_party(play.journey.party)))
    assert WORD not in as_text((copy.story, copy.world.details)) and copy.story.override is None
    assert copy.story.chronicle[0].log == public_journey(play.journey).log
    save(copy, tmp_path / "players.hexjourney")
    assert load(tmp_path / "players.hexjourney") == copy


def test_a_map_that_is_all_fog_can_be_saved(tmp_path):
    world = plain_world()
    world.layers["fog"][:] = UNKNOWN
    save(public_campaign(Campaign(world, Story())), tmp_path / "fog.hexjourney")
    assert not load(tmp_path / "fog.hexjourney").world.terrain_counts()


@pytest.mark.parametrize(
    ("system", "words"),
    [
        ("gloomtrail", "challenge needs"),
        ("gloomtrail", "It has"),
        ("tarisia", "Legs at"),
        ("journeying", "gallons"),
    ],
)
def test_numbers_from_the_whole_route_are_told_only_without_fog(system, words):
    def told(world):
        setup = setup_for(system, survey_path(world, SOUTH), None, None, {"terrain_slows": True})
        play, dice = Playthrough.begin(setup), random.Random(1).random
        play.play_on(dice)
        return [entry.text for entry in public_journey(play.journey).log if entry.step < len(SOUTH) - 1]

    assert any(words in text for text in told(plain_world()))
    assert not any(words in text for text in told(fogged_world()))
