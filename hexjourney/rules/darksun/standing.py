"""How the party stands, for the side panel and for the sheets that it takes away."""

import math
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hexjourney.phrases import counted, listed, signed
from hexjourney.rules.darksun.names import ABILITIES, ARRIVALS, EMBARKATIONS, ROLES
from hexjourney.rules.darksun.plan import gallons, peril_name
from hexjourney.rules.darksun.traveller import SYSTEM_ID, Traveller
from hexjourney.rules.darksun.trek import Trek
from hexjourney.rules.fields import Values
from hexjourney.rules.log import Figure, Status
from hexjourney.rules.party import Party


def party_of(trek: Trek) -> Party:
    """Only what has changed is written, so that the GM's own edits meanwhile are kept."""
    outset = trek.outset

    def sheet(each: Traveller) -> Values:
        return each.lasting() | {"role": each.role, "lead": each.lead}

    pairs = zip(outset.travellers, trek.everyone, strict=True)
    party = trek.setup.party.with_members(
        SYSTEM_ID, {now.index: _changes(sheet(was), sheet(now)) for was, now in pairs}
    )
    supplies: Values = {"determined": trek.determined, "next-event": trek.advice}
    if trek.water != math.inf:
        supplies["water.drunk"] = round(trek.course.capacity - trek.water, 6)
    if changes := _changes(dict(outset.supplies), supplies):
        party = party.with_values(SYSTEM_ID, changes)
    return replace(party, zones=(*party.zones, *trek.zones))


def status_of(trek: Trek) -> Status:
    everyone = sorted(trek.everyone, key=lambda each: each.index)
    rows = tuple(map(_row, everyone))
    living = [each for each in everyone if not each.dead]
    return Status(
        ("Name", "Role", "Effects"),
        rows,
        tuple(_figures(trek, living)),
        carried=tuple(_carried(trek, everyone)),
    )


def _row(who: Traveller) -> tuple[str, ...]:
    """The table is public, so it has no scores: Harsh Weather's damage is the Peril Rating itself."""
    return (who.name, "Dead", "") if who.dead else (who.name, ROLES[who.role], _moods(who))


def _constitution(who: Traveller) -> str:
    return str(who.scores["con"]) + f" of {who.full['con']}" * bool(who.lost("con"))


def _changes(before: Values, after: Values) -> Values:
    return {key: value for key, value in after.items() if before[key] != value}


def _figures(trek: Trek, living: Sequence[Traveller]) -> Iterator[Figure]:
    omen = trek.omen
    if living:
        scores = ", ".join(f"{each.name} {_constitution(each)}" for each in living)
        yield Figure("Constitution", scores, audience="revealed")
    if other := [f"{each.name}: {text}" for each in living if (text := _damage(each, besides="con"))]:
        yield Figure("Other damage", "; ".join(other), audience="revealed")
    yield Figure("Peril Rating", peril_name(omen.peril), audience="revealed")
    if omen.row:
        yield Figure("Embarkation", EMBARKATIONS[omen.row - 1], " ".join(omen.effects()), "revealed")
    if trek.arrival:
        yield Figure("Arrival", ARRIVALS[trek.arrival - 1], audience="all")
    elif trek.arrival_modifiers:
        total = signed(sum(by for _, by in trek.arrival_modifiers))
        yield Figure("Arrival roll", f"{total} from events", audience="all")
    yield Figure("Water", "Enough" if trek.water == math.inf else gallons(trek.water), audience="all")


def _carried(trek: Trek, everyone: Sequence[Traveller]) -> Iterator[Figure]:
    for each in everyone:
        if each.dead:
            yield Figure(each.name, "Died on the way", audience="all")
            continue
        if damage := _damage(each):
            yield Figure(each.name, damage, "Ability damage, until it heals.", "revealed")
        if moods := _moods(each):
            yield Figure(each.name, moods, "Until used up.", "all")
    if trek.determined:
        bonus = signed(trek.tables["arrival.determined"])
        yield Figure("Grimly Determined", f"{bonus} to the next Embarkation roll", audience="all")
    if trek.advice:
        yield Figure(
            "Travellers’ advice", f"{signed(trek.advice)} to the next event’s first roll", audience="all"
        )
    for zone in trek.zones:
        if (left := zone.until - trek.date - 1) > 0:
            yield Figure(
                "Word has spread",
                zone.text,
                f"Near where it happened, for {counted(left, 'more day')}.",
                "all",
            )
    if trek.water != math.inf:
        yield Figure("Water", gallons(trek.water), audience="all")


def _damage(who: Traveller, besides: str = "") -> str:
    return listed(f"{ABILITIES[key]} {signed(-who.lost(key))}" for key in who.damaged() if key != besides)


def _moods(who: Traveller) -> str:
    moods = {"Next save": who.next_save, "Social rolls": who.social, "Initiative": who.initiative}
    return ", ".join(f"{name} {signed(value)}" for name, value in moods.items() if value)
