"""How each hex of a picture looks, as a row of numbers for its colour and texture."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexjourney.grid.hexes import Floats
from hexjourney.work import Measured

Pixels = NDArray[np.uint8]  # rows, columns, and red, green and blue
Table = NDArray[np.floating[Any]]  # single precision, for speed

FINEST_RADIUS = 15  # pixels from a hex's centre to its corner; more would show nothing that helps
TONES = 3  # the first columns, which uneven light shifts; the rest are contrasts, which it leaves alone

_REACH = 0.85  # of the radius, which keeps clear of a printed grid
_BATCH = 250
_LOGS = np.log(np.arange(256, dtype=np.float32) + 12)
_QUANTILES = np.array([0.02, 0.1, 0.25, 0.5, 0.75, 0.92])


def describe(pixels: Pixels, x: Floats, y: Floats, radius: float) -> Measured[Table]:
    """A row for each of the hexes that are centred on the points."""
    half = max(round(radius * _REACH), 4)
    offsets = np.arange(-half, half)
    rows = []
    for start in range(0, len(x), _BATCH):
        across, down = (np.rint(at[start : start + _BATCH]).astype(int)[:, None] + offsets for at in (x, y))
        down, across = _reflected(down, pixels.shape[0]), _reflected(across, pixels.shape[1])
        rows.append(_measure(pixels[down[:, :, None], across[:, None, :]]))
        yield start / len(x)
    return np.concatenate(rows)


def _reflected(index: NDArray[np.intp], size: int) -> NDArray[np.intp]:
    return np.asarray(np.clip(size - 1 - np.abs(size - 1 - np.abs(index)), 0, size - 1))


def _measure(patches: Pixels) -> Table:
    red, green, blue = (_LOGS[patches[..., channel]] for channel in range(3))
    light = 0.3 * red + 0.55 * green + 0.15 * blue
    planes = (light, red - green, (red + green) / 2 - blue)
    inside = _disc(light.shape[1])
    values = [plane[:, inside] for plane in planes]
    ranks = (_QUANTILES * values[0].shape[1]).astype(int)
    shades, *hues = (np.sort(each, axis=1)[:, ranks] for each in values)
    tones = [shades[:, 4], *(hue[:, 3] for hue in hues)]
    contrasts = [np.sqrt(np.abs(shades[:, rank] - shades[:, 4]) + 0.005) for rank in (0, 1, 2, 3, 5)]
    contrasts += [hue[:, rank] - hue[:, 3] for hue in hues for rank in (1, 5)]
    return np.stack([*tones, *contrasts, *_texture(light), *_layout(light)], axis=1).astype(np.float32)


def _texture(light: Table) -> list[Table]:
    """At three sizes: how busy the patch is, which way its strokes run, and if they are lines or dots."""
    found = []
    for _ in range(3):
        if light.shape[1] < 4:
            break
        middle, inside = light[:, 1:-1, 1:-1], _disc(light.shape[1] - 2)
        sides = (
            (light[:, 1:-1, :-2], light[:, 1:-1, 2:]),
            (light[:, :-2, 1:-1], light[:, 2:, 1:-1]),
            (light[:, :-2, :-2], light[:, 2:, 2:]),
            (light[:, :-2, 2:], light[:, 2:, :-2]),
        )
        slopes = np.stack([np.abs(a - b)[:, inside] for a, b in sides])
        bends = np.stack([(a + b - 2 * middle)[:, inside] for a, b in sides])
        for response in (slopes, np.abs(bends)):
            strengths = np.log(response.mean(axis=2) + 0.004)
            found += [strengths.mean(axis=0), *(strengths - strengths.mean(axis=0))[:3]]
        busy = np.sort(slopes.sum(axis=0), axis=1)
        found += [np.log(busy[:, int(share * busy.shape[1])] + 0.02) for share in (0.25, 0.6)]
        whole = np.abs(bends).mean(axis=(0, 2)) + 0.004
        found.append(np.maximum(bends.min(axis=0), 0).mean(axis=1) / whole)
        found.append(np.maximum(-bends.max(axis=0), 0).mean(axis=1) / whole)
        light = _halved(light)
    return found


def _layout(light: Table) -> list[Table]:
    """Where in the hex the ink lies, which tells one tile's icon from another's."""
    side = light.shape[1] // 4
    start = (light.shape[1] - 3 * side) // 2
    centre = light[:, start : start + 3 * side, start : start + 3 * side]
    blocks = centre.reshape(-1, 3, side, 3, side).mean(axis=(2, 4)).reshape(-1, 9)
    return list((blocks - blocks.mean(axis=1, keepdims=True)).T[:8])


def _halved(light: Table) -> Table:
    side = light.shape[1] // 2 * 2
    rows = light[:, 0:side:2, :side] + light[:, 1:side:2, :side]
    return np.asarray((rows[:, :, 0::2] + rows[:, :, 1::2]) / 4, dtype=np.float32)


def _disc(side: int) -> NDArray[np.bool_]:
    offsets = np.arange(side) - (side - 1) / 2
    return np.asarray(np.hypot(offsets[:, None], offsets) <= side / 2)
