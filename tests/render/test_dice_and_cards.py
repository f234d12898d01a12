import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from hexjourney.render.cards import PIPS, paint_card
from hexjourney.render.dice import chain, paint_die, tumbling
from hexjourney.render.dice_solids import solid
from hexjourney.rules.cards import DECK, FACEDOWN
from hexjourney.rules.log import Die


def pixels(paint):
    image = QImage(110, 150, QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        paint(painter)
    return bytes(image.constBits())


def thrown(die, progress=1.0):
    return pixels(lambda painter: paint_die(painter, die, tumbling(QPointF(55, 75), 30, progress, 1)))


@pytest.mark.parametrize(("sides", "corners"), [(4, 3), (6, 4), (8, 3), (10, 4), (12, 5), (20, 3)])
def test_each_solid_has_its_faces_and_any_can_lie_uppermost_and_upright(sides, corners):
    shape = solid(sides)
    assert [len(face) for face in shape.faces] == [corners] * sides
    for face in range(sides):
        rotation = shape.resting(face)
        turned = shape.frames @ rotation.T
        assert np.linalg.det(rotation) == pytest.approx(1)
        assert turned[:, 2, 2].argmax() == face and turned[face, 1, 1] > 0.9


@pytest.mark.parametrize("sides", [2, 3, 4, 6, 7, 8, 10, 12, 20, 100])
def test_every_result_looks_different(qapp, sides):
    assert len({thrown(Die(sides, face)) for face in range(1, sides + 1)}) == sides


def test_a_die_tumbles_and_the_wild_die_has_its_own_colour(qapp):
    looks = [thrown(Die(6, 3), progress) for progress in (0.5, 0.7, 1)] + [thrown(Die(6, 3, True))]
    assert len(set(looks)) == 4


@pytest.mark.parametrize(("total", "faces"), [(5, [5]), (6, [6]), (7, [6, 1]), (16, [6, 6, 4])])
def test_aces_are_the_dice_that_they_were(total, faces):
    assert [die.face for die in chain(Die(6, total))] == faces


@pytest.mark.parametrize("height", [46, 140])
def test_every_card_and_the_back_look_different(qapp, height):
    place = QRectF(2, 2, height / 1.4, height)
    looks = {
        pixels(lambda painter, card=card: paint_card(painter, card, place)) for card in (*DECK, FACEDOWN)
    }
    assert len(looks) == 55


def test_each_number_has_that_many_pips():
    assert {name: len(set(pips)) for name, pips in PIPS.items()} == {str(n): n for n in range(2, 11)}
