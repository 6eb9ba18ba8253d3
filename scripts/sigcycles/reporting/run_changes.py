"""What changed between two runs by more than their noise. See docs/reporting.md.

Two runs cannot be paired round by round. So each turn is converted to core cycles by its own
calibration, and only turns in which the core was about equally busy are compared.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from sigcycles.errors import Error
from sigcycles.reporting import run_summary
from sigcycles.reporting.render import Cell, Grid, figure
from sigcycles.runs import stats
from sigcycles.runs.results import Record, Run, Series, Turn

SMALLEST_CHANGE = 0.04  # anything less can come from where code and data happen to lie
WIDEST_UNCHANGED = 0.08
FEWEST_TURNS = 4
_ALIKE = 1.12  # issue rates within this factor of each other

Verdict = Literal["slower", "faster", "no change", "too noisy"]


@dataclass(frozen=True)
class Change:
    record: Record
    series: Series
    ratio: float  # new over old
    interval: tuple[float, float] | None
    verdict: Verdict


def compare(old: Run, new: Run) -> tuple[list[Change], int]:
    """The changes, and how many series only one of the runs has."""
    if (old.machine.cpu, old.unit) != (new.machine.cpu, new.unit):
        raise Error("the runs come from different CPUs or counters; use compare to see both")
    if old.method.keys != new.method.keys:
        raise Error("one run used a single warm key and the other did not")
    before, after = _by_identity(old), _by_identity(new)
    shared = [identity for identity in after if identity in before]
    if not shared:
        raise Error("the runs have no implementation, compiler and operation in common")
    changes = [_judge(before[identity], after[identity]) for identity in shared]
    return changes, len(before) + len(after) - 2 * len(shared)


def _by_identity(run: Run) -> dict[tuple[object, ...], run_summary.Entry]:
    """With a single compiler in the run its name is left out, so that two can be compared."""
    several = len({record.compiler for record in run.records}) > 1
    return {
        (r.primitive, r.implementation, r.compiler if several else "", *series.key): (r, series)
        for r, series in run.measured()
        if series.timed
    }


def _alike(old: list[Turn], new: list[Turn]) -> tuple[list[Turn], list[Turn]]:
    """The turns in the band of issue rates that both runs have most of."""

    def band(low: float) -> tuple[list[Turn], list[Turn]]:
        a, b = ([t for t in turns if low <= t.issue_rate <= low * _ALIKE] for turns in (old, new))
        return a, b

    lows = sorted({turn.issue_rate for turn in old + new}, reverse=True)
    return max(map(band, lows), key=lambda sides: min(map(len, sides)))


def _judge(before: run_summary.Entry, after: run_summary.Entry) -> Change:
    (old_record, old), (record, new) = before, after
    sides = _alike(old.turns, new.turns)
    if min(map(len, sides)) < FEWEST_TURNS:
        return Change(
            record, new, stats.typical(new) / max(stats.typical(old), 1), None, "too noisy"
        )

    centre = np.mean if new.by_mean else np.median
    rng = np.random.default_rng(0)
    estimates = []
    for turns, series in zip(sides, (old, new), strict=True):
        cycles = np.array([centre(t.samples) / (t.per_cycle or 1) / series.items for t in turns])
        picks = stats.resamplings(len(turns), rng)
        estimates.append(np.maximum(centre(cycles[picks], axis=1), 1e-9))
    ratios = estimates[1] / estimates[0]
    ratio, (low, high) = float(ratios[0]), stats.interval(ratios[1:])

    verdict: Verdict = "too noisy"
    if low > 1 + SMALLEST_CHANGE or high < 1 / (1 + SMALLEST_CHANGE):
        same_binary = record.build != "" and record.build == old_record.build
        verdict = "too noisy" if same_binary else "slower" if ratio > 1 else "faster"
    elif low > 1 / (1 + WIDEST_UNCHANGED) and high < 1 + WIDEST_UNCHANGED:
        verdict = "no change"
    return Change(record, new, ratio, (low, high), verdict)


def grid(changes: list[Change], unmatched: int, *, everything: bool) -> Grid:
    heads = ["primitive", "implementation", "compiler", "operation", "verdict", "new / old"]
    table = Grid("Changes", [*heads, "95% interval"], labels=5)
    for change in changes:
        if everything or change.verdict != "no change":
            record, series = change.record, change.series
            operation = " ".join(str(part) for part in series.key if part is not None)
            interval = "{:.2f} to {:.2f}".format(*change.interval) if change.interval else ""
            row: list[Cell] = [record.primitive, record.implementation, record.compiler, operation]
            table.rows.append([*row, change.verdict, figure(change.ratio, 3), interval])
    verdicts = [change.verdict for change in changes]
    table.notes.append(
        f"{verdicts.count('slower')} slower, {verdicts.count('faster')} faster, "
        f"{verdicts.count('no change')} with no change, {verdicts.count('too noisy')} too noisy to "
        f"tell, {unmatched} in one run only."
    )
    if "too noisy" in verdicts:
        table.notes.append(
            "To settle those, use more --rounds, or export the old version and bench it with "
            "--impl beside the new one."
        )
    return table
