"""Food, water, fodder, Exhaustion and rest."""

from collections.abc import Sequence

from hexjourney.phrases import counted, listed
from hexjourney.rules.journeying.course import DUST
from hexjourney.rules.journeying.expedition import Expedition
from hexjourney.rules.journeying.travellers import Traveller
from hexjourney.rules.prompts import Choose, Play


def provided_for(trip: Expedition) -> bool:
    """Whether everyone can eat and drink today."""
    mouths, baggage, tables = len(trip.living), trip.baggage, trip.tables
    watered = baggage.water + DUST >= mouths * tables.water_a_day or _water_since(trip, trip.step)
    return watered and baggage.rations >= mouths * tables.rations_a_day


def _water_since(trip: Expedition, first: int) -> bool:
    """Whether the party has passed, or stands at, water that it knows of."""
    passed = trip.course.survey.steps[first : trip.step] or (() if trip.astray else (trip.here,))
    return trip.tables.refill and any(step.water and not step.secret for step in passed)


def draw_water(trip: Expedition, first: int) -> None:
    """Take on enough for today and the rest of the way, if the party has less."""
    days = 1 + (trip.days_to(trip.course.end) if trip.step < trip.course.end else 0)
    lack = days * len(trip.living) * trip.tables.water_a_day - trip.baggage.water
    if lack > DUST and _water_since(trip, first):
        trip.baggage.water += lack
        if trip.log is not None:
            text = f"The party draws {counted(lack, 'gallon')} of water."
            trip.tell(text, trip.supplies_audience, "The party draws water.", good=True)


def eat_and_drink(trip: Expedition) -> Play[list[Traveller]]:
    """A day's supplies, which go to the most exhausted first. Returns those who had both."""
    baggage, tables, living = trip.baggage, trip.tables, trip.living
    fed = min(len(living), baggage.rations // tables.rations_a_day)
    watered = min(len(living), int((baggage.water + DUST) / tables.water_a_day))
    baggage.rations -= fed * tables.rations_a_day
    baggage.water = max(0.0, baggage.water - watered * tables.water_a_day)
    trip.rations_eaten += fed * tables.rations_a_day
    trip.water_drunk += watered * tables.water_a_day
    if fed == watered == len(living):
        return living
    queue = sorted(living, key=lambda each: -each.exhaustion)
    for hardship, without, levels, cause in (
        ("hungry", queue[fed:], tables.hunger, "No food"),
        ("thirsty", queue[watered:], tables.thirst, "No water"),
    ):
        if without:
            trip.eventful = True
            if hardship not in trip.went_without:
                trip.went_without.add(hardship)
                trip.narrate(hardship)
            exhaust(trip, without, levels, cause)
    yield from bury(trip)
    return queue[: min(fed, watered)]


def feed_animals(trip: Expedition) -> bool:
    """Returns whether they ate their fill."""
    baggage, tables = trip.baggage, trip.tables
    wanted = baggage.animals * tables.fodder(trip.pace_now)
    enough = baggage.fodder + DUST >= wanted
    baggage.fodder = max(0.0, baggage.fodder - wanted)
    if enough:
        return True
    trip.eventful = True
    baggage.animal_exhaustion += tables.hunger
    if trip.log is not None:
        text = f"No fodder: the animals are at Exhaustion {baggage.animal_exhaustion}."
        trip.write("effect", text, "all", good=False)
    if baggage.animal_exhaustion >= tables.fatal_level:
        baggage.animals = baggage.animal_exhaustion = 0
        trip.narrate("animals_lost")
        if trip.outset.means in ("mount", "carriage"):
            trip.units = trip.course.units_on_foot
            trip.write("effect", "The party goes on by foot.", "all", good=False)
    return False


def exhaust(trip: Expedition, travellers: Sequence[Traveller], levels: int, cause: str) -> None:
    for each in travellers:
        gained = min(levels, trip.tables.fatal_level - each.exhaustion)
        each.exhaustion += gained
        trip.levels_gained += gained
    if trip.log is not None and levels:
        everyone = len(travellers) == len(trip.living) > 1
        who = "everyone" if everyone else listed(each.name for each in travellers)
        text = f"{cause}: {counted(levels, 'level')} of Exhaustion for {who}."
        trip.write("effect", text, "all", good=False)


def bury(trip: Expedition) -> Play[None]:
    """The last level of Exhaustion is death, unless the GM rules otherwise."""
    fatal = trip.tables.fatal_level
    for each in trip.living:
        if each.exhaustion < fatal:
            continue
        trip.eventful = True
        options = ("Dies", "Clings to life, one level short")
        if (
            yield Choose(
                "The last level of Exhaustion", each.name, options, why="By the rules, this is death."
            )
        ):
            each.exhaustion = fatal - 1
            trip.write("effect", f"{each.name} clings to life.", "all")
        elif trip.log is not None:
            trip.write("event", f"{each.name} dies of Exhaustion", "all", good=False)
            trip.narrate("death", name=each.name)
    trip.count_the_living()
    trip.over = trip.over or not trip.living


def long_rest(trip: Expedition, sleepers: Sequence[Traveller], *, animals_fed: bool) -> None:
    tables, baggage = trip.tables, trip.baggage
    if animals_fed:
        baggage.animal_exhaustion = max(0, baggage.animal_exhaustion - tables.rest_removes)
    worn = [each for each in sleepers if each.exhaustion or each.spent_hit_dice]
    for each in worn:
        each.long_rest(tables)
    if trip.log is None:
        return
    if worn:
        states = "; ".join(
            f"{each.name} Exhaustion {each.exhaustion}, Hit Dice {each.level - each.spent_hit_dice}"
            for each in worn
        )
        trip.write("effect", f"After a Long Rest: {states}.", "all", good=True)
    if unfed := [each.name for each in trip.living if not any(each is other for other in sleepers)]:
        trip.write("effect", f"No Long Rest without food and water for {listed(unfed)}.", "all", good=False)
