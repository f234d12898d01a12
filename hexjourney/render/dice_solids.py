"""The shapes of dice, each within 1 of its middle. x runs right, y down and z towards the eye."""

import math
from functools import cache
from itertools import combinations, product

import numpy as np
from msgspec import Struct

from hexjourney.grid.hexes import Floats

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


def _hull(points: Floats) -> tuple[Floats, list[tuple[int, ...]]]:
    """The faces of a convex solid: each plane through three corners that has all the rest behind it."""
    corners = points / np.linalg.norm(points, axis=1).max()
    a, b, c = corners[np.array(list(combinations(range(len(corners)), 3))).T]
    normals = np.cross(b - a, c - a)
    heights = normals @ corners.T - (normals * a).sum(axis=1, keepdims=True)
    outer = (heights < 1e-6).all(axis=1) | (heights > -1e-6).all(axis=1)
    faces = {tuple(np.flatnonzero(abs(row) < 1e-6).tolist()) for row in heights[outer]}
    return corners, [_in_order(corners, face) for face in sorted(faces)]


def _in_order(corners: Floats, face: tuple[int, ...]) -> tuple[int, ...]:
    middle = corners[list(face)].mean(axis=0)
    spokes = corners[list(face)] - middle
    angles = np.arctan2(spokes @ np.cross(middle, spokes[0]), spokes @ spokes[0])
    return tuple(face[i] for i in np.argsort(angles))


def _coin() -> Solid:
    count = _COIN_EDGES
    rim = [(math.cos(i * math.tau / count), math.sin(i * math.tau / count)) for i in range(count)]
    corners = np.array([(x, y, z) for z in (0.14, -0.14) for x, y in rim]) * 0.98
    edges = [(i, (i + 1) % count, (i + 1) % count + count, i + count) for i in range(count)]
    faces = [tuple(range(count)), tuple(range(count, 2 * count)), *edges]
    return _solid((corners, faces), 0.85, turn((1, 0.4, 0), 0.42), 0.86, numbered=2)


def _solid(
    shape: tuple[Floats, list[tuple[int, ...]]], height: float, tilt: Floats, size: float, numbered: int = 0
) -> Solid:
    corners, faces = shape
    frames, middles = [], []
    for face in faces:
        points = corners[list(face)]
        middle = points.mean(axis=0)
        normal = np.cross(points[1] - points[0], points[2] - points[0])
        normal *= np.sign(normal @ middle) / np.linalg.norm(normal)
        reach = np.linalg.norm(points - middle, axis=1)
        # A number stands on an edge of a square, and points at the farthest corner of anything else.
        square = len(face) == 4 and np.ptp(reach) < 1e-6
        down = middle - (points[:2].mean(axis=0) if square else points[reach.argmax()])
        down /= np.linalg.norm(down)
        frames.append([np.cross(down, normal), down, normal])
        middles.append(middle)
    return Solid(
        corners, tuple(faces), np.array(frames), np.array(middles), numbered or len(faces), height, tilt, size
    )
