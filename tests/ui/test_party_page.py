import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit

from hexjourney.rules.systems import SYSTEM_NAMES
from tests.builders import setup_for
from tests.ui.driving import LEFT, choose_item, named, press, shown_text, type_into, when_asked


@pytest.fixture
def page(window):
    QTest.keyClick(window, Qt.Key.Key_2, Qt.KeyboardModifier.ControlModifier)
    return window.panel.page("party")


def members(window):
    return window.session.story.party.members


def test_a_character_is_added_edited_and_removed(window, page):
    before = members(window)
    press(page, "Add")
    type_into(named(page, "Name", QLineEdit), "<i>Gorr</i>")
    choose_item(named(page, "Race", QComboBox), "Half-giant")
    type_into(named(page, "Strength", QLineEdit), "22")
    added = members(window)[-1]
    assert (added.name, added.race, added.sheet("darksun")) == (
        "<i>Gorr</i>",
        "half-giant",
        {"abilities.str": 22},
    )
    press(page, "Remove this character")
    assert members(window) == before


def test_a_bad_entry_is_refused_at_the_field(window, page):
    before = members(window)
    type_into(named(page, "Strength", QLineEdit), "ninety")
    assert "Strength must be a whole number from 1 to 25" in shown_text(page)
    assert members(window) == before


def test_half_typed_text_goes_to_the_character_it_was_typed_for(window, page):
    type_into(named(page, "Wisdom", QLineEdit), "3", Qt.Key.Key_End)
    press(page, "Add")
    assert members(window)[0].sheet("darksun")["abilities.wis"] == 3
    assert members(window)[-1].sheet("darksun") == {}


def test_suggested_roles_fill_all_four(window, page):
    choose_item(named(page, "Role", QComboBox), "None")
    press(page, "Suggest Roles")
    roles = {member.sheet("darksun")["role"] for member in members(window)}
    assert roles == {"guide", "scout", "hunter", "look-out"}


def test_a_party_goes_out_to_a_file_and_comes_back(window, page, choose_file, tmp_path):
    type_into(named(page, "Name", QLineEdit), 'Q"uo\\te')
    choose_file(tmp_path / "party.toml")
    window.commands["party.save"].trigger()
    window.commands["party.open"].trigger()
    first, second = window.session.story.parties
    assert second.members == first.members
    assert window.session.story.party == second


def test_the_last_party_can_be_deleted_and_another_begun(window, page):
    window.commands["party.delete"].trigger()
    assert window.session.story.parties == ()
    press(page, "Add")
    assert len(members(window)) == 1


def test_keys_never_go_to_a_field_that_went_away_while_its_page_was_turned(window, page):
    name = named(page, "Name", QLineEdit)
    QTest.mouseClick(name, LEFT)
    QTest.keyClick(window, Qt.Key.Key_1, Qt.KeyboardModifier.ControlModifier)
    window.commands["party.delete"].trigger()
    QTest.keyClick(window, Qt.Key.Key_2, Qt.KeyboardModifier.ControlModifier)
    before = name.text()
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Minus)
    assert window.focusWidget().isVisible() and name.text() == before


def open_group(dialog, title):
    (item,) = dialog.contents.findItems(title, Qt.MatchFlag.MatchRecursive)[:1]
    dialog.contents.scrollToItem(item)
    QTest.mouseClick(dialog.contents.viewport(), LEFT, pos=dialog.contents.visualItemRect(item).center())


@pytest.mark.parametrize("system_id", SYSTEM_NAMES)
def test_house_rules_are_changed_refused_and_reset(window, system_id):
    window.session.change("Rules", system=system_id)
    fields = window.session.story.rules.book.table_fields["numbers"]
    field = next(
        each for each in fields if type(each.default) is int and not each.choices and each.default < each.high
    )
    seen = []

    def edit(dialog):
        open_group(dialog, field.group)
        box = named(dialog, field.label, QLineEdit)
        for typed in ("many", str(field.default + 1)):
            type_into(box, typed)
            seen.append(
                (window.session.story.tables()[field.key], "must be a whole number" in shown_text(dialog))
            )
        press(dialog, f"Reset {field.label}")
        press(dialog, "Done")

    when_asked(edit)
    window.commands["house-rules"].trigger()
    assert seen == [(field.default, True), (field.default + 1, False)]
    assert window.session.story.house_rules[system_id] == {}


def test_table_text_is_rewritten_but_not_for_a_journey_under_way(window):
    window.session.set_out(setup_for("darksun"))
    field = window.session.story.rules.book.table_fields["text"][0]

    def edit(dialog):
        dialog.contents.setFocus()
        while not any(box.accessibleName() == field.label for box in dialog.findChildren(QPlainTextEdit)):
            QTest.keyClick(dialog.contents, Qt.Key.Key_Down)
        type_into(named(dialog, field.label, QPlainTextEdit), "In my own words.", Qt.Key.Key_End)
        press(dialog, "Done")

    when_asked(edit)
    window.commands["house-rules"].trigger()
    assert window.session.story.tables()[field.key] == "In my own words."
    assert window.session.story.journey.setup.tables[field.key] == field.default


def test_refused_table_text_keeps_its_page_open(window, qtbot):
    field = next(
        each for each in window.session.story.rules.book.table_fields["text"] if "{who}" in each.default
    )

    def edit(dialog):
        open_group(dialog, field.group)
        box = named(dialog, field.label, QPlainTextEdit)
        type_into(box, "So {nobody} falls.", Qt.Key.Key_End)
        QTest.keyClick(dialog.contents, Qt.Key.Key_Down)
        qtbot.waitUntil(lambda: dialog.contents.currentItem().text(0) == field.group)
        assert box.isVisible() and box.toPlainText() == "So {nobody} falls."
        assert "Use {who}" in shown_text(dialog)
        dialog.reject()

    when_asked(edit)
    window.commands["house-rules"].trigger()


def test_letters_typed_in_a_list_reached_by_tab_choose_from_it_and_take_no_tool(window, page):
    tool = window.canvas.tool
    press(page, "Add")
    type_into(named(page, "Name", QLineEdit), "Gorr")
    for letter in "Half-g":
        QTest.keyClick(window.windowHandle(), letter)
    assert members(window)[-1].race == "half-giant"
    assert window.canvas.tool is tool

    window.canvas.setFocus()
    named(page, "Race", QComboBox).setFocus(Qt.FocusReason.MouseFocusReason)
    QTest.keyClick(window.windowHandle(), "e")
    assert members(window)[-1].race == "half-giant"
    assert window.canvas.tool is not tool


def test_an_emptied_water_limit_means_enough(window, page):
    gallons = named(page, "Gallons carried when full", QLineEdit)
    type_into(gallons, "12")
    assert window.session.story.party.sheet("darksun")["water.capacity"] == 12
    type_into(gallons, " ")
    assert window.session.story.party.sheet("darksun")["water.capacity"] == 0
    assert gallons.placeholderText() == "Enough"
