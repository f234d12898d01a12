"""A Gloomtrail journey from setting out to the arrival."""

from hexjourney.phrases import counted
from hexjourney.rules.gloomtrail.aftermath import play_out
from hexjourney.rules.gloomtrail.encounters import PLAYS
from hexjourney.rules.gloomtrail.names import ENCOUNTERS, SETTINGS
from hexjourney.rules.gloomtrail.state import State
from hexjourney.rules.gloomtrail.status import status_of
from hexjourney.rules.gloomtrail.stretch import travel_stretch
from hexjourney.rules.gloomtrail.traveller import MOST_RATIONS
from hexjourney.rules.log import Status
from hexjourney.rules.party import Party
from hexjourney.rules.prompts import Choose, Play, Roll

_ENCOUNTER_KEYS, _SETTING_KEYS = tuple(ENCOUNTERS), tuple(SETTINGS)
_ENCOUNTER = Roll(
    "Encounter",
    "",
    (12,),
    outcomes=(*ENCOUNTERS.values(), "GM’s choice"),
    group="encounter",
    why="What lies at the end of this stretch (stand-in die).",
)
_GMS_CHOICE = Choose("GM’s choice", "", ("Roll again", *ENCOUNTERS.values()), why="Pick the encounter.")
_HOURS = tuple(f"{(hour - 1) % 12 + 1} {'am' if hour < 12 else 'pm'}" for hour in range(9, 21))
_HOUR = Roll(
    "Time of day",
    "",
    (len(_HOURS),),
    [("Hours from midnight", 8)],
    outcomes=_HOURS,
    group="encounter",
    why="When the encounter takes place.",
)
_SETTING = Roll(
    "Setting",
    "",
    (len(SETTINGS),),
    outcomes=tuple(SETTINGS.values()),
    group="encounter",
    why="What the place is like.",
)
_ARRIVAL = Choose(
    "Arrival",
    "",
    ("Arrive", "A last challenge waits…"),
    why="The arrival is the final encounter. It has a challenge of its own only if you wish.",
)
# The name of this one would warn the players.
_AS_PLAYERS_SEE_IT = {"company": "Fellow Travellers"}


class GloomtrailTrip(State):
    def play(self) -> Play[None]:
        self.write("stage", "Setting out", "all")
        self.narrate("departure")
        if self.log is not None:
            text = f"The party sets out with {counted(self.rations, 'ration')}."
            self.tell(text, self.rations_audience, "The party sets out with rations for the way.")
        while True:
            distance = yield from travel_stretch(self)
            self.encounters += 1
            if not self.left:
                break
            yield from self._encounter(distance)
        yield from self._arrive()

    def _encounter(self, distance: int) -> Play[None]:
        key = yield from self._which_encounter()
        hour = yield from self._hour()
        setting = _SETTING_KEYS[(yield from self.roll_on(_SETTING))] if self.course.options["setting"] else ""
        if self.log is not None:
            hint = _AS_PLAYERS_SEE_IT[key] + hour if key in _AS_PLAYERS_SEE_IT else ""
            self.write("event", ENCOUNTERS[key] + hour, "gm" if hint else "all", hint=hint)
            if setting:
                self.narrate(f"setting.{setting}")
            self.narrate(f"encounter.{key}")
        fewest_days = yield from PLAYS[key](self)
        if fewest_days is None:
            self.met_any = True
            return
        self.left += distance
        self.write("effect", "This encounter does not count: the journey is a stretch longer.", good=False)
        yield from self.lose_days(max(0, fewest_days - distance // self.shifts))

    def _which_encounter(self) -> Play[str]:
        prepared = self.course.prepared[self.encounters - 1 : self.encounters]
        if prepared and prepared[0] in ENCOUNTERS:
            if self.log is not None:
                self.write("reminder", f"Encounter {self.encounters} is the one that you prepared.")
            return str(prepared[0])
        while (row := (yield from self.roll_on(_ENCOUNTER))) == len(ENCOUNTERS):
            if choice := (yield _GMS_CHOICE):
                row = choice - 1
                self.write("reminder", f"The GM chooses {_GMS_CHOICE.options[choice]}.")
                break
        return _ENCOUNTER_KEYS[row]

    def _hour(self) -> Play[str]:
        """The words that end an encounter's heading."""
        return f", at {_HOURS[(yield from self.roll_on(_HOUR))]}" if self.course.options["hour"] else ""

    def _arrive(self) -> Play[None]:
        hour = yield from self._hour()
        self.write("event", f"Arrival{hour}", "all")
        self.narrate("arrival", place=self.course.survey.steps[-1].told_as("the place that you were seeking"))
        if self.noticed:
            self.write("reminder", "The party drew attention on the way, so someone here is expecting it.")
        if (yield _ARRIVAL):
            yield from play_out(self, "A last challenge")

    def status(self) -> Status:
        return status_of(self)

    def party(self) -> Party:
        setup = self.setup
        sheets = {index: each.lasting() for index, each in enumerate(self.travellers)}
        return setup.party.with_members(setup.system, sheets).with_values(
            setup.system, {"rations": min(self.rations, MOST_RATIONS), "broken-gear": self.broken_gear}
        )

    def outcome(self) -> tuple[float, ...]:
        return (
            self.fell,
            self.fatigue_taken / len(self.travellers),
            self.day,
            self.eaten,
            self.went_without,
            self.setbacks,
            self.encounters,
            self.wounds_taken,
            self.fights > 0,
        )
