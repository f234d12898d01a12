"""The real rules, played many times under the standing orders."""

import math
import random
from collections import Counter

from hexjourney.phrases import counted, listed
from hexjourney.rules.system import Measure, Setup
from hexjourney.rules.systems import system
from hexjourney.work import Work, finish

_Z_95 = 1.96
_MOST_TRIALS, _MOST_HEXES, _MOST_PROMPTS = 20, 1_200, 250  # between pauses


class Forecast:
    """Gets sharper each time it is run, so that a window can refine it between frames."""

    def __init__(self, setup: Setup, seed: int = 0) -> None:
        rules = system(setup.system)
        rules.check(setup)
        self.measures = rules.measures
        self.trials = 0
        self._start = rules.prepare(setup)
        self._batch = min(_MOST_TRIALS, _MOST_HEXES // (len(setup.survey.steps) + 1) or 1)
        self._random = random.Random(seed).random
        self._tallies: dict[Measure, Counter[float]] = {measure: Counter() for measure in self.measures}

    def run(self, trials: int) -> Forecast:
        finish(self.run_to(self.trials + trials))
        return self

    def run_to(self, trials: int) -> Work[None]:
        while self.trials < trials:
            outcomes = yield from self._played(min(self._batch, trials - self.trials))
            for tally, values in zip(self._tallies.values(), zip(*outcomes, strict=True), strict=True):
                tally.update(values)
            self.trials += len(outcomes)
            yield

    def _played(self, trials: int) -> Work[list[tuple[float, ...]]]:
        start, dice = self._start, self._random
        outcomes = []
        for _ in range(trials):
            trip = start(None)
            send = trip.play().send
            try:
                prompt = send(None)
                while True:
                    for _ in range(_MOST_PROMPTS):
                        prompt = send(prompt.automatic(dice))
                    yield
            except StopIteration:
                outcomes.append(trip.outcome())
        return outcomes

    def shares(self, measure: Measure) -> dict[float, float]:
        """How often each value came up, in order of value. A table's rows are all there."""
        tally = self._tallies[measure]
        values = range(1, len(measure.rows) + 1) if measure.kind == "spread" else sorted(tally)
        return {value: tally[value] / self.trials for value in values}

    def mean(self, measure: Measure) -> float:
        return sum(value * count for value, count in self._tallies[measure].items()) / self.trials

    def margin(self, measure: Measure) -> float:
        """Half the width of the mean's 95% interval."""
        mean = self.mean(measure)
        variance = sum(share * (value - mean) ** 2 for value, share in self.shares(measure).items())
        return _Z_95 * math.sqrt(variance / self.trials)

    @property
    def share_margin(self) -> float:
        """The widest 95% margin that any share can have."""
        return _Z_95 * 0.5 / math.sqrt(self.trials)

    def risk(self) -> tuple[float, ...]:
        """Lower is safer: the chance that someone falls, then the harm, then the days."""
        return tuple(self.mean(measure) for measure in self.measures[:3])

    def clearly_safer_than(self, other: Forecast) -> bool:
        """Safer, and by more than the luck of the trials could explain."""
        for measure in self.measures[:3]:
            gain = other.mean(measure) - self.mean(measure)
            if abs(gain) > math.hypot(self.margin(measure), other.margin(measure)):
                return gain > 0 and self.risk() < other.risk()
        return False

    def shown(self, measure: Measure) -> str:
        mean = self.mean(measure)
        if measure.kind == "spread":
            shares = self.shares(measure)
            return measure.rows[int(max(shares, key=shares.__getitem__)) - 1]
        if measure.kind == "mean":
            return f"{mean:.1f}" if mean >= 1 or mean == 0 else f"{mean:.2f}"
        return as_share(mean)

    def accuracy(self) -> str:
        return (
            f"From {counted(self.trials, 'journey')} played under the standing orders. "
            f"Chances are right to within {100 * self.share_margin:.1f} points, 19 times in 20."
        )

    def sentence(self) -> str:
        falls, harm, days, *others = self.measures
        parts = (each.phrase(self.mean(each)) for each in (days, harm, *others, falls) if each.phrase)
        return f"Expect {listed(parts)}."


def as_share(share: float) -> str:
    """Never rounds a chance to a certainty."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"
