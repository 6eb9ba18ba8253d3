"""From a run's counter to ticks, core cycles or time."""

import statistics

from sigcycles.runs.figures import Figure
from sigcycles.runs.results import Run

UNITS = ("ticks", "cycles", "us", "ms")
_PER_SECOND = {"ns": 1e9, "us": 1e6, "ms": 1e3}


def factor(figure: Figure, unit: str) -> float | None:
    """What to multiply the figure by, or None if its run does not say."""
    run = figure.run
    if unit == run.unit or not figure.series.timed:
        return 1
    if unit in _PER_SECOND:
        per_second = _PER_SECOND.get(run.unit, run.per_second)
        return _PER_SECOND[unit] / per_second if per_second else None
    rates = [turn.per_cycle for turn in figure.series.turns if turn.per_cycle > 0]
    return 1 / statistics.median(rates) if unit == "cycles" and rates else None


def why_not(run: Run, unit: str) -> str:
    lacking = {"ticks": "no timestamp counter", "cycles": "no measure of the core's clock"}
    cause = lacking.get(unit, "no frequency for its counter")
    return f"The result file has {cause}, so its figures stay in {name(run.unit)}."


def name(unit: str) -> str:
    return {"us": "µs", "": "counts"}.get(unit, unit)
