"""A character as a journey sees one: read from the sheet, changed by the road, and written back."""

from msgspec import Struct

from hexjourney.rules.fields import Checked, Values
from hexjourney.rules.gloomtrail.names import SKILLS

# The most that the sheets hold.
MOST_WOUNDS = 99
MOST_RATIONS = 999_999
MOST_BROKEN_GEAR = 3


class Traveller(Struct, eq=False, gc=False):
    name: str
    skills: dict[str, int]
    skill: str  # the one used in journey challenges
    recovery: int
    limit: int
    fatigue: int
    wounds: int

    @classmethod
    def read(cls, name: str, sheet: Checked) -> Traveller:
        skills = {skill: sheet[f"skills.{skill}"] for skill in SKILLS}
        best = max(skills, key=skills.__getitem__)
        return cls(name, skills, best, sheet["recovery"], sheet["limit"], sheet["fatigue"], sheet["wounds"])

    def lasting(self) -> Values:
        return {"fatigue": self.fatigue, "wounds": min(self.wounds, MOST_WOUNDS)}
