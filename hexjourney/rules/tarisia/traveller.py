"""A character as a journey sees one: read from the sheet, changed by the road, and written back."""

from msgspec import Struct

from hexjourney.rules.fields import Checked, Values

INCAPACITATED = 3
FATIGUE_NAMES = ("None", "Fatigued", "Exhausted", "Incapacitated")
# The Caches Die from empty upwards: its value on the sheet, its sides and what is added to it.
CACHES = (
    ("empty", 0, 0),
    ("d4-2", 4, -2),
    ("d4", 4, 0),
    ("d6", 6, 0),
    ("d8", 8, 0),
    ("d10", 10, 0),
    ("d12", 12, 0),
)
CACHES_STEPS = {key: step for step, (key, _, _) in enumerate(CACHES)}


class Traveller(Struct, eq=False, gc=False):
    index: int  # among the party's members
    name: str
    survival: int  # the die's sides, or 0 if unskilled
    bonus: int
    strength: int
    fatigue: int
    hope: int
    caches: int  # a step of CACHES
    left_behind: bool
    card: int | None = None

    @classmethod
    def read(cls, index: int, name: str, sheet: Checked) -> Traveller:
        return cls(
            index,
            name,
            survival=0 if sheet["survival"] == "unskilled" else int(sheet["survival"][1:]),
            bonus=sheet["survival-bonus"],
            strength=int(sheet["strength"][1:]),
            fatigue=sheet["fatigue"],
            hope=sheet["hope"],
            caches=CACHES_STEPS[sheet["caches"]],
            left_behind=sheet["left-behind"],
        )

    def lasting(self) -> Values:
        return {
            "fatigue": self.fatigue,
            "hope": self.hope,
            "caches": CACHES[self.caches][0],
            "left-behind": self.left_behind,
        }

    @property
    def fallen(self) -> bool:
        return self.fatigue >= INCAPACITATED

    @property
    def caches_name(self) -> str:
        return CACHES[self.caches][0].replace("-", "−")

    @property
    def encumbered(self) -> bool:
        return CACHES[self.caches][1] > self.strength

    @property
    def condition(self) -> str:
        """To follow "is"."""
        return FATIGUE_NAMES[self.fatigue] if self.fatigue else "free of Fatigue"

    def change_caches(self, steps: int) -> None:
        self.caches = min(max(self.caches + steps, 0), len(CACHES) - 1)
