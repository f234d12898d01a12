import random

import msgspec
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hexjourney.rules.darksun import SYSTEM
from hexjourney.rules.darksun.names import EMBARKATIONS, OMENS
from hexjourney.rules.journey import Journey
from hexjourney.rules.party import RACES, Member, Party
from hexjourney.rules.playthrough import Playthrough
from hexjourney.rules.prompts import Roll
from tests.builders import setup_for
from tests.rules.darksun.table import Table, party, surveyed
from tests.rules.scripted import any_answer, assert_quiet_play_matches_logged

TERRAINS = ("road", "trail", "sandy-wastes", "forest", "mountains", "silt-unknown", "dead-lands")
SEEDS = st.integers(0, 2**32)


def any_value(field, dice):
    if field.choices:
        return dice.choice(list(field.choices))
    if isinstance(field.default, bool):
        return dice.random() < 0.1
    if isinstance(field.default, str):
        return "<b>{who}"
    small = field.key.startswith(("damage", "slots", "con."))
    return dice.randint(int(field.low), 3 if small else min(int(field.high), 60))


def any_setup(dice):
    def sheet(fields):
        return {"darksun": {field.key: any_value(field, dice) for field in fields}}

    book = SYSTEM.book
    members = [
        Member(f"No. {n}", dice.choice(list(RACES)), sheet(book.character)) for n in range(dice.randint(1, 6))
    ]
    members[0] = members[0].with_values("darksun", {"dead": False})
    hexes = ",".join(
        f"{terrain}:{dice.randint(1, 9)}" for terrain in dice.sample(TERRAINS, dice.randint(1, 3))
    )
    route = surveyed(hexes, **{f"s{dice.randint(0, 20)}": {"water": True} for _ in range(3)})
    who = Party("Anyone", tuple(members), sheet(book.party) if dice.random() < 0.5 else {})
    options = sheet(book.options)["darksun"] | ({"heat": "warm"} if dice.random() < 0.5 else {})
    return setup_for("darksun", route, who, options, sheet(book.table_fields["orders"])["darksun"])


def played(seed):
    dice = random.Random(seed)
    play = Playthrough.begin(any_setup(dice))
    for _ in range(2_000):
        if play.prompt is None:
            break
        play.answer(any_answer(play.prompt, dice))
    return play, dice


@given(SEEDS)
def test_every_journey_ends_in_order_with_sheets_that_can_stand(seed):
    journey = played(seed)[0].journey
    assert journey.finished
    places = [(entry.day, entry.step) for entry in journey.log]
    assert places == sorted(places)
    assert [step for _, step in places] == sorted(step for _, step in places)
    sheets = [each.sheet("darksun") for each in journey.party.members]
    assert journey.step == journey.survey.hexes or all(sheet["dead"] for sheet in sheets)
    for sheet in sheets:
        assert all(field.checked(sheet[field.key]) == sheet[field.key] for field in SYSTEM.book.character)
        assert sheet["dead"] or sheet["damage.con"] < sheet["abilities.con"]
    supplies = journey.party.sheet("darksun")
    if supplies.get("water.capacity") and journey.setup.options["water"] == "sheet":
        assert 0 <= supplies["water.drunk"] <= supplies["water.capacity"]


@given(SEEDS)
def test_stepping_back_saving_and_giving_the_same_answers_gives_the_same_journey(seed):
    play, dice = played(seed)
    whole = play.journey
    play.step_back_to(dice.randrange(len(whole.log)))
    reopened = Playthrough(msgspec.json.decode(msgspec.json.encode(play.journey), type=Journey))
    assert reopened.prompt == play.prompt
    for move in whole.moves[len(reopened.journey.moves) :]:
        reopened.answer(move.answer)
    assert reopened.journey == whole


@given(SEEDS)
def test_quiet_and_logged_plays_come_to_the_same(seed):
    assert_quiet_play_matches_logged(any_setup(random.Random(seed)), seed)


def public(table):
    journey, status = table.journey, table.journey.status
    seen = [(e, e.text if e.audience == "all" else e.hint) for e in journey.log]
    figures = [f for f in (*journey.plan.figures, *status.figures, *status.carried) if f.audience == "all"]
    return [(text, e.step, e.day, e.dice) for e, text in seen if text], status.rows, figures


def test_the_peril_the_embarkation_and_the_number_of_events_change_nothing_public():
    views = []
    for row in range(1, 13):
        table = Table.of(replace(surveyed("salt-flats:20"), override=row % 5 + 1)).roll(row)
        table.overrule(row - 1)
        table.pick(row % 4 + 2).pick(7).pick(3)
        views.append(public(table))
    assert all(view == views[0] for view in views)


def test_players_get_the_hint_only_if_the_gm_asks():
    for hints in (True, False):
        assert ("brown smear" in str(public(Table.of(hints=hints).pick(5)))) == hints


@given(SEEDS)
def test_nothing_public_names_a_secret(seed):
    hidden = {"place": "Hidden Well", "secret": True, "water": True}
    table = Table.of(surveyed("sandy-wastes:9", s4=hidden, s9=hidden), party(), heat="hot")
    dice, shown = random.Random(seed), []
    while (prompt := table.prompt) is not None:
        if prompt.audience == "all":
            shown.append(prompt)
        elif isinstance(prompt, Roll) and prompt.open:
            shown.append((prompt.title, prompt.why, prompt.group))
        table.answer(any_answer(prompt, dice))
    words = str((shown, public(table))).replace("Feasts Beneath the Moons", "")
    assert [
        name for name in ("Hidden Well", "Peril", "terrain", *OMENS, *EMBARKATIONS) if name in words
    ] == []
