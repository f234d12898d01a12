"""Known and unknown areas, fog and secrets."""

import icepool
import pytest
from msgspec.structs import replace

from hexjourney.campaign.travel import looker, uncovered
from hexjourney.grid.hexes import Hex
from hexjourney.routing.surveyor import survey_path
from hexjourney.rules.forecast import Forecast
from hexjourney.world.map import EXPLORED, UNKNOWN
from tests.builders import plain_world
from tests.rules.journeying.table import QUIET, RULES, Table, fogged, party, plan, setup

NAVIGATOR = {"role": "navigator"}


def test_the_journey_ends_at_the_edge_and_exploration_goes_a_day_at_a_time():
    table = Table.of(fogged("." * 7 + "?" * 13), party(NAVIGATOR)).pick("Average", "Travel on until")
    assert (table.prompt.title, table.journey.step, table.journey.day) == ("The edge of the known", 7, 2)
    assert table.pick("Explore onward").roll(1).journey.step == 10
    assert not table.offers("Travel")
    assert (table.pick("Explore").prompt.title, table.journey.step) == ("Encounter check", 15)


def test_the_party_may_go_no_further_than_the_edge():
    journey = Table.of(fogged("...???"), explore=False).finish().journey
    assert (journey.finished, journey.step, journey.day) == (True, 3, 1)


def test_the_plan_says_where_the_known_ends_and_what_to_pack():
    planned = plan(fogged("...???..?"))
    assert planned.figures[-1].value == "After 3 hexes"
    assert [(each.first, each.last) for each in planned.stretches] == [(3, 6), (8, 9)]
    assert plan(fogged("...???..?"), None, planned.cautions[0].options).cautions == ()


def test_going_back_to_travel_starts_legs_and_skills_afresh():
    survey = fogged("?" * 45 + "." * 45)
    assert plan(survey).data["legs"] == 4
    table = Table.of(survey, party(NAVIGATOR), **QUIET).finish(die=0.1)
    legs = ["Leg 1", "Leg 2"]
    assert table.texts("stage") == [
        "Setting out",
        "Exploring the unknown",
        *legs,
        "A new journey",
        *legs,
        "Arrival",
    ]
    assert sum("Strider:" in text for text in table.texts("roll")) == 2


@pytest.mark.parametrize(("terrain", "dc"), [("verdant-belt", 10), ("salt-flats", 12), ("mountains", 16)])
def test_without_a_navigator_a_failed_check_strays_a_hex(terrain, dc):
    table = Table.of(fogged("?" * 20, terrain), party({}, {"pathfinding": "2"})).pick("Average", "Explore")
    assert (table.prompt.who, table.roll(dc - 2).journey.step, table.journey.off_route) == ("B", 5, None)
    table.step_back()
    off = table.roll(dc - 3).journey.off_route
    assert (table.journey.step, off.distance(Hex(4, 0)), off.distance(Hex(5, 0))) == (4, 1, 1)
    journey = table.roll(1).pick("Explore").roll(20).journey
    assert (journey.step, journey.off_route) == (9, None)


def test_a_party_that_always_strays_still_arrives():
    survey = replace(fogged("???"), miles_per_hex=24)
    journey = Table.of(survey, None, {"spare_days": 3}, stray_dc=30).finish().journey
    assert (journey.step, journey.day) == (3, 6)


def test_encounters_draw_on_nearby_places_before_the_table():
    table = Table.of(fogged("?" * 30), party(NAVIGATOR), looker=lambda look: ("Black Well",)).pick("Average")
    assert table.pick("Explore").roll(15).prompt.title == "Day 2"
    assert table.pick("Explore").roll(16).texts("event")[-1] == "An encounter near Black Well"
    table.pick("Carry on", "Explore").roll(20).roll(1)
    assert "hunts the salt flats" in table.texts("narration")[-1]


def test_the_planner_can_fortify_before_an_encounter():
    table = Table.of(fogged("?" * 50), party(NAVIGATOR, {"role": "planner"})).pick("Average", "Explore")
    assert table.roll(20).roll(1).order.startswith("Inspired Ingenuity")
    assert table.pick("Inspired").roll(4).prompt.title == "Play the encounter"


@pytest.mark.parametrize(("ruling", "level"), [("It breaks", 6), ("The party rests", 1)])
def test_an_encounter_may_break_a_rest(ruling, level):
    table = Table.of(fogged("?" * 30), party({"exhaustion": 6})).pick("Average").stop()
    assert table.roll(20).roll(1).pick(ruling).each("exhaustion") == [level]


def test_the_forecast_agrees_with_icepool():
    forecast = Forecast(setup(fogged("?" * 5), party({"survival": 2}), {"spare_days": 1})).run(4000)
    strays = float((icepool.d20 + 2 < 12).probability(True))
    encounters = (1 + strays) * float((icepool.d20 >= 16).probability(True))
    means = {each.key: forecast.mean(each) for each in RULES.measures}
    assert means["mean_strays"] == pytest.approx(strays, abs=0.03)
    assert means["mean_encounters"] == pytest.approx(encounters, abs=0.03)


class TestFog:
    def start(self, who, length=12, mountain=None):
        self.world = world = plain_world(60, 30)
        world.layers["fog"][:] = UNKNOWN
        self.path = [world.grid.hex_at_offset(6 + i, 15) for i in range(length + 1)]
        if mountain:
            world.layers["terrain"][world.grid.cell(self.path[mountain])] = world.terrain_value("mountains")
        return Table.of(survey_path(world, self.path), who, **QUIET).pick("Average")

    def lifted(self, table):
        paint = uncovered(self.world, table.journey)
        return dict(zip(self.world.grid.hexes(paint.cells), paint.values.tolist(), strict=True))

    def around(self, hexes, radius):
        near = (Hex(at.q + q, at.r + r) for at in hexes for q in range(-9, 10) for r in range(-9, 10))
        return {each for each in near if any(each.distance(at) <= radius for at in hexes)}

    def test_one_hex_is_seen_and_two_from_high_ground(self):
        table = self.start(party(NAVIGATOR), mountain=3).pick("Explore")
        fog = self.lifted(table)
        assert fog.keys() == self.around(self.path[:6], 1) | self.around([self.path[3]], 2)
        assert {at for at, state in fog.items() if state == EXPLORED} == set(self.path[:6])
        table.step_back()
        assert self.lifted(table).keys() == self.around(self.path[:1], 1)

    def test_surveillance_widens_one_days_sight(self):
        table = self.start(party(NAVIGATOR, {"role": "scout"}), length=45, mountain=8)
        table.pick("Explore", "Surveillance").roll(15).pick("Explore", "Explore")
        wide = self.around(self.path[5:11], 3) | self.around([self.path[8]], 5)
        assert self.lifted(table).keys() == self.around(self.path[:16], 1) | wide

    def test_straying_uncovers_where_the_party_really_went(self):
        table = self.start(party()).pick("Explore").roll(1)
        assert self.lifted(table).keys() == self.around([*self.path[:5], table.journey.off_route], 1)


def test_players_learn_nothing_from_secrets():
    def public(terrain, place, near, check):
        survey = fogged("?" * 20)
        ahead = [replace(step, name=terrain, grade=len(terrain) % 5 + 1) for step in survey.steps[5:]]
        camp = replace(survey.steps[4], place=place, secret=bool(place))
        table = Table.of(replace(survey, steps=(*survey.steps[:4], camp, *ahead)), looker=lambda look: near)
        table.pick("Average", "Explore").roll(20).roll(check)
        if check == 20:
            table.pick("Carry on")
        table.pick("Stop").answer({})
        journey = table.roll(1).journey
        figures = [
            each for each in (*journey.plan.figures, *journey.status.figures) if each.audience == "all"
        ]
        return [entry.text if entry.audience == "all" else entry.hint for entry in journey.log], figures

    (plain, plain_figures), (secret, secret_figures) = (
        public("Bog", "", (), 1),
        public("Lava", "Lair", ("Lair",), 20),
    )
    assert (list(filter(None, plain)), plain_figures) == (list(filter(None, secret)), secret_figures)


@pytest.mark.parametrize("barrier", ["silt-unknown", "blank", "the map’s edge"])
def test_a_party_strays_only_onto_ground_that_it_can_walk(barrier):
    world = plain_world(12, 12)
    world.layers["fog"][:] = UNKNOWN
    grid, row = world.grid, 0 if barrier == "the map’s edge" else 5
    path = [grid.hex_at_offset(column, row) for column in range(2, 10)]

    def strayed_to():
        tables = (Table.of(survey_path(world, path), looker=looker(world), **QUIET) for _ in range(2))
        return {t.pick("Average", "Explore").roll(face).journey.off_route for face, t in enumerate(tables, 1)}

    def bar(row):
        cells = grid.cells([grid.hex_at_offset(column, row) for column in range(12)])
        world.layers["terrain"][cells] = world.terrain_value(barrier) if barrier.startswith("silt") else 0

    if row:
        assert len(strayed_to()) == 2
        bar(row - 1)
    assert [at.r - path[0].r for at in strayed_to()] == [1]
    bar(row + 1)
    assert strayed_to() == {None}


@pytest.mark.parametrize(
    ("choice", "exhaustion", "dice", "kept"),
    [("", 0, (20,), True), ("Spend", 0, (20, 20), False), ("Spend", 8, (20,), False)],
)
def test_inspiration_buys_advantage(choice, exhaustion, dice, kept):
    who = party({"inspiration": True, "exhaustion": exhaustion})
    table = Table.of(fogged("?" * 20), who).pick("Average", "Explore", choice)
    assert (table.prompt.dice, table.prompt.keep == "low", table.each("inspiration")) == (dice, False, [kept])


def test_inspiration_is_not_offered_on_top_of_advantage():
    table = Table.of(fogged("?" * 20), party({"inspiration": True})).pick("Slow", "Explore")
    assert (table.prompt.dice, table.each("inspiration")) == ((20, 20), [True])
