"""Unknown country: its edge, finding the way, and what the party meets there."""

from hexjourney.grid.hexes import Hex
from hexjourney.phrases import counted
from hexjourney.rules.journeying import skills
from hexjourney.rules.journeying.checks import check, explain, total
from hexjourney.rules.journeying.course import DUST
from hexjourney.rules.journeying.expedition import Expedition
from hexjourney.rules.journeying.status import passives
from hexjourney.rules.prompts import Barrier, Choose, Look, Play, Roll

ENCOUNTER_IDEAS = 6


def reach_the_edge(trip: Expedition) -> Play[None]:
    trip.eventful = True
    trip.write("event", "The edge of the known", "all")
    trip.narrate("edge")
    options = ("Explore onward", "Go no further")
    why = "The journey ends here. Exploration goes on along the route, a day at a time."
    if (yield Choose("The edge of the known", "", options, int(not trip.tables.explore), (), "all", why)):
        trip.over = True
    else:
        begin_exploring(trip)


def begin_exploring(trip: Expedition) -> None:
    trip.exploring = True
    trip.look_around()
    if trip.log is None:
        return
    trip.write("stage", "Exploring the unknown", "all")
    navigator = trip.roles.get("navigator")
    way = (
        f"Recall: with {navigator.name} noting landmarks, the party cannot become lost." if navigator else ""
    )
    trip.write("effect", way or "With no Navigator, the party may stray.", "all")
    near, far = counted(trip.tables.sight, "hex", "hexes"), max(trip.tables.sight, trip.tables.high_sight)
    trip.write("reminder", f"The party sees {near} around, and {far} from high ground (stand-in).")


def explore(trip: Expedition) -> Play[None]:
    """Spend the units in hand. If the way is lost, the day's last hex is the wrong one."""
    last = trip.course.reach(trip.step, trip.in_hand)
    # A party that is astray always regains the route, so that every journey ends.
    may_stray = "navigator" not in trip.roles and last - trip.step > trip.astray
    side = (yield from _pathfinding(trip, last)) if may_stray else 0
    if not side:
        trip.move_to(last)
        return
    trip.move_to(last - 1)
    trip.sum_up()
    trip.in_hand = (trip.in_hand + DUST) % 1  # only a part of a unit carries over
    trip.astray, trip.off_route = True, (yield from _wrong_hex(trip, side))
    trip.strays += 1
    trip.look_around()
    trip.write("event", "The party strays a hex", "all", good=False)
    trip.narrate(f"astray_{(trip.strays - 1) % 3 + 1}")


def _wrong_hex(trip: Expedition, side: int) -> Play[Hex | None]:
    """With no ground for it on either side, the party wanders within the hex that it is in."""
    for beside in trip.course.beside(trip.step, side):
        barrier = yield Barrier(beside, 0)
        if not barrier or (barrier == (Barrier.AFLOAT,) and trip.here.passage == "afloat"):
            return beside
    return None


def _pathfinding(trip: Expedition, last: int) -> Play[int]:
    """Returns 0 if the party holds its line, or else the side to which it strays: 1 or −1."""
    tables = trip.tables
    grade = max(step.grade for step in trip.course.survey.steps[trip.step : last])
    dc = tables.stray_dc + tables.stray_dc_a_grade * grade
    guide = max(
        trip.living, key=lambda each: (each.exhaustion < tables.hampering_level, each.skill("Pathfinding")[1])
    )
    roll = yield from check(trip, "Finding the way", guide, "Pathfinding", dc=dc)
    roll.audience, roll.open = "gm", True  # the DC would give away the ground ahead
    rulings = {"that the party strays": dc - 1, "that the party holds its line": dc}
    if trip.log is not None:
        why = f"No Navigator. DC {tables.stray_dc} + {tables.stray_dc_a_grade} × grade {grade} (stand-in)."
        explain(roll, why, rulings)
    answer = yield roll
    rolled = total(roll, answer, rulings)
    trip.write_roll(roll, answer, "On course" if rolled >= dc else "Lost", rolled >= dc)
    return 0 if rolled >= dc else 1 if rolled % 2 else -1


def encounter_check(trip: Expedition, *, resting: bool) -> Play[bool]:
    """The day's check, all of it for the GM alone. Returns whether it broke the party's rest."""
    trip.sum_up()
    least = trip.tables.encounter_on
    if least > 20:
        return False
    outcomes = ("no encounter", "an encounter")
    why = "One check for each day in unknown country (stand-in)."
    roll = Roll("Encounter check", "", (20,), (), "over", least, outcomes, why=why)
    answer = yield roll
    met = bool(answer) if isinstance(answer, int) else answer[0] >= least
    trip.write_roll(roll, answer, "An encounter" if met else "All is quiet", not met)
    if not met:
        return False
    trip.eventful = True
    trip.encounters += 1
    yield from _what_is_met(trip)
    return (yield from _play_encounter(trip, resting=resting))


def _what_is_met(trip: Expedition) -> Play[None]:
    if place := (yield from _fresh_place(trip, "encounter")):
        trip.write("event", f"An encounter near {place}")
        trip.write("narration", trip.text("encounter_place", place=place))
        return
    roll = Roll("What is met", "", (ENCOUNTER_IDEAS,), why="No new place lies nearby to draw on.")
    if trip.log is not None:
        name = trip.living[(trip.day + trip.encounters) % len(trip.living)].name
        words = {"name": name, "terrain": _ground(trip)}
        roll.outcomes = [trip.text(f"encounter_{row + 1}", **words) for row in range(ENCOUNTER_IDEAS)]
    answer = yield roll
    if trip.log is not None:
        trip.write("event", "An encounter")
        if isinstance(answer, int):
            trip.write("narration", roll.outcomes[answer])
        else:
            trip.write_roll(roll, answer)
            trip.write("narration", roll.outcomes[answer[0] - 1])


def _play_encounter(trip: Expedition, *, resting: bool) -> Play[bool]:
    why = ""
    if trip.log is not None:
        why = " ".join(f"{each.label}: {each.reason}" for each in passives(trip))
        if why:
            trip.write("reminder", why)
    options = ("It breaks the party’s rest", "The party rests even so") if resting else ("Carry on",)
    if "planner" in skills.ready(trip):
        default = len(options) if "planner" in trip.outset.skills_ordered else 0
        picked = yield Choose("An encounter", "", (*options, skills.label(trip, "planner")), default, why=why)
        if picked < len(options):
            return resting and picked == 0
        yield from skills.use(trip, "planner")
    picked = yield Choose("Play the encounter", "", options, why=why)
    return resting and picked == 0


def vista(trip: Expedition) -> Play[None]:
    """Something to describe, once a leg: the view for everyone, and a nearby place for the GM."""
    trip.vista_beyond = None
    place = yield from _fresh_place(trip, "vista")
    if trip.log is None:
        return
    here = trip.here
    kinds = {
        "afloat": here.passage == "afloat",
        "high": here.high,
        "way": here.terrain in ("road", "trail"),
        "dense": here.passage == "dense",
        "harsh": here.grade >= 3,
    }
    kind = next((kind for kind, fits in kinds.items() if fits), "open")
    trip.write("event", "A vista", "all")
    trip.narrate(f"vista_{kind}_{trip.vistas % 2 + 1}", terrain=_ground(trip))
    trip.vistas += 1
    if place:
        trip.write("reminder", f"{place} lies nearby. Describe a glimpse of it, or a sign that it is there.")


def _fresh_place(trip: Expedition, use: str) -> Play[str]:
    """The nearest place not yet put to this use; a vista also passes over the two ends of the route."""
    survey = trip.course.survey
    stale = (survey.start.place, survey.steps[-1].place) if use == "vista" else ()
    names = yield Look(trip.off_route or trip.here.hex, trip.tables.nearby)
    for name in names:
        if name not in stale and (use, name) not in trip.places_used:
            trip.places_used.add((use, name))
            return str(name)
    return ""


def _ground(trip: Expedition) -> str:
    return trip.here.name.lower()
