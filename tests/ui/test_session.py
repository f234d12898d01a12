import gc

import numpy as np

from hexjourney.campaign.story import Campaign, Story
from hexjourney.ui.session import Session, _Step
from hexjourney.world.edits import Paint
from tests.builders import plain_world


def test_a_stroke_is_one_step_and_leaves_nothing_behind(qapp):
    session = Session(Campaign(plain_world(), Story()))
    before = session.world.copy()
    for cell in range(5):
        session.commit("Paint", [Paint("terrain", np.array([cell]), 0)], gesture="stroke")
    assert sum(isinstance(each, _Step) and each._session is session for each in gc.get_objects()) == 1
    session.undo_stack.undo()
    assert session.world == before


def test_a_stroke_that_goes_on_after_a_save_is_unsaved(qapp):
    session = Session(Campaign(plain_world(), Story()))
    session.commit("Paint", [Paint("terrain", np.array([0]), 0)], gesture="stroke")
    session.undo_stack.setClean()
    session.commit("Paint", [Paint("terrain", np.array([1]), 0)], gesture="stroke")
    assert not session.undo_stack.isClean()
