"""The way from one encounter to the next: its terms, the journey challenge, the march and any setbacks."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from hexjourney.phrases import counted, listed, signed
from hexjourney.rules.fields import Field
from hexjourney.rules.gloomtrail.course import ALL_SHIFTS, EASY_SHIFTS, stretch_distance
from hexjourney.rules.gloomtrail.names import DANGERS, SETBACKS
from hexjourney.rules.gloomtrail.state import D20, State
from hexjourney.rules.gloomtrail.traveller import MOST_BROKEN_GEAR, Traveller
from hexjourney.rules.prompts import Ask, Modifier, Play, Roll
from hexjourney.rules.system import DUST

_RULINGS = ("that the whole challenge succeeds", "that the whole challenge fails")
_SETBACK = Roll(
    "Setback",
    "",
    (len(SETBACKS),),
    outcomes=tuple(SETBACKS.values()),
    why="The challenge failed. Roll or choose a setback (stand-in table).",
)
_SETBACK_KEYS = tuple(SETBACKS)


def travel_stretch(trip: State) -> Play[int]:
    """Returns the distance covered."""
    trip.stretches += 1
    trip.set_back = trip.noticed = trip.starved = False
    if trip.log is not None:
        trip.write("stage", f"Stretch {trip.stretches}", "all")
    danger = trip.danger
    yield from _agree_terms(trip)
    distance = stretch_distance(trip.left, trip.shifts, trip.course.frequency(trip.danger), trip.met_any)
    days = math.ceil(distance / trip.shifts)
    need = days * len(trip.travellers)
    living = _way_of_living(trip, need)
    if trip.log is not None and (trip.stretches == 1 or trip.danger != danger):
        trip.write("effect", f"The danger level is {DANGERS[trip.danger]}.", "revealed")

    passed, weakest = yield from _challenge(trip, living)
    trip.starved = living == "without" and not passed
    if trip.starved:
        trip.write("effect", "Hunger makes every long rest of this stretch a short one.", "all", good=False)
    yield from _march(trip, distance, days)
    if living == "conserve" and passed:
        trip.eat(math.ceil(need / 2), ", half the usual, thanks to its foraging")
    else:
        trip.eat(need)
    for _ in range(0 if passed else 1 + trip.starved):
        yield from _setback(trip, weakest)
    return distance


def _agree_terms(trip: State) -> Play[None]:
    fields: tuple[Field, ...] = ()
    why = ""
    if trip.log is not None:
        fields = tuple(_terms(trip))
        days = counted(math.ceil(trip.left / trip.shifts), "day")
        why = f"{days} to go, with {counted(trip.rations, 'ration')}. Each player says how they help."
    terms = yield Ask("The next stretch", "", fields, "March", why=why)
    if terms:
        trip.danger = terms.get("danger", trip.danger)
        trip.shifts = terms.get("shifts", trip.shifts)
        trip.supplies = terms.get("supplies", trip.supplies)
        for index, each in enumerate(trip.travellers):
            each.skill = terms.get(f"skill.{index}", each.skill)


def _terms(trip: State) -> Iterator[Field]:
    course = trip.course
    dangers = {key: f"{name} ({counted(course.frequency(key), 'day')})" for key, name in DANGERS.items()}
    tip = "It sets the days to the next encounter."
    yield Field("Danger", trip.danger, "danger", choices=dangers, help=tip, stand_in=True)
    yield replace(course.fields["shifts"], default=trip.shifts)
    yield replace(course.fields["order.supplies"], key="supplies", default=trip.supplies)
    for index, each in enumerate(trip.travellers):
        skills = {skill: f"{skill.title()} {signed(bonus)}" for skill, bonus in each.skills.items()}
        yield Field(f"{each.name} helps with", each.skill, f"skill.{index}", choices=skills)


def _way_of_living(trip: State, need: int) -> str:
    """One of "eat", "conserve" and "without". Rations that cannot last the stretch count as none."""
    living = trip.supplies
    if living == "needed":
        to_the_end = math.ceil(trip.left / trip.shifts) * len(trip.travellers)
        living = "conserve" if trip.rations < to_the_end else "eat"
    return "without" if trip.rations < (math.ceil(need / 2) if living == "conserve" else need) else living


def _challenge(trip: State, living: str) -> Play[tuple[bool, Traveller]]:
    """Whether the party succeeds, and who did least towards it."""
    size = len(trip.travellers)
    extra = 0 if living == "eat" else trip.tables[f"challenge.{living}"]
    target = size * (trip.course.difficulty + extra)
    if trip.log is not None:
        parts, hint = f"{trip.course.difficulty} a character for the terrain (stand-in)", ""
        if living != "eat":
            more = f"{extra} for {'conserving' if living == 'conserve' else 'going without'} supplies"
            parts, hint = f"{parts}, and {more}", f"Each character adds {more} to the journey challenge."
        trip.tell(f"The journey challenge needs {target}: {parts}.", trip.terrain_audience, hint)
    totals: dict[Traveller, int] = {}
    for each in trip.travellers:
        why = ""
        if trip.log is not None:
            why = (
                f"The party’s rolls must add up to {target} (stand-in), and stand at {sum(totals.values())}. "
                "If you play the full skill challenge, pick its result instead."
            )
        modifiers = skill_modifiers(trip, each, each.skill)
        roll = Roll(
            "Journey challenge",
            each.name,
            D20,
            modifiers,
            "total",
            0,
            _RULINGS,
            "sum",
            "challenge",
            "all",
            why=why,
        )
        answer = yield roll
        if isinstance(answer, int):
            passed = answer == 0
            text = f"The GM rules that the journey challenge {'succeeds' if passed else 'fails'}."
            trip.write("roll", text, "all", good=passed)
            return passed, max(trip.travellers, key=lambda other: other.fatigue)
        trip.write_roll(roll, answer)
        totals[each] = answer[0] + roll.bonus
    total = sum(totals.values())
    passed = total >= target
    if trip.log is not None:
        text = f"The challenge {'succeeds' if passed else 'fails'}, with {total}".replace("-", "−")
        trip.tell(f"{text} against {target}.", trip.terrain_audience, f"{text}.", passed)
    return passed, min(totals, key=totals.__getitem__)


def skill_modifiers(trip: State, traveller: Traveller, skill: str) -> list[Modifier]:
    modifiers = [(skill.title(), traveller.skills[skill])]
    if trip.broken_gear:
        modifiers.append(("Broken gear (stand-in)", -trip.broken_gear * trip.tables["setback.gear"]))
    return modifiers


def _march(trip: State, distance: int, days: int) -> Play[None]:
    if trip.log is not None:
        covered = trip.course.survey.steps[trip.step : _step_at(trip, _progress_after(trip, distance))]
        lands = dict.fromkeys(step.name.lower() for step in covered if step.known)
        by_way_of = f", by way of {listed(lands)}" if lands else ""
        shifts = f" at {trip.shifts} shifts a day" if trip.shifts > EASY_SHIFTS else ""
        trip.write("effect", f"The party travels for {counted(days, 'day')}{shifts}{by_way_of}.", "all")
    while distance:
        shifts_today = min(trip.shifts, distance)
        distance -= shifts_today
        trip.next_day()
        trip.progress = _progress_after(trip, shifts_today)
        trip.left -= shifts_today
        trip.step = _step_at(trip, trip.progress)
        trip.in_a_row += shifts_today
        if (forced := min(shifts_today, trip.in_a_row - EASY_SHIFTS)) > 0:
            yield from trip.tire_everyone(forced * trip.tables["fatigue.shift"])
        # A march through the Night shift leaves no rest, and runs on into the morning.
        if shifts_today < ALL_SHIFTS:
            yield from trip.sleep()


def _progress_after(trip: State, distance: int) -> float:
    return trip.progress + (1 - trip.progress) * distance / trip.left


def _step_at(trip: State, progress: float) -> int:
    return int(progress * trip.course.survey.hexes + DUST)


def _setback(trip: State, weakest: Traveller) -> Play[None]:
    trip.setbacks += 1
    trip.set_back = True
    row = yield from trip.roll_on(_SETBACK)
    setback = _SETBACK_KEYS[row]
    if trip.log is not None:
        trip.write("effect", f"Setback: {SETBACKS[setback]}.", "all", good=False)
    trip.narrate(f"told.{setback}", name=weakest.name)
    amount = trip.tables[f"setback.{setback}"]
    if setback == "time":
        yield from trip.lose_days(amount)
    elif setback == "rations" and trip.rations:
        trip.change_rations(-amount * len(trip.travellers))
    elif setback == "rations":
        trip.write("effect", "With no rations to lose, the party eats something that it should not.", "all")
        yield from trip.tire_everyone(trip.tables["setback.fatigue"])
    elif setback == "fatigue":
        yield from trip.tire_everyone(amount)
    elif setback == "wound":
        trip.wound(weakest, amount)
    elif setback == "gear":
        trip.broken_gear = min(trip.broken_gear + 1, MOST_BROKEN_GEAR)
        if trip.log is not None:
            text = f"Skill rolls are at {signed(-amount * trip.broken_gear)} until the gear is mended."
            trip.write("effect", text, "all", good=False)
    else:
        trip.noticed = True
        if trip.log is not None:
            trip.write("effect", f"Checks in the next encounter are at {signed(-amount)}.", "all", good=False)
