"""What the terrains of one picture look like.

A hex shows one of the picture's patterns clearly, or is spoilt by a label, a road or a border. All patterns
share one spread for clear hexes and one for spoilt: given its own, a rare pattern learns to mean "label".
"""

import numpy as np
from msgspec import Struct

from hexjourney.grid.hexes import Floats
from hexjourney.world.tracing.looks import TONES, Table

_TAILS = 20.0  # degrees of freedom of a Student's t
_LIGHT_DEGREE = 8
_LIGHT_STEADYING = 0.05
_WARINESS = 2.5  # of the differences between a terrain's examples, before there is more to go by


class Model(Struct, frozen=True):
    means: Table  # a row for each pattern
    spread: Floats  # the covariance of clear hexes
    stain: Table  # how a spoilt hex differs, on average
    spoilt_spread: Floats
    lighting: Table  # how much of each wave is in each tone

    def score(self, looks: Table, waves: Table) -> tuple[Table, Table]:
        """For each hex and pattern: the log likelihood, and the chance that the hex is then a clear one."""
        looks = evenly_lit(looks, waves, self.lighting)
        clear = _likelihood(looks, self.means, self.spread)
        either = np.logaddexp(clear, _likelihood(looks - self.stain, self.means, self.spoilt_spread))
        return either, np.exp(clear - either)


def first_model(looks: Table, waves: Table, shares: Table, steps: Table) -> Model:
    """From the examples. So few cannot show how a pattern varies, but `steps` between neighbours can."""
    spread = rough = _floored(steps.T @ steps / max(2 * len(steps), 1))
    for _ in range(3 if len(steps) else 0):
        lengths = _lengths(steps, spread)
        alike = steps[lengths <= np.quantile(lengths, 0.7)]
        spread = _floored(alike.T @ alike / (2 * len(alike)))
    weights = shares
    for _ in range(4):
        lighting = _lighting(looks, waves, weights)
        lit = evenly_lit(looks, waves, lighting)
        means = _means(lit, weights)
        offsets = lit - shares @ means
        # An example that lies under a label counts for little.
        weights = shares / (1 + _lengths(offsets, spread)[:, None] / len(spread))
        weights /= weights.max(axis=0)
    # The examples show what neighbours cannot: how much a pattern varies from end to end of the picture.
    extra = _WARINESS * np.diag(_scatter(offsets, weights.sum(axis=1)).diagonal())
    return Model(means, spread + extra, np.zeros_like(means[0]), 2 * rough + extra, lighting)


def learnt(looks: Table, waves: Table, shares: Table, clear: Table) -> Model:
    """From hexes as last guessed: each one's share in each pattern, and its chance of being clear."""
    weights, spoilt = shares * (clear + 1e-4), (shares * (1 - clear)).sum(axis=1) + 1e-4
    lighting = _lighting(looks, waves, weights)
    looks = evenly_lit(looks, waves, lighting)
    means = _means(looks, weights)
    offsets = looks - means[shares.argmax(axis=1)]
    spread, stain = _floored(_scatter(offsets, weights.sum(axis=1))), _means(offsets, spoilt[:, None])[0]
    return Model(means, spread, stain, _floored(_scatter(offsets - stain, spoilt) + spread / 5), lighting)


def separations(looks: Table, spread: Floats) -> Table:
    """Between every two of the looks. It is about 1 for clear hexes of one pattern."""
    return _distances(looks, looks, spread) / (2 * len(spread))


def light_waves(positions: Floats) -> Table:
    """Slow ripples across the picture, the quicker ones fainter so that they need more evidence."""
    x, y = (np.pi * (positions - positions.min(axis=0)) / (np.ptp(positions, axis=0) + 1e-9)).T
    orders = [(i, j) for i in range(_LIGHT_DEGREE + 1) for j in range(_LIGHT_DEGREE + 1 - i) if i + j]
    return np.stack([np.cos(i * x) * np.cos(j * y) / (i + j) ** 2 for i, j in orders], 1, dtype=np.float32)


def evenly_lit(looks: Table, waves: Table, lighting: Table) -> Table:
    looks = looks.copy()
    looks[:, :TONES] -= waves @ lighting
    return looks


def _lighting(looks: Table, waves: Table, weights: Table) -> Table:
    """The smooth shading that best explains how tones differ within each pattern."""
    total = weights.sum(axis=1, keepdims=True)
    shares = weights / (total + 1e-9)
    tones, waves = (each - shares @ _means(each, weights) for each in (looks[:, :TONES], waves))
    weighted = (waves * total).T
    steadied = weighted @ waves + _LIGHT_STEADYING * np.eye(len(weighted))
    return np.linalg.solve(steadied, weighted @ tones).astype(np.float32)


def _likelihood(looks: Table, means: Table, spread: Floats) -> Table:
    size = np.float32(np.linalg.slogdet(spread)[1] / 2)
    falling = (_TAILS + len(spread)) / 2 * np.log1p(_distances(looks, means, spread) / _TAILS)
    return np.asarray(-size - falling, dtype=np.float32)


def _distances(looks: Table, others: Table, spread: Floats) -> Table:
    """Squared, in units of the spread, from each look to each of the others."""
    whitening = _whitening(spread)
    looks, others = looks @ whitening, others @ whitening
    squares = (looks**2).sum(axis=1)[:, None] - 2 * looks @ others.T + (others**2).sum(axis=1)
    return np.asarray(np.maximum(squares, 0), dtype=np.float32)


def _lengths(offsets: Table, spread: Floats) -> Table:
    return np.asarray(((offsets @ _whitening(spread)) ** 2).sum(axis=1), dtype=np.float32)


def _whitening(spread: Floats) -> Table:
    return np.linalg.inv(np.linalg.cholesky(spread)).T.astype(np.float32)


def _means(values: Table, weights: Table) -> Table:
    return np.asarray(weights.T @ values / (weights.sum(axis=0)[:, None] + 1e-9), dtype=np.float32)


def _scatter(offsets: Table, weights: Table) -> Floats:
    return np.asarray((offsets * weights[:, None]).T @ offsets / weights.sum(), dtype=float)


def _floored(spread: Table | Floats) -> Floats:
    """A picture of flat colours has no spread at all."""
    return np.asarray(spread + 1e-3 * np.eye(len(spread)), dtype=float)
