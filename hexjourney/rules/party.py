"""Travellers. A member keeps one sheet for each system played; a missing value is the field's default."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexjourney.grid.hexes import Hex
from hexjourney.rules.fields import Values

RACES = {
    "human": "Human",
    "dwarf": "Dwarf",
    "elf": "Elf",
    "half-elf": "Half-elf",
    "half-giant": "Half-giant",
    "halfling": "Halfling",
    "mul": "Mul",
    "thri-kreen": "Thri-kreen",
    "other": "Other",
}


class Member(Struct, frozen=True, omit_defaults=True):
    name: str
    race: str = "human"
    sheets: dict[str, Values] = {}

    def sheet(self, system_id: str) -> Values:
        return self.sheets.get(system_id, {})

    def with_values(self, system_id: str, changes: Values) -> Member:
        return replace(self, sheets={**self.sheets, system_id: self.sheet(system_id) | changes})


class Zone(Struct, frozen=True):
    """Ground where the party's name is known, for good or ill, until a day."""

    hex: Hex | None
    radius: Annotated[int, Meta(ge=0, le=100)]
    until: int  # the first day on which it no longer holds
    text: str
    good: bool


class Party(Struct, frozen=True, omit_defaults=True):
    name: str
    members: tuple[Member, ...] = ()
    sheets: dict[str, Values] = {}
    id: int = 0  # distinct within a campaign
    hex: Hex | None = None
    day: int = 0  # days since play began
    zones: tuple[Zone, ...] = ()

    def sheet(self, system_id: str) -> Values:
        return self.sheets.get(system_id, {})

    def with_values(self, system_id: str, changes: Values) -> Party:
        return replace(self, sheets={**self.sheets, system_id: self.sheet(system_id) | changes})

    def with_members(self, system_id: str, changes: dict[int, Values]) -> Party:
        """Change the sheets of the members at these places in the list."""
        members = list(self.members)
        for index, values in changes.items():
            if values:
                members[index] = members[index].with_values(system_id, values)
        return replace(self, members=tuple(members))

    def on_day(self, day: int) -> Party:
        """The party at another date, less the zones that have lapsed by then."""
        return replace(self, day=day, zones=tuple(zone for zone in self.zones if zone.until > day))
