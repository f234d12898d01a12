"""Journey Events. The card gives the kind, the GM plays it out, and the journey takes what came of it."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from hexjourney.phrases import counted, listed, signed
from hexjourney.rules.cards import card_name, suit
from hexjourney.rules.fields import Checked, Field, filled
from hexjourney.rules.prompts import Ask, Choose, Play
from hexjourney.rules.tarisia.lands import land_of
from hexjourney.rules.tarisia.state import State
from hexjourney.rules.tarisia.traveller import INCAPACITATED, Traveller

KINDS = {"♠": "threat", "♣": "hazard", "♥": "encounter", "♦": "discovery", "": "fortune"}
_LONGEST_DETOUR = 5
_OPTIONS = {
    "on": "Move on",
    "caches": "Raise Caches",
    "detour": "Detour +1 Leg",
    "more": "Record…",
    "idea": "Next idea",
}


def kind_of(card: int) -> str:
    return KINDS[suit(card)]


def resolve(trip: State, card: int, settlement: bool = False) -> Play[None]:
    """`settlement` is whether the party can resupply at one on this Leg."""
    kind = kind_of(card)
    trip.threats += kind == "threat"
    trip.fortune |= kind == "fortune"
    ideas = _describe(trip, card, kind) if trip.log is not None else [""]
    ways = ["on"]
    if (kind == "discovery" or settlement) and not trip.course.quick:
        ways.append("caches")
    if trip.spare_cards > 0 and not trip.course.quick:
        ways.append("detour")
    ways += ["more", "idea"]
    default = int("caches" in ways and trip.tables["order.resupply"])
    title = kind.title() + ", near a settlement" * settlement
    for idea in cycle(ideas):
        way = ways[(yield Choose(title, "", [_OPTIONS[way] for way in ways], default, why=idea))]
        if way != "idea":
            trip.write("reminder", f"An idea: {idea}")
            break
    if way == "caches":
        _change_caches(trip, trip.travellers, 1)
    elif way == "detour":
        trip.alter_route(1, "A detour or delay")
    elif way == "more":
        fields = tuple(_consequences(trip))
        _apply(trip, filled(fields, (yield Ask(f"What came of the {kind.title()}", "", fields))))


def _describe(trip: State, card: int, kind: str) -> list[str]:
    """Log the event, and return the GM's ideas for it."""
    land = land_of(trip.course.survey.after(trip.step))
    if land != trip.land:
        trip.land = land
        trip.narrate(f"scene.{land}")
    trip.write("event", f"{kind.title()} ({card_name(card)})", "all", cards=(card,))
    trip.narrate_in_turn(f"event.{kind}")
    if kind == "fortune":
        text = "Penalties from Fatigue are ignored for the rest of the journey."
        trip.write("effect", text, "all", good=True)
    acting = [(each.card, each.name) for each in trip.travellers if each.card is not None and not each.fallen]
    if acting:
        order = sorted([*acting, (card, f"the {kind.title()}")], reverse=True)
        text = ", ".join(f"{name} ({card_name(held)})" for held, name in order)
        trip.write("effect", f"Order of action: {text}.", "all")
    if kind not in trip.advised:
        trip.advised.add(kind)
        trip.write("reminder", trip.text(f"advice.{kind}"))
    return trip.in_turn("ideas.fortune" if kind == "fortune" else f"ideas.{land}.{kind}")


def _consequences(trip: State) -> Iterator[Field]:
    people = {"everyone": "Everyone"} | {str(each.index): each.name for each in trip.travellers}
    yield Field("What happened", "", "note", help="For your own log. Players do not see it.")
    yield Field("Fatigue and Caches apply to", "everyone", "who", choices=people)
    yield Field("Levels of Fatigue", 0, "fatigue", low=0, high=INCAPACITATED)
    yield Field("Steps of Caches, up or down", 0, "caches", low=-6, high=6)
    if trip.course.quick:
        return
    fewest, most = min(0, 1 - len(trip.facedown)), min(_LONGEST_DETOUR, trip.spare_cards)
    yield Field("Legs added or saved", 0, "legs", low=fewest, high=most, help="A short cut is negative.")
    yield Field("Modifier to Survival at Camp", 0, "survival", low=-6, high=6)
    yield Field("Extra Survival rolls", 0, "rolls", low=0, high=3)


def _apply(trip: State, ruling: Checked) -> None:
    if ruling["note"]:
        trip.write("note", ruling["note"])
    touched = [each for each in trip.travellers if ruling["who"] in ("everyone", str(each.index))]
    for each in touched:
        trip.tire(each, ruling["fatigue"])
    if ruling["caches"]:
        _change_caches(trip, touched, ruling["caches"])
    if trip.course.quick:
        return
    trip.alter_route(ruling["legs"], "A detour or delay" if ruling["legs"] > 0 else "A short cut")
    trip.slow_for_the_fallen()
    trip.camp_modifier, trip.extra_rolls = ruling["survival"], ruling["rolls"]
    if trip.camp_modifier:
        text = f"Survival at this Camp is at {signed(trip.camp_modifier)}."
        trip.write("effect", text, "all", good=trip.camp_modifier > 0)
    if trip.extra_rolls:
        text = f"This Camp calls for {counted(trip.extra_rolls, 'extra Survival roll')}."
        trip.write("effect", text, "all", good=False)


def _change_caches(trip: State, travellers: Sequence[Traveller], steps: int) -> None:
    for each in travellers:
        each.change_caches(steps)
    if trip.log is not None:
        now = listed(f"{each.name} {each.caches_name}" for each in travellers)
        trip.write("effect", f"Caches {'rise' if steps > 0 else 'fall'}: {now}.", "all", good=steps > 0)
