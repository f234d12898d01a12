"""Setting the date and the party's place, and changing a reaction zone."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from hexjourney.campaign.calendar import AGE_YEARS, MONTHS, tyr_date, tyr_day, year_name
from hexjourney.campaign.travel import rested
from hexjourney.errors import UserError
from hexjourney.phrases import counted
from hexjourney.routing.places import hex_named
from hexjourney.rules.fields import Field, Values
from hexjourney.rules.party import Zone
from hexjourney.ui.desk import Desk
from hexjourney.ui.dialog import Dialog
from hexjourney.ui.forms import FieldForm
from hexjourney.ui.widgets import column

LONGEST_WAIT = 10_000  # days
Take = Callable[[Values], None]


class _FormDialog(Dialog[None]):
    def __init__(self, parent: QWidget, title: str, fields: Sequence[Field], verb: str, take: Take) -> None:
        super().__init__(parent, title, verb)
        self._form, self._take = FieldForm(fields), take
        self.setMinimumWidth(400)
        self.lay_out(column(self._form))
        # As if by Tab, so that typing replaces what is there.
        next(iter(self._form.editors.values())).input.setFocus(Qt.FocusReason.TabFocusReason)

    def accept(self) -> None:
        if self._form.submit() is not None:
            super().accept()

    def made(self) -> None:
        self._take(self._form.submit() or {})


def set_date(desk: Desk) -> None:
    story = desk.session.story
    age, year, month, day = tyr_date(story.party.day)
    months = {str(index): name for index, (name, _) in enumerate(MONTHS)}
    years = {str(number): f"{number}: {year_name(number)}" for number in range(1, AGE_YEARS + 1)}
    fields = [Field("Day", story.party.day + 1, "day", low=1, high=10**7)]
    if story.calendar == "tyr":
        fields = [
            Field("Day", day, "day", low=1, high=30),
            Field("Month", month, "month", choices=months),
            Field("Year", year, "year", choices=years),
            Field("King’s Age", age, "age", low=1, high=999),
        ]

    def take(values: Values) -> None:
        date = {key: int(value) for key, value in values.items()}
        if "month" in date and date["day"] > MONTHS[date["month"]][1]:
            raise UserError("{} has only {} days.".format(*MONTHS[date["month"]]))
        party = story.party.on_day(tyr_day(**date) if "month" in date else date["day"] - 1)
        desk.session.commit("Set Date", story=story.with_party(party))

    _FormDialog(desk, "Set the Date", fields, "Set", take).ask()


def set_place(desk: Desk) -> None:
    world, story = desk.session.world, desk.session.story
    now = "" if story.party.hex is None else world.name_of(story.party.hex)

    def take(values: Values) -> None:
        at = hex_named(world, str(values["place"])) if values["place"] else None
        desk.session.commit("Move Party", story=story.with_party(replace(story.party, hex=at)))

    _FormDialog(desk, "Where Is the Party?", [Field("Place or hex number", now, "place")], "Move", take).ask()


def edit_zone(desk: Desk, zone: Zone) -> None:
    story = desk.session.story
    party = story.party
    fields = [
        Field("Effect", zone.text, "text"),
        Field("In the party’s favour", zone.good, "good"),
        Field("Reach in hexes", zone.radius, "radius", low=0, high=100),
        Field("Days left (0 ends it)", zone.until - party.day, "days", low=0, high=LONGEST_WAIT),
    ]

    def take(values: Values) -> None:
        until = party.day + int(values["days"])
        edited = Zone(zone.hex, int(values["radius"]), until, str(values["text"]), bool(values["good"]))
        zones = tuple(edited if each is zone else each for each in party.zones)
        desk.session.commit(
            "Edit Reaction", story=story.with_party(replace(party, zones=zones).on_day(party.day))
        )

    _FormDialog(desk, "Change a Reaction", fields, "Change", take).ask()


def rest(desk: Desk) -> None:
    story = desk.session.story
    if story.journey and story.journey.party.id == story.party.id:
        raise UserError("The party can rest once its journey is entered in the Chronicle.")

    def take(values: Values) -> None:
        desk.session.commit("Rest", story=rested(story, int(values["days"])))
        desk.tell(f"The party rests for {counted(int(values['days']), 'day')}.")

    _FormDialog(
        desk, "Rest the Party", [Field("Days of rest", 1, "days", low=1, high=LONGEST_WAIT)], "Rest", take
    ).ask()
