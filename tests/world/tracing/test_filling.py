import numpy as np
import pytest

from hexjourney.campaign.story import Campaign, Story
from hexjourney.errors import UserError
from hexjourney.formats.campaign_file import load, save
from hexjourney.work import finish
from hexjourney.world.edits import Paint, apply
from hexjourney.world.features import Underlay
from hexjourney.world.resize import grown, resized
from hexjourney.world.tracing import guesses
from hexjourney.world.tracing.filling import fill_in, lesson_of
from tests.benchmarks.tracing import score
from tests.builders import plain_world
from tests.pictures import STYLES, Sheet, known_world, picture_of, with_examples

SAND, GREEN, PALE_GREEN, BLUE = (220, 200, 150), (40, 110, 50), (190, 215, 150), (40, 60, 200)


def banded(*colours, noise=3):
    """A blank map of ten rows for each colour, and its picture."""
    world = plain_world(20, 10 * len(colours))
    world.plane("terrain")[:] = np.arange(world.grid.rows)[:, None] // 10
    sheet = Sheet(world, 0, 10)
    pixels = np.array(colours)[sheet.terrain(wander=0)] + noise * sheet.noise(0)[..., None]
    world.layers["terrain"][:] = 0
    return world, pixels.clip(0, 255).astype(np.uint8), sheet.underlay


def teach(world, value, row, columns=(2, 6, 9, 13, 17)):
    apply(world, guesses.taught(row * world.grid.columns + np.array(columns), value))


def fill(world, pixels, underlay):
    apply(world, finish(fill_in(lesson_of(world, underlay, pixels.shape[1::-1]), pixels, underlay)))


@pytest.mark.parametrize("style", STYLES)
def test_nine_in_ten_are_right_from_five_examples_a_terrain(qapp, style):
    truth = known_world("temperate", 201, side=48)
    right, _, marked, mistakes_marked, _ = score(truth, picture_of(truth, style, 201), 201)
    assert right >= 0.9
    assert marked < 0.2
    assert right == 1 or mistakes_marked > 2 * marked


@pytest.mark.parametrize("noise", [0, 3])
def test_one_example_each_is_enough_for_flat_colours(noise):
    world, *picture = banded(SAND, GREEN, noise=noise)
    teach(world, 3, 4, [5])
    teach(world, 7, 15, [5])
    fill(world, *picture)
    assert (world.plane("terrain")[:10] == 3).all()
    assert (world.plane("terrain")[10:] == 7).all()


def test_a_terrain_with_no_examples_is_marked_as_doubtful():
    world, *picture = banded(SAND, GREEN, SAND, GREEN, BLUE)
    teach(world, 1, 4)
    teach(world, 2, 15)
    fill(world, *picture)
    marked = guesses.doubtful(world).reshape(-1, 20)
    assert marked[41:].mean() > 0.9
    assert marked[:40].mean() < 0.1


def test_corrections_teach_a_second_look_of_the_same_terrain():
    world, *picture = banded(SAND, GREEN, SAND, PALE_GREEN)
    teach(world, 1, 4)
    teach(world, 2, 15)
    fill(world, *picture)
    assert (world.plane("terrain")[30:] == 2).mean() < 0.1
    teach(world, 2, 35, [3, 9, 15])
    fill(world, *picture)
    # Along a border, sand with a sliver of green can pass for the pale green.
    assert (world.plane("terrain") == np.repeat([1, 2, 1, 2], 10)[:, None]).mean() > 0.95
    assert guesses.doubtful(world).mean() < 0.05


def test_painted_hexes_and_those_off_the_picture_are_left_alone():
    world, *picture = banded(SAND, GREEN)
    teach(world, 1, 4)
    teach(world, 2, 15)
    teach(world, 1, 17, [10])
    apply(world, resized(world, grown(world.grid, bottom=3)))
    fill(world, *picture)
    assert world.plane("terrain")[17, 10] == 1
    assert world.plane("terrain")[:20].all()
    assert not world.plane("terrain")[20:].any()


def test_marks_are_saved_and_go_when_any_tool_paints_over_them(qapp, tmp_path):
    truth = known_world("athas", 3, side=24)
    world, sheet = with_examples(truth, 3), Sheet(truth, 3, 8)
    fill(world, sheet.random.integers(0, 255, (sheet.height, sheet.width, 3), np.uint8), sheet.underlay)
    save(Campaign(world, Story()), tmp_path / "traced.hexjourney")
    reopened = load(tmp_path / "traced.hexjourney").world
    assert reopened == world
    marked = np.flatnonzero(guesses.doubtful(reopened))
    apply(reopened, [Paint("terrain", marked[:1], world.layers["terrain"][marked[0]] % 5 + 1)])
    assert np.flatnonzero(guesses.doubtful(reopened)).tolist() == marked[1:].tolist()
    assert guesses.examples(reopened)[marked[0]]


def test_what_is_lacking_is_said_plainly():
    world, pixels, underlay = banded(SAND, GREEN)
    size = pixels.shape[1::-1]
    teach(world, 1, 4)
    with pytest.raises(UserError, match="at least two terrains"):
        lesson_of(world, underlay, size)
    with pytest.raises(UserError, match="off the map"):
        lesson_of(world, Underlay("", (500, 500)), size)
    world.layers["terrain"][:] = 2
    with pytest.raises(UserError, match="only blank hexes"):
        lesson_of(world, underlay, size)
