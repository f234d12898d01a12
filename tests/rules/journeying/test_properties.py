"""What holds for any party, route, fog, house rules and choices."""

import msgspec
from hypothesis import given, settings
from msgspec.structs import replace

from hexjourney.formats.party_file import sample_party
from hexjourney.routing.surveyor import survey_listed
from hexjourney.rules.journey import Journey
from hexjourney.rules.playthrough import Playthrough
from tests.rules.journeying.table import RULES, Table, fogged, party, plan, setup
from tests.rules.scripted import any_answer, any_values, assert_quiet_play_matches_logged, seeds

GROUND = survey_listed("road:1,salt-flats:1,mountains:1,forest:1,silt-unknown:1").steps
BOOK = RULES.book


def random_survey(rng):
    survey = fogged("".join(rng.choice(".?") * rng.randint(1, 15) for _ in range(rng.randint(1, 5))))
    steps = [
        replace(rng.choice(GROUND), hex=step.hex, known=step.known, water=rng.random() < 0.1)
        for step in survey.steps
    ]
    return replace(survey, steps=tuple(steps), miles_per_hex=rng.choice([2, 5, 12, 30]))


def random_setup(rng):
    sheets = [any_values(BOOK.character, rng, 0.7) for _ in range(rng.randint(1, 6))]
    sheets[0]["exhaustion"] = rng.randint(0, 5)
    rules = any_values(
        (*BOOK.table_fields["numbers"], *BOOK.table_fields["orders"]), rng, rng.choice([0, 0.1, 0.6])
    )
    who = party(*sheets, **any_values(BOOK.party, rng, 0.4))
    return setup(random_survey(rng), who, any_values(BOOK.options, rng, 0.7), **rules)


def places(look):
    return ("Old Fort", "Dry Well")[: look.hex.q % 3]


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
    assert_quiet_play_matches_logged(random_setup(rng), rng.random())


@given(seeds)
@settings(max_examples=100)
def test_a_journey_with_no_mishap_keeps_to_its_plan(rng):
    facts = (random_survey(rng), party({"role": "navigator"}), any_values(BOOK.options[:2], rng, 1))
    rules = {"use_navigator": False, "fast_exhaustion": 0, "terrain_slows": rng.random() < 0.3}
    planned, table = plan(*facts, **rules), Table.of(*facts, **rules).finish()
    assert (table.journey.day, table.each("exhaustion")) == (planned.days, [0])
    assert sum(text.startswith("Leg") for text in table.texts("stage")) == planned.data["legs"]


def test_the_sample_party_fills_every_role_and_an_empty_party_has_a_plan():
    sample = sample_party("journeying")
    assert RULES.suggest_roles(sample, BOOK.tables({})) == sample
    assert plan("road:10", replace(sample, members=())).days == 2
