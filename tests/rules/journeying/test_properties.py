"""What holds for any party, route, fog, house rules and choices."""

import random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexjourney.formats.party_file import sample_party
from hexjourney.routing.surveyor import survey_listed
from hexjourney.rules.journey import Journey
from hexjourney.rules.playthrough import Playthrough
from hexjourney.rules.prompts import Ask, Choose, Roll
from tests.rules.journeying.table import RULES, Table, fogged, party, plan, setup

GROUND = survey_listed("road:1,salt-flats:1,mountains:1,forest:1,silt-unknown:1").steps
BOOK = RULES.book


def value_for(field, rng):
    if field.choices:
        return rng.choice(list(field.choices))
    if isinstance(field.default, bool):
        return rng.random() < 0.5
    if isinstance(field.default, str):
        return rng.choice(["", "+4", "−2"])
    return type(field.default)(
        rng.choice([field.low, rng.uniform(field.low, min(field.high, 60)), field.high])
    )


def some(fields, rng, share):
    return {field.key: value_for(field, rng) for field in fields if rng.random() < share}


def random_survey(rng):
    survey = fogged("".join(rng.choice(".?") * rng.randint(1, 15) for _ in range(rng.randint(1, 5))))
    steps = [
        replace(rng.choice(GROUND), hex=step.hex, known=step.known, water=rng.random() < 0.1)
        for step in survey.steps
    ]
    return replace(survey, steps=tuple(steps), miles_per_hex=rng.choice([2, 5, 12, 30]))


def random_setup(rng):
    sheets = [some(BOOK.character, rng, 0.7) for _ in range(rng.randint(1, 6))]
    sheets[0]["exhaustion"] = rng.randint(0, 5)
    rules = some(
        (*BOOK.table_fields["numbers"], *BOOK.table_fields["orders"]), rng, rng.choice([0, 0.1, 0.6])
    )
    who = party(*sheets, **some(BOOK.party, rng, 0.4))
    return setup(random_survey(rng), who, some(BOOK.options, rng, 0.7), **rules)


def any_answer(prompt, rng):
    if isinstance(prompt, Choose):
        return rng.randrange(len(prompt.options))
    if isinstance(prompt, Ask):
        return some(prompt.fields, rng, 0.3)
    assert isinstance(prompt, Roll) and prompt.why
    return rng.randrange(len(prompt.outcomes)) if rng.random() < 0.3 else prompt.automatic(rng.random)


def places(look):
    return ("Old Fort", "Dry Well")[: look.hex.q % 3]


seeds = st.integers(0, 10**9).map(random.Random)


@given(seeds)
@settings(max_examples=60)
def test_any_play_ends_undoes_resumes_and_keeps_supplies_in_bounds(rng):
    table = Playthrough.begin(random_setup(rng), places)
    for _ in range(25):
        if table.prompt is None:
            break
        before, prompt = table.journey, table.prompt
        table.answer(answer := any_answer(prompt, rng))
        after = table.journey
        assert all(value >= 0 for value in after.party.sheet("journeying").values())
        assert after.step >= before.step and after.day >= before.day
        if rng.random() < 0.2:
            table.step_back()
            assert (table.journey, table.prompt) == (before, prompt)
            table.answer(answer)
            assert table.journey == after
    resumed = Playthrough(msgspec.json.decode(msgspec.json.encode(table.journey), type=Journey), places)
    assert (resumed.journey, resumed.prompt) == (table.journey, table.prompt)
    resumed.play_on(rng.random)
    assert resumed.journey.finished
    assert all(value >= 0 for value in resumed.journey.party.sheet("journeying").values())
    days = [entry.day for entry in resumed.journey.log]
    assert days == sorted(days)
    for member in resumed.journey.party.members:
        for field in BOOK.character:
            field.checked(member.sheet("journeying").get(field.key, field.default))


@given(seeds)
@settings(max_examples=100)
def test_a_forecast_plays_the_same_journey_as_the_table(rng):
    start, seed = RULES.prepare(random_setup(rng)), rng.random()

    def played(log):
        trip, dice = start(log), random.Random(seed).random
        play = trip.play()
        prompt = next(play)
        try:
            while True:
                prompt = play.send(prompt.automatic(dice))
        except StopIteration:
            return trip.outcome(), trip.party(), trip.step

    assert played(None) == played([])


@given(seeds)
@settings(max_examples=100)
def test_a_journey_with_no_mishap_keeps_to_its_plan(rng):
    facts = (random_survey(rng), party({"role": "navigator"}), some(BOOK.options[:2], rng, 1))
    rules = {"use_navigator": False, "fast_exhaustion": 0, "terrain_slows": rng.random() < 0.3}
    planned, table = plan(*facts, **rules), Table.of(*facts, **rules).finish()
    assert (table.journey.day, table.each("exhaustion")) == (planned.days, [0])
    assert sum(text.startswith("Leg") for text in table.texts("stage")) == planned.data["legs"]


def test_the_sample_party_fills_every_role_and_an_empty_party_has_a_plan():
    sample = sample_party("journeying")
    assert RULES.suggest_roles(sample, BOOK.tables({})) == sample
    assert plan("road:10", replace(sample, members=())).days == 2
