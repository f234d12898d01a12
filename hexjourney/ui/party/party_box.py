from PySide6.QtWidgets import QComboBox

from hexjourney.ui.session import Session
from hexjourney.ui.widgets import combo, pick


def party_box(session: Session) -> QComboBox:
    """A drop-down list that chooses among the campaign's parties, and keeps up with them."""
    box = combo("Party", {}, lambda key: session.change("Choose Party", party_id=int(key)))

    def refresh() -> None:
        story = session.story
        wanted = [(party.name, str(party.id)) for party in story.parties or (story.party,)]
        if wanted != [(box.itemText(index), box.itemData(index)) for index in range(box.count())]:
            box.clear()
            for name, key in wanted:
                box.addItem(name, key)
        pick(box, str(story.party.id))

    session.story_changed.connect(refresh)
    refresh()
    return box
