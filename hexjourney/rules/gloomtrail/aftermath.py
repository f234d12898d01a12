"""Scenes that are played at the table. The journey waits, and takes what came of them."""

from collections.abc import Iterator

from hexjourney.rules.fields import Checked, Field, filled
from hexjourney.rules.gloomtrail.state import State
from hexjourney.rules.prompts import Ask, Play


def play_out(
    trip: State, title: str, why: str = "Play it out, and record anything that lasts."
) -> Play[None]:
    fields = () if trip.log is None else tuple(_consequences(trip))
    answer = yield Ask(title, "", fields, why=why)
    if not answer:
        return
    ruling: Checked = filled(fields, answer)
    if ruling["note"]:
        trip.write("note", ruling["note"])
    trip.change_rations(ruling["rations"])
    for index, each in enumerate(trip.travellers):
        trip.wound(each, ruling[f"wounds.{index}"])
    yield from trip.tire_everyone(ruling["fatigue"])
    yield from trip.lose_days(ruling["days"])


def fight(trip: State, off_guard: bool = False) -> Play[None]:
    trip.fights += 1
    text = "A fight, with the party caught off guard." if off_guard else "It comes to a fight."
    trip.write("effect", text, "all", good=False)
    yield from play_out(trip, "A fight", f"{text} Run it, and record anything that lasts.")


def _consequences(trip: State) -> Iterator[Field]:
    yield Field("What happened", "", "note", help="For your own log. Players do not see it.")
    yield Field("Rations gained or lost", 0, "rations", low=-999, high=999, help="A loss is negative.")
    yield Field("Days lost", 0, "days", low=0, high=30)
    yield Field("Fatigue damage each", 0, "fatigue", low=0)
    for index, each in enumerate(trip.travellers):
        yield Field(f"Wounds to {each.name}", 0, f"wounds.{index}", low=0, high=9)
