"""A Tarisia journey from the deal to the destination."""

from hexjourney.phrases import counted
from hexjourney.rules.cards import FACEDOWN, card_name
from hexjourney.rules.log import Status
from hexjourney.rules.party import Party
from hexjourney.rules.prompts import Choose, Play
from hexjourney.rules.system import names
from hexjourney.rules.tarisia.camp import camp, stop_for_the_fallen
from hexjourney.rules.tarisia.course import PACES, REST_CARDS
from hexjourney.rules.tarisia.events import kind_of, resolve
from hexjourney.rules.tarisia.state import State
from hexjourney.rules.tarisia.status import status_of


class TarisiaTrip(State):
    def play(self) -> Play[None]:
        if self.course.quick:
            yield from self._quick_travel()
        else:
            yield from self._set_out()
            yield from self._follow_the_route()
        self.write("stage", "Arrival", "all")
        self.narrate("arrival", place=self.course.survey.steps[-1].told_as("the end of the road"))

    def _quick_travel(self) -> Play[None]:
        whole = self.course.normal_legs
        self.write("stage", "Quick Travel", "all")
        self.narrate("departure")
        card = yield from self.turn(self.deal(), "Quick Travel", why="One card gives the trip’s only event.")
        self.drawn.append(card)
        self.move(0.5, whole / 2)
        yield from resolve(self, card)
        self.move(1, whole)

    def _set_out(self) -> Play[None]:
        course = self.course
        self.write("stage", "Setting out", "all")
        self.narrate("departure")
        if self.log is not None and course.restocked:
            text = f"Caches are topped up to {course.restocked[0].caches_name} for {names(course.restocked)}."
            self.write("effect", text, "all", good=True)
        self.pace = course.pace
        self.impose_pace()
        why = "It is kept for the whole journey, and sets the order of action in events."
        for each in self.travellers:
            each.card = yield from self.turn(self.deal(), "Action Card", each.name, "deal", why)
            if self.log is not None:
                self.write(
                    "roll", f"{each.name} is dealt the {card_name(each.card)}.", "all", cards=(each.card,)
                )
        self.facedown = [self.deal() for _ in range(course.legs)]
        if self.log is not None:
            text = f"The Route is dealt facedown: {counted(course.legs, 'Leg')} at {PACES[self.pace]} Pace."
            hint = f"The Route is dealt facedown, at {PACES[self.pace]} Pace. Nobody can say how far it runs."
            cards = (FACEDOWN,) * course.legs
            self.write(
                "effect", text, "gm" if self.fog_ahead else "all", hint=hint * self.fog_ahead, cards=cards
            )

    def _follow_the_route(self) -> Play[None]:
        rest, rests_in_a_row = False, 0
        while self.facedown:
            if self.fallen():
                rest = yield from stop_for_the_fallen(self, rests_in_a_row)
            rests_in_a_row = rests_in_a_row + 1 if rest else 0
            rest = yield from (self._rest() if rest else self._leg())

    def _leg(self) -> Play[bool]:
        """Returns whether the party means to Rest next."""
        why = "The token moves on. The card’s suit gives the event."
        card = yield from self.turn(self.facedown[0], f"Leg {self.legs + 1}", why=why)
        start, gone = self.progress, self.legs + self.rests
        stride = (1 - start) / len(self.facedown)
        ahead = self.course.survey.steps[self.step : self.course.step_at(start + stride)]
        del self.facedown[0]
        self.turned.append(card)
        self.legs += 1
        if self.log is not None:
            self.write("stage", f"Leg {self.legs}", "all")
        self.move(start + stride / 2, gone + 0.5)
        yield from resolve(self, card, any(step.settlement for step in ahead))
        # The event may have altered the Route, and with it this Leg's share of the way.
        self.move(max(self.progress, start + (1 - start) / (1 + len(self.facedown))), gone + 1)
        return (yield from camp(self))

    def _rest(self) -> Play[bool]:
        """Returns whether the party means to Rest again."""
        tended, gone = self.fallen(), self.legs + self.rests
        self.rests += 1
        self.write("stage", "Rest", "all")
        self.narrate("rest")
        why = "Draw two cards. The players choose which becomes the event."
        for _ in range(REST_CARDS):
            self.drawn.append((yield from self.turn(self.deal(), "Rest", "", "rest", why)))
        card = yield from self._choose_card()
        self.move(self.progress, gone + 0.5)
        yield from resolve(self, card, self.course.survey.after(self.step).settlement)
        self.deck.discards.append(self.drawn.pop())
        self.move(self.progress, gone + 1)
        return (yield from camp(self, tended))

    def _choose_card(self) -> Play[int]:
        cards = tuple(self.drawn)
        ranks = [self.tables[f"order.prefer.{kind_of(card)}"] for card in cards]
        options = [f"{kind_of(card).title()} ({card_name(card)})" for card in cards]
        why = "The players choose one. The other is discarded."
        choice: int = yield Choose(
            "Choose the event", "", options, ranks.index(min(ranks)), cards, "all", why
        )
        self.deck.discards.append(self.drawn.pop(1 - choice))
        if self.log is not None:
            text = (
                f"The players choose the {card_name(cards[choice])} over the {card_name(cards[1 - choice])}."
            )
            self.write("roll", text, "all", cards=cards)
        return cards[choice]

    def status(self) -> Status:
        return status_of(self)

    def party(self) -> Party:
        setup = self.setup
        return setup.party.with_members(setup.system, {each.index: each.lasting() for each in self.everyone})

    def outcome(self) -> tuple[float, ...]:
        size = len(self.everyone)
        return (
            self.fell,
            self.fatigue_gained / size,
            self.day,
            self.legs + self.rests,
            self.rests,
            self.caches_used / size,
            self.hope_spent / size,
            self.threats,
            self.fortune,
        )
