"""The days between events: water drunk, thirst and heat. A day is one group of rolls and one line."""

import math

from hexjourney.phrases import listed
from hexjourney.rules.darksun.checks import PASS_OR_FAIL, damage_roll, own_modifiers, points_of, result_of
from hexjourney.rules.darksun.choices import settle_deaths
from hexjourney.rules.darksun.course import DUST
from hexjourney.rules.darksun.plan import gallons
from hexjourney.rules.darksun.traveller import WEEK, Traveller
from hexjourney.rules.darksun.trek import Trek
from hexjourney.rules.log import Die
from hexjourney.rules.prompts import Play, Roll


def pass_days(trek: Trek, last: int) -> Play[None]:
    """Keep each day, up to and including the last."""
    while trek.days_kept < last and trek.living:
        if not _pass_quiet_days(trek, last):
            yield from _Day(trek).keep()
            if trek.dying:
                yield from settle_deaths(trek)


def _pass_quiet_days(trek: Trek, last: int) -> bool:
    """Pass at once the days on which nobody rolls or recovers. Returns whether there were any."""
    course, first = trek.course, trek.days_kept + 1
    for each in trek.living:
        if each.thirst or each.exposure or (course.exposure and each.race != "elf"):
            return False
    if trek.water == math.inf:
        trek.days_kept = last
    while trek.days_kept < last and _ration(trek) == 1:
        _drink(trek)
    if trek.days_kept < first:
        return False
    trek.day, trek.step = trek.days_kept, course.reached_by(trek.days_kept)
    if trek.log is not None:
        days = f"Day {first}" if first == trek.day else f"Days {first} to {trek.day}"
        trek.write("narration", f"{days}. {trek.tables['travel.quiet']}{_water_news(trek, first)}", "all")
    return True


def _ration(trek: Trek) -> float:
    """The share of a full ration that everyone gets on the next day. On reaching water, they drink there."""
    needed = trek.course.gallons_a_day(trek.living)
    if trek.water + DUST >= needed or trek.days_kept + 1 in trek.course.refills:
        return 1
    return trek.water / needed


def _drink(trek: Trek) -> None:
    course = trek.course
    trek.dry_days = 0 if _ration(trek) == 1 else trek.dry_days + 1
    trek.days_kept += 1
    left = max(0, trek.water - course.gallons_a_day(trek.living))
    trek.water = course.capacity if trek.days_kept in course.refills else left


def _water_news(trek: Trek, first: int) -> str:
    course = trek.course
    wells = [course.survey.after(step) for day, step in course.refills.items() if first <= day <= trek.day]
    names = dict.fromkeys(well.place for well in wells if well.place and not well.secret)
    refilled = f" Water is refilled{f' at {listed(names)}' if names else ''}." if wells else ""
    return refilled + ("" if trek.water == math.inf else f" Water left: {gallons(trek.water)}.")


class _Day:
    """A day on which someone rolls or recovers."""

    def __init__(self, trek: Trek) -> None:
        self.trek = trek
        self.group = f"Day {trek.days_kept + 1}"
        self.dice: list[Die] = []
        # By character: what the GM reads, and what players may.
        self.notes: dict[Traveller, list[tuple[str, str]]] = {}
        self.harmed = False

    def keep(self) -> Play[None]:
        trek = self.trek
        ration = _ration(trek)
        _drink(trek)
        trek.day, trek.step = trek.days_kept, trek.course.reached_by(trek.days_kept)
        for each in trek.living:
            if ration < 1:
                yield from self._go_short(each, ration)
            elif each.thirst:
                yield from self._slake(each)
            if trek.course.exposure and each.race != "elf" and each.scores["con"]:
                yield from self._bear_heat(each)
            if not each.scores["con"]:
                trek.dying = True
            elif ration == 1 and each.exposure and (back := each.cool(trek.tables["exposure.recovery"])):
                self._note(each, f"regains {back} overnight (stand-in)", "")
        if trek.log is not None:
            self._write(ration)

    def _go_short(self, who: Traveller, ration: float) -> Play[None]:
        # A thri-kreen's ration is by the week, and so is its thirst.
        if who.race != "thri-kreen" or self.trek.dry_days % WEEK == 0:
            sides = self.trek.tables["thirst.half" if ration + DUST >= 0.5 else "thirst.less"]
            lost = yield from self._lose(who, "Thirst", sides, "Constitution lost on a short ration.")
            who.thirst += lost

    def _slake(self, who: Traveller) -> Play[None]:
        sides, why = self.trek.tables["thirst.recovery"], "Constitution that a full ration gives back."
        points = yield from self._points(damage_roll(who, "Recovery from thirst", sides, self.group, why))
        self._note(who, f"drinks deep and regains {who.slake(points)}", "drinks deep")

    def _bear_heat(self, who: Traveller) -> Play[None]:
        trek = self.trek
        roll = Roll(
            "Heat protection check",
            who.name,
            (20,),
            [*own_modifiers(who, "heat-protection"), *trek.omen.heat],
            "under",
            outcomes=PASS_OR_FAIL,
            group=self.group,
            audience="revealed",
            open=True,
            why="To get through the day’s heat unharmed.",
        )
        answer = yield roll
        passed = result_of(roll, answer) > 0
        if trek.log is not None:
            verdict = "bears the heat" if passed else "wilts"
            if isinstance(answer, int):
                self._note(who, f"{verdict} (the GM rules)", verdict)
            else:
                self.dice += roll.thrown(answer)
                self._note(
                    who, f"{verdict} (rolled {answer[0]}, {roll.needs()})", f"{verdict} (rolled {answer[0]})"
                )
        if not passed:
            band = trek.course.exposure
            title = "Heat (stand-in)" if band == "inferno" else "Heat"
            lost = yield from self._lose(who, title, trek.tables[f"exposure.{band}"], "Constitution lost.")
            who.exposure += lost

    def _lose(self, who: Traveller, cause: str, sides: int, why: str) -> Play[int]:
        points = yield from self._points(damage_roll(who, cause, sides, self.group, why))
        spared = min(points, who.spared)
        self.harmed = True
        text = f"loses {points} Constitution to {cause.lower()}"
        self._note(who, f"{text} (ignoring {spared})" if spared else text, text)
        return who.harm("con", points)

    def _points(self, roll: Roll) -> Play[int]:
        answer = yield roll
        if self.trek.log is not None and not isinstance(answer, int):
            self.dice += roll.thrown(answer)
        return points_of(answer)

    def _note(self, who: Traveller, text: str, public: str) -> None:
        self.notes.setdefault(who, []).append((text, public))

    def _write(self, ration: float) -> None:
        trek = self.trek
        opening = f"{self.group}."
        if ration < 1:
            beasts = " for people and animals" if trek.course.animals else ""
            opening += f" {'Short rations of water' if ration else 'No water'}{beasts}."
        lines = []
        for version in (0, 1):
            told = {
                who: [note[version] for note in notes if note[version]] for who, notes in self.notes.items()
            }
            news = "".join(f" {who.name} {listed(notes)}." for who, notes in told.items() if notes)
            lines.append(opening + news + (_water_news(trek, trek.day) if ration else ""))
        trek.write("roll", lines[0], "revealed", hint=lines[1], dice=tuple(self.dice), good=not self.harmed)
