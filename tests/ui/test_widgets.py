from shiboken6 import isValid

from hexjourney.ui.widgets import STRETCH, clear, column, label, row


def test_clearing_a_layout_frees_its_items(qapp):
    inner = row(label("Tyr"), STRETCH)
    layout = column(label("Urik"), inner)
    items = [layout.itemAt(0), inner.itemAt(0), inner.itemAt(1)]
    clear(layout)
    assert layout.count() == 0 and not any(map(isValid, items))
