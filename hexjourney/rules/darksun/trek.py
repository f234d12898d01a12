"""A journey under way: its state, and the effects that its stages have on the party."""

from collections.abc import Sequence

from hexjourney.phrases import counted, signed
from hexjourney.rules.darksun.names import ABILITIES
from hexjourney.rules.darksun.omen import Modifiers
from hexjourney.rules.darksun.outset import Outset
from hexjourney.rules.darksun.traveller import Traveller
from hexjourney.rules.log import Audience, Entry
from hexjourney.rules.party import Zone
from hexjourney.rules.prompts import Modifier, Roll
from hexjourney.rules.system import Trip, names

_WIDEST_ZONE = 100


class Trek(Trip):
    """Players get each effect as the rules state it. What it comes to could give the Embarkation away."""

    def __init__(self, outset: Outset, log: list[Entry] | None) -> None:
        super().__init__(outset.setup, log)
        self.outset = outset
        self.tables = outset.tables
        self.course = outset.course
        self.omen = outset.omens[0]
        self.everyone = [each.setting_out() for each in outset.travellers]
        self.living = self.everyone  # the Guide first
        self.dying = False
        self.water = self.course.water
        self.days_kept = 0  # those whose upkeep is done
        self.dry_days = 0  # in a row, on a short ration
        self.determined: bool = outset.supplies["determined"]
        self.advice: int = outset.supplies["next-event"]
        self.gloom: Modifiers = ()
        # For the first roll of the event under way, if it is a proficiency check and if it is not.
        self.opening: Modifiers = ()
        self.opening_ability: Modifiers = ()
        self.arrival_modifiers: list[Modifier] = []
        self.zones: list[Zone] = []
        self.event = ""
        self.events = 0
        self.fights = 0
        self.arrival = 0
        self.saw_bleak_place = False

    def say(self, key: str, who: str = "") -> None:
        if self.log is not None:
            self.narrate(key, who=who)

    def remind(self, text: str, audience: Audience = "gm") -> None:
        self.write("reminder", text, audience)

    def row(self, roll: Roll, answer: Sequence[int] | int) -> int:
        """The row of a table, from 1, that was rolled or picked."""
        if isinstance(answer, int):
            self.write_roll(roll, answer)
            return answer + 1
        total = min(answer)
        for _, value in roll.modifiers:
            total += value
        rows = len(roll.outcomes)
        row = 1 if total < 1 else rows if total > rows else total
        if self.log is not None:
            self.write_roll(roll, answer, roll.outcomes[row - 1])
        return row

    def hurt(
        self, travellers: Sequence[Traveller], points: int, ability: str = "con", secret: bool = False
    ) -> None:
        taken = [each.harm(ability, points) for each in travellers]
        for each in travellers:
            if not each.scores["con"]:
                self.dying = True
        if self.log is None or not travellers:
            return
        damage = f"{counted(points, 'point')} of {ABILITIES[ability]} damage"
        stated = text = f"{self._subject(travellers, 'suffer')} {damage}."
        if spared := [t for t, n in zip(travellers, taken, strict=True) if n < points and t.scores[ability]]:
            part = points - taken[travellers.index(spared[0])]
            text += f" {self._subject(spared, 'ignore')} {'it' if part == points else f'{part} of them'}."
        self.tell(text, "revealed", "" if secret else stated, good=False)

    def mend(self, travellers: Sequence[Traveller]) -> None:
        """Each regains a point of Constitution."""
        mended = [each for each in travellers if each.heal("con", 1)]
        if self.log is None or not travellers:
            return
        stated = f"{self._names(travellers)} may regain 1 point of Constitution"
        text = f"{self._subject(mended, 'regain')} 1 point of Constitution." if mended else ""
        self.tell(text or f"{stated}, but none is missing.", "revealed", f"{stated}.", good=True)

    def mend_ability(self, who: Traveller, ability: str, points: int) -> None:
        back = who.heal(ability, points)
        if self.log is not None:
            text = f"{who.name} regains {counted(back, 'point')} of {ABILITIES[ability]}."
            self.write("effect", text, "revealed", good=True)

    def sway_arrival(self, by: int) -> None:
        self.arrival_modifiers.append((self.event, by))
        if self.log is not None:
            self.write("effect", f"{signed(by)} to the Arrival roll.", "all", good=by > 0)

    def sway_saves(self, travellers: Sequence[Traveller], by: int) -> None:
        for each in travellers:
            each.next_save += by
        if self.log is not None and travellers:
            text = f"{self._subject(travellers, 'take')} {signed(by)} on their next saving throw."
            self.write("effect", text, "all", good=by > 0)

    def spread_word(self, travellers: Sequence[Traveller], good: bool) -> None:
        """People hereabouts remember how the party treated those in need. A lower reaction roll is better."""
        tables, survey = self.tables, self.course.survey
        miles, days, by = tables["event.zone-miles"], tables["event.zone-days"], tables["event.reaction"]
        whom = "the party" if travellers is self.living else travellers[0].name
        text = f"{signed(-by if good else by)} {'bonus' if good else 'penalty'} to reaction rolls for {whom}"
        radius = min(_WIDEST_ZONE, round(miles / survey.miles_per_hex))
        self.zones.append(Zone(survey.after(self.step).hex, radius, self.date + days, text, good))
        self.write(
            "effect", f"{text} within {miles} miles of here, for {counted(days, 'day')}.", "all", good=good
        )

    @property
    def date(self) -> int:
        return self.setup.party.day + self.day - 1

    def _names(self, travellers: Sequence[Traveller]) -> str:
        return "Everyone" if len(travellers) == len(self.living) > 1 else names(travellers)

    def _subject(self, travellers: Sequence[Traveller], verb: str) -> str:
        """Such as "Everyone suffers" or "Kesh and Durgo suffer"."""
        return f"{self._names(travellers)} {verb}{'s' * (len(travellers) in (1, len(self.living)))}"
