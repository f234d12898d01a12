"""The numbers and standing orders in force, by name, and what follows from them alone."""

import msgspec

from hexjourney.rules.fields import Values

ID = "journeying"
PACES = ("fast", "average", "slow", "stopped")

_SIX_LEVELS = (
    "disadvantage on ability checks",
    "speed halved",
    "disadvantage on attacks and saves",
    "hit point maximum halved",
    "speed 0",
)


class Tables(msgspec.Struct, frozen=True):
    """The keys of numbers.toml and orders.toml, which say what each means."""

    miles_foot: int
    miles_carriage: int
    miles_mount: int
    miles_vehicle: int
    terrain_slows: bool
    six_levels: bool
    gear_helps: bool
    leg_days: int
    fast_every: int
    fast_exhaustion: int
    fast_perception: int
    slow_share: float
    rations_a_day: int
    water_a_day: float
    fodder_a_day: float
    slow_fodder: float
    stopped_fodder: float
    carriage_team: int
    hunger: int
    thirst: int
    rest_levels: int
    rest_levels_of_six: int
    rest_hit_dice: float
    surveillance_dc: int
    surveillance_every: int
    strider_every: int
    hunt_every: int
    hunt_rations: int
    relief_levels: int
    muse_dc: int
    muse_hit_dice: int
    muse_every: int
    ingenuity_every: int
    cover_cost: int
    trap_cost: int
    wall_cost: int
    respite_cost: int
    sight: int
    high_sight: int
    stray_dc: int
    stray_dc_a_grade: int
    encounter_on: int
    nearby: int
    rest_at: int
    rest_at_of_six: int
    refill: bool
    explore: bool
    spend_inspiration: bool
    spend_on: str

    @classmethod
    def of(cls, tables: Values) -> Tables:
        return msgspec.convert(tables, cls)

    def miles(self, means: str) -> int:
        others = {"carriage": self.miles_carriage, "mount": self.miles_mount, "vehicle": self.miles_vehicle}
        return others.get(means, self.miles_foot)

    def speed(self, pace: str) -> float:
        """A moving pace's share of the usual units a day."""
        return 1 + 1 / self.fast_every if pace == "fast" else self.slow_share if pace == "slow" else 1

    def fodder(self, pace: str) -> float:
        share = self.slow_fodder if pace == "slow" else self.stopped_fodder if pace == "stopped" else 1
        return self.fodder_a_day * share

    def legs(self, days: int) -> int:
        return -(-days // self.leg_days)

    @property
    def fatal_level(self) -> int:
        return 6 if self.six_levels else 10

    @property
    def hampering_level(self) -> int:
        """The Exhaustion that gives disadvantage on the journey's checks, none of which is physical."""
        return 1 if self.six_levels else 8

    @property
    def resting_level(self) -> int:
        return self.rest_at_of_six if self.six_levels else self.rest_at

    @property
    def rest_removes(self) -> int:
        return self.rest_levels_of_six if self.six_levels else self.rest_levels

    def exhaustion_effects(self, level: int) -> str:
        if self.six_levels:
            return ", ".join(_SIX_LEVELS[:level])
        effects = (
            (1, f"death save DC +{level}"),
            (6, f"speed −{2 * (level - 5)} ft"),
            (8, f"disadvantage on {'all' if level >= 9 else 'Int, Wis and Cha'} checks and saves"),
        )
        return ", ".join(effect for least, effect in effects if level >= least)
