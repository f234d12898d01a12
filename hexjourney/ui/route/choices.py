"""The rules, the party and the options that a route is planned under."""

from msgspec.structs import replace
from PySide6.QtWidgets import QSizePolicy, QWidget

from hexjourney.campaign.story import Story
from hexjourney.formats.party_file import sample_party
from hexjourney.rules.fields import Field, Value
from hexjourney.rules.systems import SYSTEM_NAMES
from hexjourney.ui.forms import FieldEditor, FieldForm, grouped
from hexjourney.ui.party.party_box import party_box
from hexjourney.ui.session import Session
from hexjourney.ui.widgets import Fold, clear, column, combo, frame, label, pick, row
from hexjourney.world.terrain import GRADE_NAMES

ALWAYS_SHOWN = 2
OVERRIDE = Field(
    "Majority terrain",
    0,
    key="override",
    choices={"0": "As counted"} | {str(grade): f"Rule it {name}" for grade, name in GRADE_NAMES.items()},
    help="Overrule the count of hexes for this journey.",
)


def with_system(story: Story, system_id: str) -> Story:
    """The GM's own party stays. An untouched sample party gives way to the new system's."""
    party, changed = story.party, replace(story, system=system_id)
    if story.parties and replace(party, id=0) != sample_party(story.system):
        return changed
    sample = sample_party(system_id)
    known = next((each for each in story.parties if each.name == sample.name), None)
    return replace(changed, party_id=known.id) if known else changed.with_new_party(sample)


class Choices(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._system = ""
        self._rules = combo("Rules", SYSTEM_NAMES, self._choose_rules)
        self._party = party_box(session)
        self._options = column(spacing=2)
        self._editors: list[FieldEditor] = []
        self._forms: list[FieldForm] = []
        self.setLayout(
            column(row(_titled("Rules", self._rules), _titled("Party", self._party)), self._options)
        )
        self.refresh()

    def refresh(self) -> None:
        story = self._session.story
        pick(self._rules, story.system)
        if story.system != self._system:
            self._build_options(story)
        values = story.journey_options() | {OVERRIDE.key: story.override or 0}
        for editor in self._editors:
            editor.set_value(values[editor.field.key])
        for form in self._forms:
            form.set_values(values)

    def _choose_rules(self, system_id: str) -> None:
        self._session.commit("Choose Rules", story=with_system(self._session.story, system_id))

    def _build_options(self, story: Story) -> None:
        self._system, self._forms = story.system, []
        clear(self._options)
        self._editors = [FieldEditor(field) for field in story.rules.book.options[:ALWAYS_SHOWN]]
        for editor in self._editors:
            editor.changed.connect(self._set_option)
        self._options.addLayout(row(*(_titled(editor.field.label, editor) for editor in self._editors)))
        self._options.addWidget(Fold("More options", self._more_options, self))

    def _more_options(self, fold: QWidget) -> QWidget:
        groups = grouped(self._session.story.rules.book.options[ALWAYS_SHOWN:])
        body = frame(layout := column(), parent=fold)
        for title, fields in [("", [OVERRIDE]), *groups.items()]:
            form = FieldForm(fields, body)
            form.changed.connect(self._set_option)
            self._forms.append(form)
            if title and len(groups) > 1:
                layout.addWidget(label(title.upper(), "section"))
            layout.addWidget(form)
        self.refresh()
        return body

    def _set_option(self, key: str, value: Value) -> None:
        if key == OVERRIDE.key:
            self._session.change("Rule the Terrain", override=value or None)
        else:
            self._session.commit("Change Option", story=self._session.story.with_options({key: value}))


def _titled(title: str, widget: QWidget) -> QWidget:
    box = frame(column(label(title, "muted", wrap=False), widget, spacing=1))
    box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return box
