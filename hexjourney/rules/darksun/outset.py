"""What every playing of one set-up shares."""

from functools import cached_property

from hexjourney.rules.darksun.course import Course
from hexjourney.rules.darksun.names import EMBARKATIONS
from hexjourney.rules.darksun.omen import Omen, labelled
from hexjourney.rules.darksun.roles import lead_of, rolling_order
from hexjourney.rules.darksun.traveller import Traveller
from hexjourney.rules.fields import Checked
from hexjourney.rules.prompts import Roll
from hexjourney.rules.system import Setup

UNFILLED = " Nobody has this role, so roll twice and keep the worse."


class Outset:
    def __init__(self, setup: Setup, travellers: list[Traveller], supplies: Checked) -> None:
        self.setup = setup
        self.tables: Checked = setup.tables
        self.travellers = rolling_order(travellers)
        self.supplies = supplies
        self.someone_is_dying = any(not each.scores["con"] for each in travellers)
        self.course = Course(setup, travellers, supplies, str(setup.options["means"]))
        self.omens = [Omen(row, self.course) for row in range(len(EMBARKATIONS) + 1)]
        self.heat_rolls: dict[tuple[int, ...], tuple[Roll, int, Roll]] = {}

    @cached_property
    def course_on_foot(self) -> Course:
        return Course(self.setup, self.travellers, self.supplies, "foot")

    @cached_property
    def embarkation_roll(self) -> Roll:
        return self.embarkation_roll_for(self.travellers)

    def embarkation_roll_for(self, travellers: list[Traveller]) -> Roll:
        guide = lead_of(travellers, "guide")
        who = guide or max(travellers, key=Traveller.embarkation_bonus)
        determined = self.tables["arrival.determined"] if self.supplies["determined"] else 0
        modifiers = (
            ("Survival slots", who.knacks["survival"].slots),
            ("Half Wisdom bonus", who.half_wisdom_bonus()),
            *labelled("Grimly Determined", determined),
            ("Peril Rating", -self.course.peril),
        )
        # The die is hidden too: with the map before them, players could work out the row from it.
        return Roll(
            "Embarkation",
            who.name,
            (12,) if guide else (12, 12),
            modifiers,
            outcomes=EMBARKATIONS,
            keep="sum" if guide else "low",
            audience="revealed",
            why="The Guide sets the tone of the whole journey." + ("" if guide else UNFILLED),
        )
