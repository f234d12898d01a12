"""A character as a journey sees one: read from the sheet, changed by the road, and written back."""

import math
from bisect import bisect_right

from msgspec import Struct
from msgspec.structs import replace

from hexjourney.rules.darksun.names import ABILITIES, SKILLS
from hexjourney.rules.fields import Checked, Values
from hexjourney.rules.party import Member

SYSTEM_ID = "darksun"
WEEK = 7
# The lowest Wisdom for each magical defence adjustment.
_WISDOM_STEPS = (0, 2, 3, 4, 5, 8, 15, 16, 17, 18)
_WISDOM_BONUSES = (-6, -4, -3, -2, -1, 0, 1, 2, 3, 4)


class Knack(Struct, frozen=True, gc=False):
    """How a character stands at one kind of check, a proficiency or a plain ability."""

    name: str
    ability: str
    edge: int = 0  # the proficiency's modifier, and slots beyond its cost
    untrained: int = 0  # the penalty for having no slots in it
    slots: int = 0


class Traveller(Struct, eq=False, gc=False):
    index: int  # among the party's members
    name: str
    race: str
    role: str
    lead: bool
    save: int
    gallons: float  # a day, in the open sun
    knacks: dict[str, Knack]
    full: dict[str, int]
    scores: dict[str, int]  # as they are now
    fresh: dict[str, int]  # damage taken on this journey and not yet healed
    thirst: int  # the parts of the Constitution lost that water and cool nights give back
    exposure: int
    next_save: int
    social: int
    initiative: int
    old_thirst: int = 0  # the parts of those two that date from before this journey
    old_exposure: int = 0
    spared: int = 0  # points of Constitution damage still to be ignored
    dead: bool = False
    # The last point spared may be a secret. Once it is, players reckon on one more lost, perhaps to thirst.
    spared_secretly: bool = False
    feigned_loss: bool = False
    feigned_thirst: bool = False

    def setting_out(self) -> Traveller:
        """A copy for one journey. An edge in initiative was for the place where the last one ended."""
        return replace(
            self,
            scores=self.scores.copy(),
            fresh={},
            initiative=0,
            old_thirst=self.thirst,
            old_exposure=self.exposure,
        )

    def target(self, test: str) -> int:
        """The character's own part of a check's target."""
        knack = self.knacks[test]
        mood = self.social if test == "fast-talk" else 0
        return self.scores[knack.ability] + knack.edge + knack.untrained + mood

    def half_wisdom_bonus(self) -> int:
        return math.ceil(_WISDOM_BONUSES[bisect_right(_WISDOM_STEPS, self.scores["wis"]) - 1] / 2)

    def embarkation_bonus(self) -> int:
        return self.knacks["survival"].slots + self.half_wisdom_bonus()

    def lost(self, ability: str) -> int:
        return self.full[ability] - self.scores[ability]

    def damaged(self) -> list[str]:
        full = self.full
        return [ability for ability, score in self.scores.items() if score < full[ability]]

    def harm(self, ability: str, points: int) -> int:
        """Take damage, and return how much of it told."""
        if self.spared and ability == "con":
            ignored = min(self.spared, points)
            self.spared -= ignored
            points -= ignored
            self.feigned_loss = self.spared_secretly and not self.spared
        if points > self.scores[ability]:
            points = self.scores[ability]
        self.scores[ability] -= points
        self.fresh[ability] = self.fresh.get(ability, 0) + points
        return points

    def parch(self, points: int) -> None:
        feigned = self.feigned_loss
        self.thirst += self.harm("con", points)
        self.feigned_thirst |= self.feigned_loss and not feigned

    def heal(self, ability: str, points: int) -> int:
        """Regain points, and return how many. Damage that is old, or will not mend by itself, goes first."""
        lost = self.full[ability] - self.scores[ability]
        if self.feigned_loss and ability == "con":
            self.feigned_loss = points <= lost
            self.feigned_thirst = self.feigned_loss and (self.feigned_thirst or self.thirst > lost - points)
        if not lost:
            return 0
        points = min(points, lost)
        self.scores[ability] += points
        lost -= points
        self.fresh[ability] = min(self.fresh.get(ability, 0), lost)
        if ability == "con":
            self.thirst = min(self.thirst, lost)
            self.exposure = min(self.exposure, lost - self.thirst)
            self.old_thirst = min(self.old_thirst, self.thirst)
            self.old_exposure = min(self.old_exposure, self.exposure)
        return points

    def shed_fresh_damage(self) -> None:
        self.thirst, self.exposure = self.old_thirst, self.old_exposure
        for ability, points in tuple(self.fresh.items()):
            self.heal(ability, points)

    def slake(self, points: int) -> int:
        if self.feigned_thirst and points > self.thirst:
            self.feigned_thirst = self.feigned_loss = False
        points = min(points, self.thirst)
        old = min(points, self.old_thirst)
        self.thirst -= points
        self.old_thirst -= old
        return self._recover(points, old)

    def cool(self, points: int) -> int:
        points = min(points, self.exposure)
        old = min(points, self.old_exposure)
        self.exposure -= points
        self.old_exposure -= old
        return self._recover(points, old)

    def _recover(self, points: int, old: int) -> int:
        """Regain Constitution, of which only `old` points were lost before this journey."""
        self.fresh["con"] = max(0, self.fresh.get("con", 0) - (points - old))
        return self.heal("con", points)

    def lasting(self) -> Values:
        """The sheet's values that a journey can change."""
        return {f"damage.{ability}": self.lost(ability) for ability in ABILITIES} | {
            "damage.thirst": self.thirst,
            "damage.exposure": self.exposure,
            "next-save": self.next_save,
            "social": self.social,
            "initiative": self.initiative,
            "dead": self.dead,
        }


def read_traveller(index: int, member: Member, sheet: Checked, tables: Checked) -> Traveller:
    full = {ability: sheet[f"abilities.{ability}"] for ability in ABILITIES}
    scores = {ability: max(0, score - sheet[f"damage.{ability}"]) for ability, score in full.items()}
    lost = full["con"] - scores["con"]
    thirst = min(sheet["damage.thirst"], lost)
    knacks = {ability: Knack(name, ability) for ability, name in ABILITIES.items()}
    for skill, (name, ability) in SKILLS.items():
        slots = sheet[f"slots.{skill}"]
        edge = tables[f"skill.{skill}.modifier"] + max(0, slots - tables[f"skill.{skill}.cost"])
        knacks[skill] = Knack(name, ability, edge, 0 if slots else tables["check.untrained"], slots)
    gallons = tables.get(f"water.{member.race}", tables["water.person"])
    if member.race == "thri-kreen":
        gallons /= WEEK
    return Traveller(
        index,
        member.name,
        member.race,
        sheet["role"],
        sheet["lead"],
        sheet["save"],
        gallons * (2 if sheet["metal-armour"] else 1),
        knacks,
        full,
        scores,
        fresh={},
        thirst=thirst,
        exposure=min(sheet["damage.exposure"], lost - thirst),
        next_save=sheet["next-save"],
        social=sheet["social"],
        initiative=sheet["initiative"],
    )
