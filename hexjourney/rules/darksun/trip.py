"""A Dark Sun journey from end to end: Embarkation, events and Arrival."""

from collections.abc import Callable

from hexjourney.phrases import counted
from hexjourney.rules.darksun import encounters, wilds
from hexjourney.rules.darksun.arrival import arrive
from hexjourney.rules.darksun.checks import check
from hexjourney.rules.darksun.choices import settle_deaths
from hexjourney.rules.darksun.names import EVENTS
from hexjourney.rules.darksun.omen import FINE_WEATHER, HARSH_WEATHER, labelled
from hexjourney.rules.darksun.plan import peril_figure
from hexjourney.rules.darksun.roles import best_at
from hexjourney.rules.darksun.standing import party_of, status_of
from hexjourney.rules.darksun.trek import Trek
from hexjourney.rules.darksun.upkeep import pass_days
from hexjourney.rules.log import Status
from hexjourney.rules.party import Party
from hexjourney.rules.prompts import Play

_EVENT_TABLE: tuple[Callable[[Trek], Play[object]], ...] = (
    encounters.chance_encounter,
    wilds.feasts_beneath_the_moons,
    wilds.obstacle,
    encounters.in_need_of_help,
    encounters.unwelcome_encounter,
    wilds.stark_wonder,
    wilds.hunt,
    wilds.scattered_oases,
    wilds.lingering_memory,
    wilds.bleak_place,
    encounters.monstrous_abominations,
    encounters.what_lurks,
)


class DarkSunTrip(Trek):
    def play(self) -> Play[None]:
        yield from self._embark()
        if not self.living:
            return
        omen, course = self.omen, self.course
        events = self._event_count((yield omen.count_roll))
        for number in range(1, events + 1):
            step, day = course.event_place(number)
            if self.days_kept < day - 1:
                yield from pass_days(self, day - 1)
            if not self.living:
                return
            self.step, self.day = step, day
            row = self.row(omen.event_roll, (yield omen.event_roll))
            self._begin_event(row)
            yield from _EVENT_TABLE[row - 1](self)
            if self.dying:
                yield from settle_deaths(self)
        yield from pass_days(self, course.days)
        if self.living:
            yield from arrive(self)
        if self.dying:
            yield from settle_deaths(self)

    def status(self) -> Status:
        return status_of(self)

    def party(self) -> Party:
        return party_of(self)

    def outcome(self) -> tuple[float, ...]:
        everyone = self.everyone
        lost = 0
        for each in everyone:
            lost += each.full["con"] - each.scores["con"]
        died = len(self.living) < len(everyone)
        return died, lost / len(everyone), self.day, self.fights > 0, self.events, self.arrival, self.omen.row

    def _embark(self) -> Play[None]:
        outset = self.outset
        self.write("stage", "Embarkation", "all")
        if outset.someone_is_dying:
            yield from settle_deaths(self)
            if not self.living:
                return
        if self.course.must_coax:
            yield from self._coax_mounts()
        if self.log is not None:
            peril = peril_figure(self.course)
            self.write("effect", f"Peril Rating {peril.value}. {peril.reason}", "revealed")
        self.say("travel.start")
        roll = (
            outset.embarkation_roll_for(self.living) if outset.someone_is_dying else outset.embarkation_roll
        )
        self.omen = omen = outset.omens[self.row(roll, (yield roll))]
        self.determined = False
        self.gloom = omen.gloom
        for each in self.living:
            each.spared = self.course.eased + (omen.row == FINE_WEATHER)
            each.spared_secretly = omen.row == FINE_WEATHER and self.tables["house.recover-for-show"]
        if self.log is not None:
            self._tell_omen()
        if omen.row == HARSH_WEATHER:
            self.hurt(self.living, omen.peril, secret=True)
            if self.dying:
                yield from settle_deaths(self)

    def _coax_mounts(self) -> Play[None]:
        handler = best_at(self.living, "animal-handling")
        mountains = labelled("Mountains", self.tables["check.mountains"])
        if (
            yield from check(self, handler, "animal-handling", "To lead the mounts all the way.", mountains)
        ) > 0:
            self.say("travel.coaxed", handler.name)
        else:
            self.say("travel.balked", handler.name)
            self.course = self.outset.course_on_foot

    def _tell_omen(self) -> None:
        key, shown = f"embarkation.{self.omen.row}", self.setup.options["hints"]
        hint = self.text(f"{key}.hint")
        self.write("narration", self.text(key), "revealed", hint=hint if shown else "")
        if not shown:
            self.remind(f"To keep it secret, read this instead: {hint}")
        if effects := " ".join(self.omen.effects()):
            self.write("effect", effects, "revealed")

    def _event_count(self, answer: tuple[int] | int) -> int:
        """Unlike a table's row, it has no ceiling, as house rules may raise it."""
        roll = self.omen.count_roll
        count = answer + 1 if isinstance(answer, int) else max(1, answer[0] + roll.bonus)
        if self.log is not None:
            self.write_roll(roll, answer, f"The journey has {counted(count, 'event')}")
        return count

    def _begin_event(self, row: int) -> None:
        self.events += 1
        self.event = EVENTS[row - 1]
        advice = labelled("Travellers’ advice", self.advice)
        self.opening, self.opening_ability = self.omen.opening + advice, self.omen.opening_ability + advice
        self.advice = 0
        if self.log is None:
            return
        heading = f"Event {self.events}: {self.event}"
        if row == len(EVENTS):  # the stranger may pass for an ordinary traveller
            self.write("event", heading, hint=f"Event {self.events}: {EVENTS[0]}")
        else:
            self.write("event", heading, "all")
