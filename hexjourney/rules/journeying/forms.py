"""What the GM fills in on the way: the terms of a stop, and changes that came of play at the table."""

from msgspec import Struct
from msgspec.structs import replace

from hexjourney.rules.fields import Field, Values
from hexjourney.rules.journeying import upkeep
from hexjourney.rules.journeying.expedition import Expedition
from hexjourney.rules.prompts import Ask, Play

WORKS = {
    "none": "No",
    "shelter": "Fortify a shelter",
    "land": "Develop the land",
    "stronghold": "Begin a Stronghold",
}
_SAFE = Field("Safe and secure, so the party can Long Rest", True, "safe")
_WORK = Field("Hunker Down", "none", "work", choices=WORKS)


class Stop(Struct):
    days: int
    safe: bool
    work: str

    def doing(self) -> str:
        name = WORKS[self.work]
        work = "" if self.work == "none" else f" to Hunker Down and {name[0].lower()}{name[1:]}"
        return f"stopped{work}{', somewhere safe' if self.safe else ', with no safe rest'}"


def terms_of_stop(trip: Expedition, days: int, most: int) -> Play[Stop]:
    fields = (
        Field("Days", days, "days", low=1, high=most, help="At most what is left of the leg."),
        _SAFE,
        _WORK,
    )
    why = "The party covers no ground. A Long Rest needs a safe place, food and water."
    answer = yield Ask("Stop here", "", fields, "Stop", why=why)
    return Stop(answer.get("days", days), answer.get("safe", True), answer.get("work", "none"))


def amend(trip: Expedition) -> Play[None]:
    """Take in what a fight, a trade or a spell has changed."""
    book = trip.outset.book
    holders: dict[str, object] = {}
    fields = []
    for field in book.party:
        if field.key in ("rations", "water") or (field.key == "fodder" and trip.baggage.animals):
            holders[field.key] = trip.baggage
            now = min(round(getattr(trip.baggage, field.key), 2), type(field.default)(field.high))
            fields.append(replace(field, default=now))
    for index, each in enumerate(trip.living):
        highest = {"exhaustion": trip.tables.fatal_level, "spent_hit_dice": each.level}
        for field in (field for field in book.character if field.lasting):
            key, now, high = f"{index}.{field.key}", getattr(each, field.key), highest.get(field.key, 1)
            holders[key] = each
            label = f"{each.name}: {field.label}"
            fields.append(replace(field, key=key, label=label, group=each.name, default=now, high=high))
    answer: Values = yield Ask("Change supplies or condition", "", fields, "Apply")
    changed = [field for field in fields if answer.get(field.key, field.default) != field.default]
    for field in changed:
        setattr(holders[field.key], field.key.rpartition(".")[2], answer[field.key])
    if changed:
        changes = "; ".join(f"{field.label} {field.shown(answer[field.key])}" for field in changed)
        trip.write("effect", f"The GM sets {changes}.", "all")
    yield from upkeep.bury(trip)
