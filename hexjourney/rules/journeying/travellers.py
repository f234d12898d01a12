"""Characters as these rules see them, and their Travel Roles."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from hexjourney.rules.fields import Field, Values, filled
from hexjourney.rules.journeying.tables import ID, Tables
from hexjourney.rules.party import Party

# Each role's Limited Skill, in the order in which a small party should fill the roles.
ROLES = {
    "navigator": "Strider",
    "scout": "Surveillance",
    "survivalist": "Hunt",
    "advisor": "Instructed Relief",
    "planner": "Inspired Ingenuity",
    "artisan": "Respite’s Muse",
}


class Traveller(msgspec.Struct, gc=False):
    """A character's sheet, which a journey changes as it goes."""

    name: str
    role: str
    level: int
    charisma: int
    passive_perception: int
    survival: int
    pathfinding: str
    tracking: str
    survivalism: str
    performance: int
    tools: bool
    exhaustion: int
    spent_hit_dice: int
    inspiration: bool

    @property
    def proficiency(self) -> int:
        return 2 + (self.level - 1) // 4

    def skill(self, name: str) -> tuple[str, int]:
        """The skill that is rolled and its bonus: Survival stands in for one left blank."""
        bonus = str(getattr(self, name.lower()))
        return (name, int(bonus.replace("−", "-"))) if bonus else ("Survival", self.survival)

    def regain(self, hit_dice: int) -> None:
        self.spent_hit_dice = max(0, self.spent_hit_dice - hit_dice)

    def relieve(self, levels: int) -> None:
        self.exhaustion = max(0, self.exhaustion - levels)

    def long_rest(self, tables: Tables, times: int = 1) -> None:
        self.relieve(tables.rest_removes * times)
        self.regain(max(1, int(self.level * tables.rest_hit_dice)) * times)

    def changes(self, sheet: Values) -> Values:
        """What lasts, where it differs from the sheet."""
        lasting: Values = {
            "exhaustion": self.exhaustion,
            "spent_hit_dice": self.spent_hit_dice,
            "inspiration": self.inspiration,
        }
        return {key: value for key, value in lasting.items() if sheet.get(key, 0) != value}


def with_travellers(party: Party, travellers: Sequence[Traveller]) -> Party:
    sheets = (member.sheet(ID) for member in party.members)
    return party.with_members(ID, dict(enumerate(map(Traveller.changes, travellers, sheets, strict=True))))


def travellers_of(party: Party, fields: Sequence[Field]) -> list[Traveller]:
    sheets = (filled(fields, member.sheet(ID)) | {"name": member.name} for member in party.members)
    found = [msgspec.convert(sheet, Traveller) for sheet in sheets]
    return [replace(each, spent_hit_dice=min(each.spent_hit_dice, each.level)) for each in found]


def in_charge(living: Sequence[Traveller]) -> dict[str, Traveller]:
    """Who holds each role: the first listed."""
    return {each.role: each for each in reversed(living) if each.role in ROLES}


def suggested_roles(living: Sequence[Traveller]) -> list[str]:
    """A role for each: the strongest match is settled first, then the strongest of the rest."""
    wanted = list(ROLES)[: len(living)]
    matches = [(index, role) for role in wanted for index in range(len(living))]
    roles = ["none"] * len(living)
    for index, role in sorted(matches, key=lambda match: -_aptitude(living[match[0]], match[1])):
        if roles[index] == "none" and role not in roles:
            roles[index] = role
    return roles


def _aptitude(traveller: Traveller, role: str) -> int:
    return {
        "navigator": traveller.skill("Pathfinding")[1],
        "scout": traveller.passive_perception - 10,
        "survivalist": traveller.skill("Tracking")[1],
        "advisor": 2 * traveller.charisma,  # a bare modifier, set against skills that include proficiency
        "planner": traveller.skill("Survivalism")[1],
        "artisan": traveller.performance + traveller.tools,
    }[role]
