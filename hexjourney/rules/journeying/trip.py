"""The journey itself: legs, pace, and the days of each."""

from hexjourney.phrases import counted, listed
from hexjourney.rules.journeying import exploring, forms, skills, upkeep
from hexjourney.rules.journeying.expedition import Expedition
from hexjourney.rules.journeying.status import pace_effects, party_of, status_of
from hexjourney.rules.journeying.tables import PACES
from hexjourney.rules.journeying.travellers import ROLES
from hexjourney.rules.log import Status
from hexjourney.rules.party import Party
from hexjourney.rules.prompts import Choose, Play

_ACTIONS = {
    "travel": "Travel on until something happens",
    "day": "Travel one day",
    "explore": "Explore for a day",
    "stop": "Stop, for a Long Rest or to Hunker Down",
    "amend": "Change supplies or condition",
}


class JourneyingTrip(Expedition):
    def play(self) -> Play[None]:
        self._set_out()
        while not self.over:
            if self.exploring and not self.astray and self.course.known_again(self.step):
                self._begin_new_journey()
            if self.leg < self.tables.legs(self.day - self.first_day + 1):
                self._begin_leg()
            yield from self._decide_the_day() if self.pace else self._choose_pace()
        self._finish()

    def _set_out(self) -> None:
        if self.log is not None:
            self.write("stage", "Setting out", "all")
            self.narrate("set_out", start=self.course.survey.start.told_as("your camp"))
            followers = self.baggage.followers
            tail = f" Followers ({followers}) bring their own." if followers else ""
            text = f"The party carries {listed(self.baggage.supplies())}.{tail}"
            self.tell(text, self.supplies_audience, f"The party carries supplies for the way.{tail}")
        if self.exploring:
            exploring.begin_exploring(self)

    def _begin_new_journey(self) -> None:
        self.exploring = self.skills_open = False
        self.first_day, self.leg = self.day, 0
        self.skills_used.clear()
        self.look_around()
        self.write("stage", "A new journey", "all")
        self.narrate("known_again")

    def _begin_leg(self) -> None:
        self.leg += 1
        self.pace, self.paid_for_haste = "", False
        self.vista_beyond = (self.step + self._end_of_stretch) / 2
        if self.log is not None:
            self.write("stage", f"Leg {self.leg}", "all")
        self._open_skills()
        if self.leg > 1 and (artisan := self.roles.get("artisan")):
            for each in self.living:
                each.inspiration = True
            if self.log is not None:
                text = f"{artisan.name}, Inspiring Bond: everyone has Inspiration."
                self.write("effect", text, "all", good=True)

    @property
    def _end_of_stretch(self) -> int:
        """Where this travel, or this exploration, is set to end."""
        return self.course.exploring_until(self.step) if self.exploring else self.course.edge(self.step)

    def _open_skills(self) -> None:
        """Limited Skills open once the journey is set to last, or has lasted, more than one leg."""
        if self.skills_open or not self.roles:
            return
        if self.day - self.first_day + self.days_to(self._end_of_stretch) > self.tables.leg_days:
            self.skills_open = True
            if self.log is not None:
                names = listed(ROLES[role] for role in skills.ready(self))
                self.write("effect", f"More than one leg, so Limited Skills are open: {names}.", "all")

    def _choose_pace(self) -> Play[None]:
        choice = Choose("Choose the pace", "", PACES, PACES.index(self.outset.pace), audience="all")
        if self.log is not None:
            choice.title = f"Leg {self.leg}: choose the pace"
            choice.options = [self._pace_option(pace) for pace in PACES]
            effects = (f"{pace.title()}: {pace_effects(pace, self.tables)}" for pace in ("fast", "slow"))
            choice.why = " ".join(effects) + " Miles a day are a stand-in."
        pace = PACES[(yield choice)]
        if pace == "stopped":
            yield from self._stop(self._days_left_in_leg)
            return
        self.pace = pace
        if self.log is not None:
            self.write(
                "effect", f"{self._pace_option(pace)}. {pace_effects(pace, self.tables)}".strip(), "all"
            )
            self.narrate(pace)

    def _pace_option(self, pace: str) -> str:
        if pace == "stopped":
            return "Stopped: Long Rest or Hunker Down"
        levels = self.tables.fast_exhaustion if pace == "fast" else 0
        cost = f", for {counted(levels, 'level')} of Exhaustion" if levels else ""
        return f"{pace.title()}: {counted(self.units * self.tables.speed(pace), 'unit')} a day{cost}"

    @property
    def _days_left_in_leg(self) -> int:
        return self.tables.leg_days - self.day_of_leg + 1

    def _standing_order(self) -> str:
        if role := skills.ordered(self):
            return role
        worn_out = max([each.exhaustion for each in self.living]) >= self.tables.resting_level
        if worn_out and upkeep.provided_for(self):
            return "stop"
        return "explore" if self.exploring else "travel"

    def _decide_the_day(self) -> Play[None]:
        self._open_skills()
        moves = ["explore"] if self.exploring else ["travel", "day"]
        actions = [*moves, "stop", *skills.ready(self), "amend"]
        order = self._standing_order()
        choice = Choose("", "", actions, actions.index(order))
        if self.log is not None:
            choice.title = f"Day {self.day}"
            choice.options = [_ACTIONS.get(action) or skills.label(self, action) for action in actions]
            left = counted(self.course.end - self.step, "hex", "hexes")
            choice.why = f"{left} to go: {counted(self.days_to(self.course.end), 'day')} at this pace."
        match action := actions[(yield choice)]:
            case "travel":
                yield from self._travel(self._days_left_in_leg, order)
            case "day" | "explore":
                yield from self._travel(1, order)
            case "stop":
                yield from self._stop(1)
            case "amend":
                yield from forms.amend(self)
            case _:
                yield from skills.use(self, action)

    def _travel(self, days: int, order: str) -> Play[None]:
        """Days pass together until one is eventful, or the standing orders want something new."""
        self.eventful = False
        for _ in range(days):
            yield from self._day_on_the_move()
            if not self._dawn() or self._standing_order() not in (order, "travel"):
                break
        self.sum_up()

    def _day_on_the_move(self) -> Play[None]:
        course, first = self.course, self.step
        self.in_hand += self.units_today
        self.doubled_days = max(0, self.doubled_days - 1)
        yield from self._offer_vista(course.reach(first, self.in_hand))
        if not self.exploring:
            edge = course.edge(first)
            self.move_to(min(edge, course.reach(first, self.in_hand)))
            if self.step == edge < course.end:
                yield from exploring.reach_the_edge(self)
        ventures = self.exploring and (
            self.step == first or course.reach(self.step, self.in_hand) > self.step
        )
        if ventures:
            yield from exploring.explore(self)
        if self.step == first and not self.astray and self.log is not None:
            self.spend_day()
        self.over = self.over or self.step == course.end
        if self.pace == "fast" and not self.paid_for_haste:
            self.paid_for_haste = True
            upkeep.exhaust(self, self.living, self.tables.fast_exhaustion, "Fast pace")
            yield from upkeep.bury(self)
        if self.living:
            yield from self._evening(first, checked=ventures, resting=False)

    def _stop(self, days: int) -> Play[None]:
        """The Stopped pace, for part of a leg or the whole of it."""
        stop = yield from forms.terms_of_stop(self, days, self._days_left_in_leg)
        self.stopped, self.eventful = True, False
        self.narrate("stopped")
        if stop.work == "stronghold":
            self.write("reminder", "Count the days of work under your rules for Strongholds.")
        for _ in range(stop.days):
            yield from self._offer_vista(self.step)
            if self.log is not None:
                self.spend_day(stop.doing())
            yield from self._evening(self.step, checked=self.exploring, resting=stop.safe)
            if not self._dawn():
                break
        self.sum_up()
        self.stopped = False

    def _offer_vista(self, bound_for: int) -> Play[None]:
        """Half-way through the leg, or half-way to the journey's end if that comes first."""
        beyond = self.vista_beyond
        if beyond is not None and (bound_for > beyond or 2 * self.day_of_leg > self.tables.leg_days):
            yield from exploring.vista(self)

    def _evening(self, first: int, *, checked: bool, resting: bool) -> Play[None]:
        upkeep.draw_water(self, first)
        provided = yield from upkeep.eat_and_drink(self)
        animals_fed = upkeep.feed_animals(self)
        if not self.living:
            return
        if checked and (yield from exploring.encounter_check(self, resting=resting)):
            self.write("effect", "The party gets no Long Rest.", "all", good=False)
        elif resting:
            upkeep.long_rest(self, provided, animals_fed=animals_fed)
        if not (self.over or self.eventful or upkeep.provided_for(self)):
            self.eventful = True
            self.write("effect", "There is not enough food and water for tomorrow.", "all", good=False)

    def _dawn(self) -> bool:
        """Turn to the next day. Returns whether it may pass without a word from the GM."""
        if self.over:
            return False
        self.day += 1
        if self.vantage is not None:
            self.vantage = None
            self.look_around()
        return not self.eventful

    def _finish(self) -> None:
        if self.log is None:
            return
        if not self.living:
            self.write("stage", "The party is lost", "all", good=False)
            self.narrate("perish")
            return
        arrived = self.step == self.course.end
        self.write("stage", "Arrival" if arrived else "The journey ends", "all")
        if arrived:
            self.narrate("arrive", end=self.here.told_as("the place you set out for"))
        supplies = listed(self.baggage.supplies())
        text = f"After {counted(self.day, 'day')}, the party has {supplies} left."
        self.tell(text, self.supplies_audience, "")

    def status(self) -> Status:
        return status_of(self)

    def party(self) -> Party:
        return party_of(self)

    def outcome(self) -> tuple[float, ...]:
        set_out = len(self.outset.living)
        return (
            len(self.living) < set_out,
            self.levels_gained / set_out,
            self.day,
            bool(self.went_without),
            self.rations_eaten,
            self.water_drunk,
            self.encounters,
            self.strays,
        )
