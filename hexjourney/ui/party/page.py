"""The Party page: who travels, and each one's sheet for the rules in force."""

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QToolButton, QTreeWidget, QTreeWidgetItem, QWidget

from hexjourney import limits
from hexjourney.campaign.story import Story
from hexjourney.rules.fields import Field, Value
from hexjourney.rules.party import RACES, Member
from hexjourney.rules.systems import SYSTEM_NAMES
from hexjourney.ui.desk import Desk
from hexjourney.ui.forms import FieldForm
from hexjourney.ui.party.party_box import party_box
from hexjourney.ui.party.sheet import Sheet, lasting_effects
from hexjourney.ui.widgets import STRETCH, button, column, frame, icon_button, label, row, scrolling, tip_text

IDENTITY = (
    Field("Name", "Traveller", key="name", pattern=".{1,60}", help="Give a name of up to 60 letters."),
    Field("Race", "human", key="race", choices=RACES),
)
ROW_HEIGHT, MOST_ROWS = 24, 8
_SHEETS_MS, _OTHER_SHEETS_MS = 5, 250


class PartyPage(QWidget):
    def __init__(self, desk: Desk, menu: QMenu) -> None:
        super().__init__(desk.panel.stack)
        self._session = desk.session
        self._index = 0
        more = icon_button("ellipsis", "Parties and party files")
        more.setMenu(menu)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._notice = label(role="muted")
        self.roster = self._make_roster()
        self._add = button("Add", self._add_member, "Add a character", "user-plus")
        self._remove = icon_button("user-minus", "Remove this character", self._remove_member)
        self._up = icon_button("arrow-big-up", "Move up", lambda: self._move(-1))
        self._down = icon_button("arrow-big-down", "Move down", lambda: self._move(1))
        suggest = desk.commands["party.roles"].trigger
        self._suggest = button(
            "Suggest Roles", suggest, "Give each role to whoever does it best", "wand-sparkles"
        )

        self._effects = label(role="error")
        self._identity, self._sheet, self._shared = FieldForm(IDENTITY), Sheet(), Sheet()
        self._identity.changed.connect(self._set_identity)
        self._sheet.changed.connect(self._set_value)
        self._shared.changed.connect(self._set_shared)
        self._card = frame(column(self._identity, self._effects, self._sheet, margin=10), "card")
        self._shared_effects = label(role="muted")
        shared = column(label("The whole party", "strong"), self._shared_effects, self._shared, margin=10)
        self._shared_card = frame(shared, "card")
        buttons = row(self._add, self._remove, self._up, self._down, STRETCH, self._suggest, spacing=3)
        body = column(
            *(row(party_box(desk.session), more), self._notice, self.roster, buttons),
            *(self._card, self._shared_card, STRETCH),
            spacing=8,
            margin=10,
        )
        self.setLayout(column(scrolling(body, self)))
        desk.session.story_changed.connect(self._follow)
        # Making the sheets takes as long as all the above, so it has a moment of its own.
        self._preparing = QTimer(self, singleShot=True)
        self._preparing.timeout.connect(self._fill)
        self._preparing.start(_SHEETS_MS)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _make_roster(self) -> QTreeWidget:
        roster = QTreeWidget()
        roster.setAccessibleName("Characters")
        roster.setColumnCount(3)
        roster.setHeaderHidden(True)
        roster.setRootIsDecorated(False)
        roster.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        roster.setStyleSheet(f"QTreeView::item {{ height: {ROW_HEIGHT}px; padding-left: 4px; }}")
        roster.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        roster.currentItemChanged.connect(lambda item: self._select(roster.indexOfTopLevelItem(item)))
        return roster

    def _select(self, index: int) -> None:
        self._index = max(0, index)
        self._refresh()

    def _follow(self, before: Story) -> None:
        self._refresh()
        if before.system != self._session.story.system and not self.isVisible():
            self._preparing.start(_OTHER_SHEETS_MS)

    def _refresh(self) -> None:
        if self.isVisible():
            self._fill()

    def _fill(self) -> None:
        story = self._session.story
        members, book = story.party.members, story.rules.book
        self._index = max(0, min(self._index, len(members) - 1))
        travelling = story.journey is not None and story.journey.party.id == story.party.id
        self._notice.setText(
            f"Sheets for {SYSTEM_NAMES[story.system]}."
            + " The journey under way keeps the sheets that it set out with." * travelling
            + " Add a character to begin." * (not members)
        )
        self._fill_roster()
        self._add.setEnabled(len(members) < limits.PARTY_MEMBERS)
        self._remove.setEnabled(bool(members))
        self._up.setEnabled(self._index > 0)
        self._down.setEnabled(self._index < len(members) - 1)
        self._suggest.setVisible(story.rules.has_roles)
        self._card.setVisible(bool(members))
        if members:
            member = members[self._index]
            self._identity.set_values({"name": member.name, "race": member.race})
            self._sheet.show_sheet(book.character, member.sheet(story.system))
            self._effects.setText(lasting_effects(book.character, member.sheet(story.system)))
        self._shared_card.setVisible(bool(book.party))
        self._shared.show_sheet(book.party, story.party.sheet(story.system))
        self._shared_effects.setText(lasting_effects(book.party, story.party.sheet(story.system)))
        for effects in (self._effects, self._shared_effects):
            effects.setVisible(bool(effects.text()))

    def _fill_roster(self) -> None:
        story, roster = self._session.story, self.roster
        members, fields = story.party.members, story.rules.book.character
        roles = [field for field in fields if field.key == "role"]
        with QSignalBlocker(roster):
            while roster.topLevelItemCount() > len(members):
                roster.takeTopLevelItem(roster.topLevelItemCount() - 1)
            for index, member in enumerate(members):
                item, sheet = (
                    roster.topLevelItem(index) or QTreeWidgetItem(roster),
                    member.sheet(story.system),
                )
                role = "".join(field.shown(sheet.get(field.key, field.default)) for field in roles)
                for place, text in enumerate((member.name, RACES.get(member.race, member.race), role)):
                    item.setText(place, text)
                    item.setToolTip(place, tip_text(lasting_effects(fields, sheet)))
                if index == self._index:
                    roster.setCurrentItem(item)
        roster.setFixedHeight(ROW_HEIGHT * min(len(members), MOST_ROWS) + 4)
        roster.setVisible(bool(members))

    def _set_members(self, text: str, members: list[Member]) -> None:
        story = self._session.story
        self._session.commit(text, story=story.with_party(replace(story.party, members=tuple(members))))

    def _put(self, member: Member) -> None:
        members = list(self._session.story.party.members)
        members[self._index] = member
        self._set_members("Edit Character", members)

    def _set_identity(self, key: str, value: Value) -> None:
        self._put(replace(self._session.story.party.members[self._index], **{key: value}))

    def _set_value(self, key: str, value: Value) -> None:
        story = self._session.story
        self._put(story.party.members[self._index].with_values(story.system, {key: value}))

    def _set_shared(self, key: str, value: Value) -> None:
        story = self._session.story
        self._session.commit(
            "Edit Party", story=story.with_party(story.party.with_values(story.system, {key: value}))
        )

    def _add_member(self) -> None:
        members = list(self._session.story.party.members)
        self._index = len(members)
        self._set_members("Add Character", [*members, Member(f"Traveller {len(members) + 1}")])
        self._identity.editors["name"].setFocus(Qt.FocusReason.TabFocusReason)

    def _remove_member(self) -> None:
        members = list(self._session.story.party.members)
        del members[self._index]
        self._set_members("Remove Character", members)

    def _move(self, by: int) -> None:
        members = list(self._session.story.party.members)
        members.insert(self._index + by, members.pop(self._index))
        self._index += by
        self._set_members("Reorder Party", members)
