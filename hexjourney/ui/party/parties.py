"""Puts parties on the desk: their page, their menu, party files and house rules."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from hexjourney.formats.atomic import writing
from hexjourney.formats.party_file import party_text, read_party, sample_party
from hexjourney.rules.party import Party
from hexjourney.ui.asking import ask_text
from hexjourney.ui.desk import Desk
from hexjourney.ui.file_dialogs import path_to_open, path_to_save
lazy from hexjourney.ui.party.house_rules import HouseRules
lazy from hexjourney.ui.party.page import PartyPage


class Parties:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._session = desk, desk.session
        add, menu = desk.commands.add, desk.commands.submenu("File/party", "Party")
        self._menu = menu
        add("party.new", menu, "New Party…", "Start an empty party", self._new)
        add("party.sample", menu, "Add the Sample Party", "Ready-made for the rules in force", self._sample)
        add("party.copy", menu, "Duplicate", "Add a copy of this party", self._duplicate)
        add("party.rename", menu, "Rename…", "Give this party another name", self._rename)
        add("party.delete", menu, "Delete", "Remove this party; Undo brings it back", self._delete)
        menu.addSeparator()
        add("party.open", menu, "Open a Party File…", "Add a party from a file", self._open)
        add("party.save", menu, "Save a Party File…", "Take this party to another campaign", self._save)
        add(
            "party.roles",
            "Journey/party",
            "Suggest Roles",
            "Give each role to whoever does it best",
            self._roles,
        )
        add(
            "house-rules",
            "Route/rules",
            "House Rules…",
            "Change numbers, text and standing orders",
            self._house_rules,
        )
        desk.panel.add_page("party", self._page)

    def _page(self) -> QWidget:
        return PartyPage(self._desk, self._menu)

    def _house_rules(self) -> None:
        dialog = HouseRules(self._desk)
        dialog.exec()
        dialog.deleteLater()

    def _add(self, party: Party) -> None:
        self._session.commit("Add Party", story=self._session.story.with_new_party(party))
        self._desk.panel.show_page("party")

    def _new(self) -> None:
        if name := ask_text(self._desk, "New Party", "Name"):
            # The campaign's date goes on, whoever is travelling.
            self._add(Party(name, day=self._session.story.party.day))

    def _sample(self) -> None:
        self._add(sample_party(self._session.story.system))

    def _duplicate(self) -> None:
        party = self._session.story.party
        self._add(replace(party, name=f"{party.name} (copy)"))

    def _rename(self) -> None:
        story = self._session.story
        if name := ask_text(self._desk, "Rename Party", "Name", story.party.name):
            self._session.commit("Rename Party", story=story.with_party(replace(story.party, name=name)))

    def _delete(self) -> None:
        story = self._session.story
        self._session.change(
            "Delete Party", parties=tuple(p for p in story.parties if p.id != story.party.id)
        )
        self._desk.tell(f"{story.party.name} is deleted. Undo brings it back.")

    def _open(self) -> None:
        if path := path_to_open(self._desk, self._desk, "Open a Party File", "Party files (*.toml)"):
            self._add(replace(read_party(path), day=self._session.story.party.day))

    def _save(self) -> None:
        party = self._session.story.party
        if path := path_to_save(
            self._desk, self._desk, "Save a Party File", party.name, "Party file", ".toml"
        ):
            with writing(path) as file:
                file.write(party_text(party).encode())
            self._desk.tell(f"Saved {path.name}.")

    def _roles(self) -> None:
        story = self._session.story
        party = story.rules.suggest_roles(story.party, story.tables())
        self._session.commit("Suggest Roles", story=story.with_party(party))
        self._desk.panel.show_page("party")
        self._desk.tell(
            "The roles are already as good as they can be." if party == story.party else "Roles changed."
        )
