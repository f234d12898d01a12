"""The shapes of dice, each within 1 of its middle. x runs right, y down and z towards the eye."""

import math
from functools import cache
from itertools import combinations, product

import numpy as np
from msgspec import Struct

from hexjourney.grid.hexes import Floats, Ints

_PHI = (1 + math.sqrt(5)) / 2
_COIN_EDGES = 20


class Solid(Struct, frozen=True, eq=False):
    corners: Floats
    faces: tuple[tuple[int, ...], ...]  # corners in order round each; those with numbers come first
    frames: Floats  # for each face, rows for its right, its down and its outward normal
    middles: Floats  # where each face's number goes
    numbered: int  # how many faces have numbers
    figure_height: float
    tilt: Floats  # turns a face that is square to the eye just enough to show some depth
    size: float  # makes the different shapes look like one set

    def resting(self, face: int) -> Floats:
        """The rotation that shows a face upright."""
        return np.asarray(self.tilt @ self.frames[face])


def turn(axis: tuple[float, float, float], angle: float) -> Floats:
    x, y, z = np.array(axis) / math.hypot(*axis)
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.asarray(np.eye(3) + math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross)


@cache
def solid(sides: int) -> Solid:
    """A d2 is a coin and a d3 a cube. A size that has no solid of its own borrows the d12's."""
    signs = list(product((1, -1), repeat=3))
    match sides:
        case 2:
            return _coin()
        case 4:
            corners = [each for each in signs if math.prod(each) > 0]
            return _solid(_hull(np.array(corners)), 0.5, turn((0.35, 1, 0), 0.6), 1.16)
        case 3 | 6:
            return _solid(_hull(np.array(signs)), 0.62, turn((-1, -1, 0), 0.36), 1.06)
        case 8:
            return _solid(_hull(np.vstack([np.eye(3), -np.eye(3)])), 0.5, turn((0.3, 1, 0), 0.14), 1.06)
        case 10:
            return _solid(_hull(_trapezohedron()), 0.43, turn((-1, 0, 0), 0.1), 1.05)
        case 20:
            return _solid(_hull(_cycled(1, _PHI)), 0.34, turn((1, 1, 0), 0.05), 1.04)
    return _solid(_hull(np.vstack([signs, _cycled(1 / _PHI, _PHI)])), 0.48, turn((1, 1, 0), 0.08), 1.0)


def _cycled(first: float, second: float) -> Floats:
    rows = [(0, a * first, b * second) for a, b in product((1, -1), repeat=2)]
    return np.vstack([np.roll(rows, shift, axis=1) for shift in range(3)])


def _trapezohedron() -> Floats:
    # This height of the zigzag keeps each kite flat.
    rise = (1 - math.cos(math.pi / 5)) / (1 + math.cos(math.pi / 5))
    belt = [(math.cos(i * math.pi / 5), math.sin(i * math.pi / 5), rise * (-1) ** i) for i in range(10)]
    return np.array([*belt, (0, 0, 1), (0, 0, -1)])


def _hull(points: Floats) -> tuple[Floats, list[Ints]]:
    """The faces of a convex solid: each plane through three corners that has all the rest behind it."""
    corners = points / np.linalg.norm(points, axis=1).max()
    a, b, c = corners[np.array(list(combinations(range(len(corners)), 3))).T]
    normals = np.cross(b - a, c - a)
    heights = normals @ corners.T - np.vecdot(normals, a)[:, None]
    outer = (heights < 1e-6).all(axis=1) | (heights > -1e-6).all(axis=1)
    members = np.nonzero(abs(heights[outer]) < 1e-6)[1].reshape(outer.sum(), -1)
    faces = np.array(sorted(set(map(tuple, members.tolist()))))
    middles = corners[faces].mean(axis=1, keepdims=True)
    spokes = corners[faces] - middles
    first = spokes[:, :1]
    angles = np.arctan2(np.vecdot(spokes, np.cross(middles, first)), np.vecdot(spokes, first))
    return corners, [np.take_along_axis(faces, np.argsort(angles), axis=1)]


def _coin() -> Solid:
    count = _COIN_EDGES
    rim = [(math.cos(i * math.tau / count), math.sin(i * math.tau / count)) for i in range(count)]
    corners = np.array([(x, y, z) for z in (0.14, -0.14) for x, y in rim]) * 0.98
    edges = [(i, (i + 1) % count, (i + 1) % count + count, i + count) for i in range(count)]
    faces = [np.arange(2 * count).reshape(2, count), np.array(edges)]
    return _solid((corners, faces), 0.85, turn((1, 0.4, 0), 0.42), 0.86)


def _solid(shape: tuple[Floats, list[Ints]], height: float, tilt: Floats, size: float) -> Solid:
    """Faces come in groups that have as many corners, and the first group is numbered."""
    corners, groups = shape
    faces = tuple(tuple(face) for group in groups for face in group.tolist())
    frames = np.concatenate([_frames(corners[group]) for group in groups])
    middles = np.concatenate([corners[group].mean(axis=1) for group in groups])
    return Solid(corners, faces, frames, middles, len(groups[0]), height, tilt, size)


def _frames(faces: Floats) -> Floats:
    middles = faces.mean(axis=1)
    normals = np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0])
    normals *= (np.sign(np.vecdot(normals, middles)) / np.linalg.norm(normals, axis=1))[:, None]
    reach = np.linalg.norm(faces - middles[:, None], axis=2)
    # A number stands on an edge of a square, and points at the farthest corner of anything else.
    square = faces.shape[1] == 4 and np.ptp(reach) < 1e-6
    tops = faces[:, :2].mean(axis=1) if square else faces[np.arange(len(faces)), reach.argmax(axis=1)]
    downs = (middles - tops) / np.linalg.norm(middles - tops, axis=1, keepdims=True)
    return np.stack([np.cross(downs, normals), downs, normals], axis=1)
