"""From raw samples to figures: summaries, and speed-ups with confidence intervals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sigcycles.runs.results import Series

CONFIDENCE = 0.95
MIN_ROUNDS_FOR_INTERVAL = 6  # with fewer, even the whole range covers the median less surely
_RESAMPLES = 2000


@dataclass(frozen=True)
class Summary:
    q1: float
    median: float
    q3: float
    mean: float
    count: int
    deviation: float


@dataclass(frozen=True)
class Ratio:
    value: float
    interval: tuple[float, float] | None


def summarise(series: Series) -> Summary:
    """Per item, over the samples of all rounds."""
    samples = np.array(series.samples, dtype=float) / series.items
    q1, median, q3 = (float(q) for q in np.percentile(samples, [25, 50, 75]))
    return Summary(q1, median, q3, float(samples.mean()), len(samples), float(samples.std()))


def stabilised_quartiles(samples: Sequence[int]) -> tuple[float, float, float]:
    """SUPERCOP's StQ1 to StQ3: the means of the quarters of the samples around each quartile."""
    eighths = np.repeat(np.sort(samples), 8).reshape(8, -1).mean(axis=1)
    q1, q2, q3 = (float(eighths[first : first + 2].mean()) for first in (1, 3, 5))
    return q1, q2, q3


def typical(series: Series) -> float:
    """The figure to compare by: the mean where samples vary by design, otherwise the median."""
    summary = summarise(series)
    return summary.mean if series.by_mean else summary.median


def speedup(series: Series, baseline: Series) -> Ratio | None:
    """How many times faster `series` is than `baseline`, from the rounds that both ran in.

    It is the median of the rounds' ratios, or for a scheme that retries the ratio of the means.
    The interval comes from resampling whole rounds, so that slow spells hit both sides alike.
    """
    theirs = {turn.round: turn.samples for turn in baseline.turns}
    pairs = [(theirs[turn.round], turn.samples) for turn in series.turns if turn.round in theirs]
    if not pairs:
        return None
    rounds = len(pairs)
    picks = resamplings(rounds, np.random.default_rng(0))

    if series.by_mean or baseline.by_mean:
        sums = np.array([[sum(side) for side in pair] for pair in pairs], dtype=float)
        counts = np.array([[len(side) for side in pair] for pair in pairs])
        means = np.maximum(sums[picks].sum(axis=1) / counts[picks].sum(axis=1), 1)
        ratios = means[:, 0] / means[:, 1]
    else:
        medians = np.maximum([[np.median(side) for side in pair] for pair in pairs], 1)
        ratios = np.median((medians[:, 0] / medians[:, 1])[picks], axis=1)
    ratios *= series.items / baseline.items

    enough = rounds >= MIN_ROUNDS_FOR_INTERVAL
    return Ratio(float(ratios[0]), interval(ratios[1:]) if enough else None)


def resamplings(count: int, rng: np.random.Generator) -> NDArray[np.int64]:
    """Rows of indices below `count`: first each in turn, and then many rows drawn at random."""
    picks = rng.integers(count, size=(_RESAMPLES + 1, count))
    picks[0] = np.arange(count)
    return picks


def interval(estimates: NDArray[np.float64]) -> tuple[float, float]:
    low, high = np.quantile(estimates, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return float(low), float(high)


def geometric_mean(values: Sequence[float]) -> float:
    return float(np.exp(np.mean(np.log(values))))
