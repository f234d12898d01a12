"""What the GM is told of a route before setting out."""

import math
from collections.abc import Iterator

from hexjourney.phrases import counted, listed
from hexjourney.rules.gloomtrail.course import ALL_SHIFTS, EASY_SHIFTS, Course, encounters_in
from hexjourney.rules.gloomtrail.names import DANGERS, ENCOUNTERS
from hexjourney.rules.log import Caution, Figure, Plan
from hexjourney.world.terrain import GRADE_NAMES


def plan_for(course: Course) -> Plan:
    frequency, size = course.frequency(course.danger), len(course.travellers)
    encounters = encounters_in(course.distance, course.shifts, frequency, met_any=False)
    terrain = f"{GRADE_NAMES[course.grade]} terrain"
    source = f"Suggested for {terrain}" if course.suggested else "The GM’s choice"
    often = f"One every {counted(frequency, 'day')}" if frequency > 1 else "One a day"
    stock = f"is topped up to {course.rations}" if course.bought else f"has {course.rations}"
    pace = f"{course.speed} miles over two shifts, and the days ×{course.slowing:g} for {terrain}."
    if course.shifts > EASY_SHIFTS:
        pace += f" At {course.shifts} shifts, {counted(course.normal_days, 'day')} become {course.days}."
    miles = course.speed / course.slowing * course.shifts / EASY_SHIFTS
    figures = (
        Figure("Danger level", DANGERS[course.danger], f"{source}.", "revealed", course.suggested),
        Figure("Encounters", str(encounters), f"{often}, and the last is the arrival.", stand_in=True),
        Figure("Rations needed", str(course.needed), f"One each a day. The party {stock}.", "all"),
        Figure(
            "Challenge",
            str(size * course.difficulty),
            f"{course.difficulty} a character for {terrain}, on each stretch.",
            stand_in=True,
        ),
        Figure("Pace", f"{miles:.0f} miles a day", pace, stand_in=True),
    )
    return Plan(
        course.days,
        figures,
        tuple(_cautions(course, encounters)),
        data={
            "danger": course.danger,
            "encounters": encounters,
            "rations": course.needed,
            "difficulty": size * course.difficulty,
        },
    )


def _cautions(course: Course, encounters: int) -> Iterator[Caution]:
    if course.rations < course.needed:
        can_stretch = course.rations >= math.ceil(course.needed / 2)
        yield Caution(
            f"Short of rations: the party needs {course.needed} and has {course.rations}. "
            + (
                "It must forage to make them last."
                if can_stretch
                else "Even with foraging it will go without."
            )
        )
    if course.shifts == ALL_SHIFTS and course.days > 1:
        text = "Four shifts a day leaves no night to sleep, and the party will soon collapse."
        yield Caution(text, "March three shifts", {"shifts": ALL_SHIFTS - 1})
    if course.options["means"] == "boat" and any(step.passage != "afloat" for step in course.survey.steps):
        yield Caution(
            "Part of this route is over land. The boat’s speed is counted all the way, as on a river."
        )
    if unused := [ENCOUNTERS[key] for key in course.prepared[encounters - 1 :] if key in ENCOUNTERS]:
        yield Caution(f"The party should arrive before it meets what you prepared last: {listed(unused)}.")
