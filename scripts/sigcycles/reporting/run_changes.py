"""What changed between two runs by more than their noise. See docs/reporting.md.

Two runs were not taken in turns. So each turn is converted to core cycles by its own calibration,
and only turns in which no other thread shared the core are compared.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from sigcycles.errors import Error
from sigcycles.reporting.grid import Cell, Grid, figure
from sigcycles.runs import stats
from sigcycles.runs.results import Record, Run, Series, Turn
from sigcycles.runs.stats import Times

SMALLEST_CHANGE = 0.02  # anything less can come from where code and data happen to lie
SMALLEST_CHANGE_UNDER_LOAD = 0.5  # a busy neighbour can cost that much through the caches
WIDEST_UNCHANGED = 0.05
FEWEST_TURNS = 4
_QUIET = 0.93  # of the best issue rate
_ALIKE = 1.12  # the most by which the quartiles of paired samples' ratios differ
_LOADED = 0.02  # the share of a run's time that went to other processes

Verdict = Literal["fails", "slower", "faster", "no change", "too noisy"]


@dataclass(frozen=True)
class Change:
    record: Record
    series: Series | None  # None if the record fails
    ratio: float  # new over old
    interval: tuple[float, float] | None
    verdict: Verdict


@dataclass(frozen=True)
class _Side:
    record: Record
    series: Series
    loaded: bool


def compare(old: Run, new: Run) -> tuple[list[Change], int]:
    """The changes, and how many series only one of the runs has."""
    if (old.machine.cpu, old.unit) != (new.machine.cpu, new.unit):
        raise Error("the runs come from different CPUs or counters; use compare to see both")
    if old.method.keys != new.method.keys:
        raise Error("one run used a single warm key and the other did not")
    before, after = _by_identity(old), _by_identity(new)
    shared = [identity for identity in after if identity in before]
    changes = [Change(r, None, np.nan, None, "fails") for r in new.records if r.verdict == "fails"]
    changes += [_judge(before[identity], after[identity]) for identity in shared]
    if not changes:
        raise Error("the runs have no implementation, compiler and operation in common")
    return changes, len(before) + len(after) - 2 * len(shared)


def _by_identity(run: Run) -> dict[tuple[object, ...], _Side]:
    """With a single compiler in the run its name is left out, so that two can be compared.
    Directories of one name are matched in order."""
    several, loaded = len({record.compiler for record in run.records}) > 1, _is_loaded(run)
    seen: Counter[tuple[str, ...]] = Counter()
    sides: dict[tuple[object, ...], _Side] = {}
    for record in run.records:
        name = record.primitive, record.implementation, record.compiler if several else ""
        seen[name] += bool(record.series or run.origin == "measured")
        for series in record.series:
            if series.turns and series.timed:
                sides[*name, seen[name], *series.key] = _Side(record, series, loaded)
    return sides


def _is_loaded(run: Run) -> bool:
    turns = [turn for _, series in run.measured() for turn in series.turns]
    lost = sum(units for turn in turns for _, units in turn.interrupted or ())
    return lost > _LOADED * sum(sum(turn.samples) for turn in turns)


def _quiet(old: list[Turn], new: list[Turn]) -> tuple[list[Turn], list[Turn]]:
    """The turns in which the core issued instructions at its full rate. The cost of a thread that
    shares it varies too much to be compared, even between turns of a like rate."""
    best = sorted(turn.issue_rate for turn in old + new)[-2]  # the very best may be a glitch
    a, b = ([turn for turn in turns if turn.issue_rate >= _QUIET * best] for turns in (old, new))
    return a, b


def _in_cycles(series: Series, turns: Sequence[Turn]) -> dict[int, Times]:
    times = stats.undisturbed(series, for_mean=series.by_mean)
    return {t.round: times[t.round] / (t.per_cycle or 1) for t in turns if t.round in times}


def _unpaired(old: dict[int, Times], new: dict[int, Times], by_mean: bool) -> Times | None:
    """The ratio, and then its resamplings."""
    if min(len(old), len(new)) < FEWEST_TURNS:
        return None
    centre, rng, estimates = np.mean if by_mean else np.median, np.random.default_rng(0), []
    for side in (old, new):
        centres = np.array([centre(times) for times in side.values()])
        picks = stats.resamplings(len(centres), rng)
        estimates.append(np.maximum(centre(centres[picks], axis=1), stats.TINY))
    return np.asarray(estimates[1] / estimates[0])


def _paired(before: Series, after: Series, rounds: set[int]) -> Times | None:
    """A round's inputs follow from its number. So if both runs sign alike, each sample retries
    as often as its counterpart, and their ratio is free of that luck. None if they do not."""
    old = {turn.round: turn for turn in before.turns}
    centres, scatters = [], []
    for new in (turn for turn in after.turns if turn.round in rounds):
        sides = (old[new.round], new)
        count = min(len(turn.samples) for turn in sides)
        a, b = (np.array(turn.samples[:count]) / (turn.per_cycle or 1) for turn in sides)
        disturbed = {position for turn in sides for position, _ in turn.interrupted or ()}
        if len(kept := [i for i in range(count) if i not in disturbed and a[i] > 0]) >= 4:
            low, high = np.percentile(b[kept] / a[kept], [25, 75])
            centres.append(b[kept].sum() / a[kept].sum())
            scatters.append(high / max(low, stats.TINY))
    if len(centres) < FEWEST_TURNS or np.median(scatters) > _ALIKE:
        return None
    picks = stats.resamplings(len(centres), np.random.default_rng(0))
    return np.asarray(np.median(np.array(centres)[picks], axis=1))


def _judge(before: _Side, after: _Side) -> Change:
    record, series = after.record, after.series
    old_turns, new_turns = _quiet(before.series.turns, series.turns)
    old, new = _in_cycles(before.series, old_turns), _in_cycles(series, new_turns)
    ratios = _paired(before.series, series, old.keys() & new.keys()) if series.by_mean else None
    ratios = _unpaired(old, new, series.by_mean) if ratios is None else ratios
    if ratios is None:
        ratio = stats.typical(series) / max(stats.typical(before.series), stats.TINY)
        return Change(record, series, ratio, None, "too noisy")
    ratio, (low, high) = float(ratios[0]), stats.interval(ratios[1:])

    # Load only ever slows a run down, so it can feign a change in one direction.
    slower, faster = (
        1 + (SMALLEST_CHANGE_UNDER_LOAD if side.loaded else SMALLEST_CHANGE)
        for side in (after, before)
    )
    verdict: Verdict = "too noisy"
    if low > slower or high < 1 / faster:
        same_binary = record.build != "" and record.build == before.record.build
        verdict = "too noisy" if same_binary else "slower" if ratio > 1 else "faster"
    elif low > 1 / (1 + WIDEST_UNCHANGED) and high < 1 + WIDEST_UNCHANGED:
        is_doubtful = before.loaded or after.loaded or abs(ratio - 1) > SMALLEST_CHANGE
        verdict = "too noisy" if is_doubtful else "no change"
    return Change(record, series, ratio, (low, high), verdict)


def grid(changes: list[Change], unmatched: int, *, everything: bool) -> Grid:
    heads = ["primitive", "implementation", "compiler", "operation", "verdict", "new / old"]
    table = Grid("Changes", [*heads, "95% interval"], labels=5)
    for change in changes:
        record, series = change.record, change.series
        row: list[Cell] = [record.primitive, record.implementation, record.compiler]
        if series is None:
            table.rows.append([*row, "", change.verdict, "", ""])
            table.notes.append(f"{record.primitive} {record.implementation}: {record.reason}")
        elif everything or change.verdict != "no change":
            operation = " ".join(str(part) for part in series.key if part is not None)
            interval = "{:.2f} to {:.2f}".format(*change.interval) if change.interval else ""
            table.rows.append([*row, operation, change.verdict, figure(change.ratio, 3), interval])
    count = Counter(change.verdict for change in changes)
    table.notes.append(
        f"{count['slower']} slower, {count['faster']} faster, {count['no change']} with no change, "
        f"{count['too noisy']} too noisy to tell, {unmatched} in one run only, "
        f"{count['fails']} failing."
    )
    if count["too noisy"]:
        table.notes.append(
            "To settle the noisy ones, use an idle machine and more --rounds, or export the old "
            "version and bench it with --impl beside the new one."
        )
    return table
