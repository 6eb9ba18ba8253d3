"""From raw samples to figures: summaries, and speed-ups with confidence intervals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sigcycles.runs.results import Series

CONFIDENCE = 0.95
MIN_ROUNDS_FOR_INTERVAL = 6  # with fewer, even the whole range covers the median less surely
# Where nobody watched the core, a sample above this many medians counts as interrupted. Signing
# that retries gets there once in a million.
OUTLIER_MEDIANS = 20
_FEWEST_FOR_OUTLIERS = 10
_QUIET = 0.8  # of the best issue rate
_RESAMPLES = 2000
TINY = 1e-3  # stands for a time of 0 in a ratio

Times = NDArray[np.float64]


@dataclass(frozen=True)
class Summary:
    q1: float
    median: float
    q3: float
    mean: float
    count: int
    deviation: float
    disturbed: int = 0  # samples that were interrupted
    corrected: bool = False  # those count with their CPU time, and are not left out


@dataclass(frozen=True)
class Ratio:
    value: float
    interval: tuple[float, float] | None


def _are_too_many_to_drop(series: Series) -> bool:
    """A long sample is the likeliest to be interrupted. So leaving out many would shorten the
    mean of signing that retries, and would leave a slow operation no figure at all."""
    interrupted = sum(len(turn.interrupted or ()) for turn in series.turns)
    total = sum(len(turn.samples) for turn in series.turns)
    return interrupted > total * (0.02 if series.by_mean else 0.5)


def undisturbed(series: Series, *, for_mean: bool) -> dict[int, Times]:
    """By round and per item, the samples that a figure rests on. A median withstands the outliers
    of a run that nobody watched, so only a mean leaves those out."""
    correcting, bound = _are_too_many_to_drop(series), np.inf
    if for_mean and series.timed and len(series.samples) >= _FEWEST_FOR_OUTLIERS:
        bound = OUTLIER_MEDIANS * max(float(np.median(series.samples)), 1)
    rounds: dict[int, Times] = {}
    for turn in series.turns:
        times = np.array(turn.samples, dtype=float)
        kept = times <= (bound if turn.interrupted is None else np.inf)
        for position, lost in turn.interrupted or ():
            times[position] = max(times[position] - lost, 0)
            kept[position] = correcting
        if kept.any():
            rounds[turn.round] = np.append(rounds.get(turn.round, []), times[kept] / series.items)
    return rounds


def summarise(series: Series) -> Summary:
    """Per item, over the undisturbed samples of all rounds."""
    for_median, for_mean = (
        np.concatenate([*undisturbed(series, for_mean=mean).values()]) for mean in (False, True)
    )
    q1, median, q3 = (float(q) for q in np.percentile(for_median, [25, 50, 75]))
    count = len(for_mean if series.by_mean else for_median)
    disturbed = sum(len(turn.interrupted or ()) for turn in series.turns)
    disturbed += len(for_median) - count
    mean, deviation = float(for_mean.mean()), float(for_mean.std())
    return Summary(q1, median, q3, mean, count, deviation, disturbed, _are_too_many_to_drop(series))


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
    by_mean = series.by_mean or baseline.by_mean
    ours, theirs = (undisturbed(side, for_mean=by_mean) for side in (series, baseline))
    shared = _quiet_rounds(series, baseline, [number for number in ours if number in theirs])
    pairs = [(theirs[number], ours[number]) for number in shared]
    if not pairs:
        return None
    rounds = len(pairs)
    picks = resamplings(rounds, np.random.default_rng(0))

    if by_mean:
        sums = np.array([[side.sum() for side in pair] for pair in pairs], dtype=float)
        counts = np.array([[len(side) for side in pair] for pair in pairs])
        means = np.maximum(sums[picks].sum(axis=1) / counts[picks].sum(axis=1), TINY)
        ratios = means[:, 0] / means[:, 1]
    else:
        medians = np.maximum([[np.median(side) for side in pair] for pair in pairs], TINY)
        ratios = np.median((medians[:, 0] / medians[:, 1])[picks], axis=1)

    enough = rounds >= MIN_ROUNDS_FOR_INTERVAL
    return Ratio(float(ratios[0]), interval(ratios[1:]) if enough else None)


def _quiet_rounds(first: Series, second: Series, rounds: list[int]) -> list[int]:
    """A thread that shares the core slows some code more than other code. So if there are enough
    rounds in which both sides had the core to themselves, only those count."""
    rates = [{turn.round: turn.issue_rate for turn in side.turns} for side in (first, second)]
    lower = {number: min(rate[number] for rate in rates) for number in rounds}
    best = float(np.percentile([*lower.values()], 90)) if lower else 0
    quiet = [number for number in rounds if lower[number] >= _QUIET * best]
    return quiet if len(quiet) >= MIN_ROUNDS_FOR_INTERVAL else rounds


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
