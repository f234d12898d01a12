"""Sorts hexes into terrains by their looks, from a few examples of each.

The examples give a first guess. Each round then learns the picture afresh from all the hexes as last guessed,
and lets neighbours outvote a hex that a label or a road has spoilt.
"""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from hexjourney.grid.hexes import Floats, Ints
from hexjourney.grid.rims import Mask
from hexjourney.work import Measured
from hexjourney.world.tracing.looks import Table
from hexjourney.world.tracing.model import evenly_lit, first_model, learnt, light_waves, separations

UNLABELLED = -1

_ROUNDS = 12
_BRANCHING_ROUNDS = (3, 6)
_MOST_STUDIED, _MOST_COMPARED, _BATCH = 15_000, 200, 4_000  # hexes
_EXAMPLE_WEIGHT = 12.0
_TRUST = 0.25  # the columns repeat one another, so their evidence is counted at less than its face
_NEIGHBOURLY = 1.0  # the evidence in one neighbour's vote
_ALIKE = 2.0  # as `separations` measures it
_SURE = 0.75
_STRANGE = 0.03  # the share of a hex and its neighbours that is clear, below which they resemble no example


class Hexes(Struct, frozen=True):
    looks: Table
    positions: Floats  # a row of x and y for each
    neighbours: Ints  # six rows of indices, with −1 where there is none
    labels: Ints  # terrains counted from 0, or UNLABELLED


def classify(hexes: Hexes) -> Measured[tuple[Ints, Mask]]:
    """Each hex's label, and whether it is doubtful."""
    labels, count = hexes.labels, len(hexes.labels)
    looks = (hexes.looks - hexes.looks.mean(axis=0)) / (hexes.looks.std(axis=0) + 1e-4)
    waves, examples = light_waves(hexes.positions), _fair_sample(labels)
    studied = np.union1d(_some(np.arange(count), _MOST_STUDIED), examples)
    emphasis = np.where(labels[studied] == UNLABELLED, 1, _EXAMPLE_WEIGHT).astype(np.float32)[:, None]
    owners = np.arange(labels.max() + 1)  # the terrain of each pattern
    shares = (labels[examples, None] == owners).astype(np.float32)
    model = first_model(looks[examples], waves[examples], shares, _steps(looks, hexes.neighbours))

    for round_ in range(_ROUNDS):
        fit, clear = np.empty((2, count, len(owners)), dtype=np.float32)
        for start in range(0, count, _BATCH):
            batch = slice(start, start + _BATCH)
            fit[batch], clear[batch] = model.score(looks[batch], waves[batch])
            yield (round_ + start / count) / _ROUNDS
        beliefs = _with_neighbours(_TRUST * fit, hexes, owners)
        model = learnt(looks[studied], waves[studied], beliefs[studied] * emphasis, clear[studied])
        if round_ in _BRANCHING_ROUNDS:
            nearest = fit[examples].argmax(axis=1)
            misread = examples[(owners[nearest] != labels[examples]) | (clear[examples, nearest] < 0.5)]
            lit = evenly_lit(looks[misread], waves[misread], model.lighting)
            for owner, mean in _other_patterns(lit, labels[misread], model.spread):
                owners, model = np.append(owners, owner), replace(model, means=np.vstack([model.means, mean]))

    best = owners[beliefs.argmax(axis=1)]
    return best, _doubts(fit, clear, beliefs, owners == best[:, None], hexes.neighbours)


def _doubts(fit: Table, clear: Table, beliefs: Table, chosen: Mask, neighbours: Ints) -> Mask:
    """Close calls, and stretches like nothing known, such as a key or a terrain with no examples."""
    wary = _shares(0.6 * (_TRUST * fit + _NEIGHBOURLY * _votes(beliefs, neighbours)))
    clearness = (beliefs * clear).sum(axis=1, keepdims=True)
    around = (clearness + _votes(clearness, neighbours))[:, 0] / (1 + (neighbours >= 0).sum(axis=0))
    return np.asarray(((wary * chosen).sum(axis=1) < _SURE) | (around < _STRANGE))


def _other_patterns(looks: Table, labels: Ints, spread: Floats) -> list[tuple[int, Table]]:
    """Misread examples that resemble each other show that a terrain is drawn in more than one way."""
    found = []
    for label in np.unique(labels).tolist():
        own = looks[labels == label]
        alike = separations(own, spread) < _ALIKE
        if (group := alike[alike.sum(axis=1).argmax()]).sum() > 1:
            found.append((label, own[group].mean(axis=0)))
    return found


def _with_neighbours(fit: Table, hexes: Hexes, owners: Ints) -> Table:
    labels = hexes.labels[:, None]
    fit = np.where((labels == UNLABELLED) | (labels == owners), fit, -np.inf)
    beliefs = _shares(fit)
    for _ in range(3):
        beliefs = _shares(fit + _NEIGHBOURLY * _votes(beliefs, hexes.neighbours))
    return beliefs


def _votes(beliefs: Table, neighbours: Ints) -> Table:
    padded = np.pad(beliefs, ((0, 1), (0, 0)))  # the last row answers for −1
    return np.asarray(sum(padded[side] for side in neighbours))


def _shares(evidence: Table) -> Table:
    odds = np.exp(np.maximum(evidence - evidence.max(axis=1, keepdims=True), -30))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _steps(looks: Table, neighbours: Ints) -> Table:
    side, here = np.nonzero(neighbours[:3] >= 0)
    pairs = _some(np.arange(len(here)), _MOST_STUDIED)
    return looks[here[pairs]] - looks[neighbours[side[pairs], here[pairs]]]


def _fair_sample(labels: Ints) -> Ints:
    """Examples of every terrain, however much of the map is painted with one of them."""
    kinds = range(labels.max() + 1)
    return np.concatenate([_some(np.flatnonzero(labels == label), _MOST_COMPARED) for label in kinds])


def _some(indices: Ints, most: int) -> Ints:
    return indices if len(indices) <= most else np.random.default_rng(0).choice(indices, most, replace=False)
