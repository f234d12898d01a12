"""Scripted and random play, for the tests of any rule system."""

import random

import msgspec
from hypothesis import strategies as st
from msgspec.structs import replace

from hexjourney.routing.survey import Survey
from hexjourney.routing.surveyor import step_onto
from hexjourney.rules.fields import filled
from hexjourney.rules.journey import Journey
from hexjourney.rules.party import Member, Party
from hexjourney.rules.playthrough import Playthrough
from hexjourney.rules.prompts import Ask, Choose, Roll
from hexjourney.rules.systems import system
from hexjourney.world.terrain import TERRAIN_SETS, terrain_set
from tests.builders import setup_for

GROUND = [step_onto(terrain) for name in TERRAIN_SETS for terrain in terrain_set(name)]
seeds = st.integers(0, 10**9).map(random.Random)


def party_of(system_id, sheets, common):
    """Members are named A, B, C…"""
    members = (Member(chr(65 + i), sheets={system_id: sheet}) for i, sheet in enumerate(sheets))
    return Party("Testers", tuple(members), {system_id: common})


class Script(Playthrough):
    def pick(self, *choices):
        """Each is a table's row from 1, the start of an option, or "" for the standing order."""
        for choice in choices:
            if isinstance(choice, int):
                self.answer(choice - 1)
            else:
                (index,) = self.offers(choice) if choice else (self.prompt.default,)
                self.answer(index)
        return self

    def reopen(self, journey):
        super().__init__(journey, self._looker)

    def offers(self, words):
        assert isinstance(self.prompt, Choose), self.prompt
        return [index for index, option in enumerate(self.prompt.options) if option.startswith(words)]

    def roll(self, *rolls):
        """Each is a face, or a tuple of faces."""
        for faces in rolls:
            assert isinstance(self.prompt, Roll), self.prompt
            self.answer(faces if isinstance(faces, tuple) else (faces,))
        return self

    def fill(self, **values):
        assert isinstance(self.prompt, Ask), self.prompt
        self.answer({key.replace("_", "."): value for key, value in values.items()})
        return self

    def each(self, key):
        rules = system(self.journey.setup.system)
        sheets = (member.sheet(rules.id) for member in self.journey.party.members)
        return [filled(rules.book.character, sheet)[key] for sheet in sheets]

    def finish(self, die=0.5):
        self.play_on(lambda: die)
        return self

    def figure(self, label):
        return next((each.value for each in self.journey.status.figures if each.label == label), None)

    def texts(self, kind=None):
        return [entry.text for entry in self.journey.log if kind in (None, entry.kind)]

    def told(self):
        """All of the log that players may read."""
        return "\n".join(entry.text if entry.audience == "all" else entry.hint for entry in self.journey.log)


def any_values(fields, rng, share):
    def value_for(field):
        if field.choices:
            return rng.choice(list(field.choices))
        if field.pattern:
            return rng.choice(["", "+4", "−2"])
        if isinstance(field.default, str):
            return "Some {words} of\n\nthe GM’s" if not field.prose else "Mine"
        if isinstance(field.default, bool):
            return rng.random() < 0.5
        high = min(field.high, 60)
        return type(field.default)(rng.choice([field.low, rng.uniform(field.low, high), high]))

    return {field.key: value_for(field) for field in fields if rng.random() < share}


def any_setup(system_id, rng, **options):
    book = system(system_id).book
    steps = [replace(rng.choice(GROUND), settlement=rng.random() < 0.1) for _ in range(rng.randint(2, 20))]
    sheets = [any_values(book.character, rng, 0.6) for _ in range(rng.choice([1, 2, 4, 6, 30]))]
    sheets[0] = {}
    tables = [field for fields in book.table_fields.values() for field in fields]
    return setup_for(
        system_id,
        Survey(steps[0], tuple(steps[1:]), rng.choice([1, 5, 12])),
        party_of(system_id, sheets, any_values(book.party, rng, 0.5)),
        any_values(book.options, rng, 0.6) | options,
        any_values(tables, rng, rng.choice([0, 0.1, 0.5])),
    )


def any_answer(prompt, rng):
    if isinstance(prompt, Choose):
        return rng.randrange(len(prompt.options))
    if isinstance(prompt, Ask):
        return any_values(prompt.fields, rng, 0.3)
    assert prompt.why
    if isinstance(prompt, Roll) and rng.random() < 0.2:
        return rng.randrange(len(prompt.outcomes))
    return prompt.automatic(rng.random)


def assert_sheets_are_valid(journey):
    book, party = system(journey.setup.system).book, journey.party
    for fields, holders in ((book.character, party.members), (book.party, [party])):
        for field in fields:
            for holder in holders:
                field.checked(holder.sheet(journey.setup.system).get(field.key, field.default))


def assert_play_undoes_resumes_and_ends(setup, rng):
    table = Playthrough.begin(setup)
    for _ in range(rng.randint(0, 60)):
        if table.prompt is None:
            break
        before, prompt = table.journey, table.prompt
        table.answer(answer := any_answer(prompt, rng))
        after = table.journey
        assert after.step >= before.step and after.day >= before.day
        if rng.random() < 0.1:
            assert_sheets_are_valid(after)
            table.step_back()
            assert (table.journey, table.prompt) == (before, prompt)
            table.answer(answer)
            assert table.journey == after
    resumed = Playthrough(msgspec.json.decode(msgspec.json.encode(table.journey), type=Journey))
    assert (resumed.journey, resumed.prompt) == (table.journey, table.prompt)
    resumed.play_on(rng.random)
    assert resumed.journey.finished and resumed.journey.step == setup.survey.hexes
    assert_sheets_are_valid(resumed.journey)


def prompts_of(trip, answer):
    """Play a trip, yielding each prompt before `answer` is called on it."""
    play = trip.play()
    try:
        prompt = next(play)
        while True:
            yield prompt
            prompt = play.send(answer(prompt))
    except StopIteration:
        return


def assert_quiet_play_matches_logged(setup, seed):
    start = system(setup.system).prepare(setup)

    def played(log):
        trip, dice = start(log), random.Random(seed).random
        asked = [type(prompt) for prompt in prompts_of(trip, lambda prompt: prompt.automatic(dice))]
        return asked, trip.outcome(), trip.party(), trip.step

    assert played(None) == played([]) == played(None)
