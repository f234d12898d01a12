"""What a route crosses, with no map attached. This is all that the rules know of the land."""

from collections import Counter
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexjourney.grid.hexes import Hex
from hexjourney.phrases import counted
from hexjourney.world.terrain import Cost, Grade, Passage


class Step(Struct, frozen=True, omit_defaults=True, gc=False):
    """One hex entered. Along a road or trail, the way stands in for the terrain."""

    terrain: str  # a terrain id, "road" or "trail"
    name: str
    grade: Grade
    cost: Cost  # movement points a mile
    passage: Passage = "open"
    ground: str = ""  # the id of the terrain under a way; otherwise the same as `terrain`
    colour: str = "#c9b28a"
    high: bool = False
    stand_in: bool = False
    hex: Hex | None = None  # None in a journey without a map
    number: str = ""
    place: str = ""
    secret: bool = False  # players must not be told the place's name
    water: bool = False
    settlement: bool = False
    known: bool = True  # not under fog when the survey was made

    @property
    def where(self) -> str:
        """The GM's name for the hex."""
        return self.place or (f"Hex {self.number}" if self.number else self.name)

    def told_as(self, otherwise: str) -> str:
        """The place's name, if it has one that players may be told."""
        return self.place if self.place and not self.secret else otherwise


class Survey(Struct, frozen=True, omit_defaults=True):
    start: Step  # where the party stands; it is not counted
    steps: Annotated[tuple[Step, ...], Meta(min_length=1)]
    miles_per_hex: Annotated[float, Meta(ge=0.01, le=1000)] = 5.0
    override: Grade | None = None  # the GM's ruling on the majority

    @property
    def hexes(self) -> int:
        return len(self.steps)

    @property
    def miles(self) -> float:
        return self.hexes * self.miles_per_hex

    @property
    def title(self) -> str:
        if self.start.hex is None:
            return f"A journey of {self.miles:g} miles"
        return f"{self.start.where} to {self.steps[-1].where}"

    @property
    def path(self) -> tuple[Hex, ...]:
        """The start and each hex entered; empty without a map."""
        return tuple(step.hex for step in (self.start, *self.steps) if step.hex is not None)

    def distance(self, days: int) -> str:
        """Such as "28 hexes · 140 miles · 6 days"."""
        return " · ".join(
            (counted(self.hexes, "hex", "hexes"), counted(self.miles, "mile"), counted(days, "day"))
        )

    def after(self, entered: int) -> Step:
        """Where the party is once it has entered so many hexes."""
        return self.steps[min(entered, self.hexes) - 1] if entered > 0 else self.start

    def terrain_counts(self) -> Counter[str]:
        return Counter(step.terrain for step in self.steps)

    def grade_counts(self) -> Counter[int]:
        return Counter(step.grade for step in self.steps)

    @property
    def majority(self) -> int:
        """The grade with the most hexes; a tie goes to the harder."""
        counts = self.grade_counts()
        return max(counts, key=lambda grade: (counts[grade], grade))

    @property
    def grade(self) -> int:
        return self.override or self.majority

    def between(self, first: int, last: int) -> Survey:
        """The part from `first` hexes entered to `last`."""
        return replace(self, start=self.after(first), steps=self.steps[first:last])
