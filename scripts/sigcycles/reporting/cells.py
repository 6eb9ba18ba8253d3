"""A figure as a cell, with the marks that say how far to trust it, and the notes on those marks."""

from collections.abc import Sequence

from sigcycles.reporting import grid
from sigcycles.reporting.grid import Number
from sigcycles.runs import figures, units
from sigcycles.runs.figures import Figure

NOT_MEASURED = "not measured"
IMPORTED = "†"
THIN = "?"


def spoken(operation: str) -> str:
    """SUPERCOP's "open" is what people call verification."""
    return " ".join("verify" if word == "open" else word for word in operation.split(" "))


def marked(number: Number, behind: Sequence[Figure], suffix: str = "") -> Number:
    """A number that rests on these figures is as good as the worst of them."""
    thin = any(figure.thin for figure in behind)
    text = number.text + (f" {suffix}" if suffix[:1].isalpha() else suffix) + THIN * thin
    count = min((figure.summary.count for figure in behind), default=None)
    spread = max((figure.spread for figure in behind), default=None)
    return Number(number.value, text, count, spread, thin, suffix)


def timing(
    figure: Figure, unit: str | None = None, statistic: str | None = None, suffix: str = ""
) -> Number:
    """In that unit. If the run cannot be converted, the cell names its own."""
    value = float(getattr(figure.summary, statistic)) if statistic else figure.value
    unit = unit or figure.run.unit
    if (factor := units.factor(figure, unit)) is None:
        factor, unit, suffix = 1, figure.run.unit, units.name(figure.run.unit) + suffix
    digits = None if unit in ("us", "ms") or value * factor < 100 else 0
    return marked(grid.figure(value * factor, digits), [figure], suffix)


def notes(
    shown: Sequence[Figure], unit: str | None = None, *, marks_older: bool = False
) -> list[str]:
    """`marks_older` if the table has its own mark for what was timed on other sources."""
    found = []
    older = dict.fromkeys(f.record.primitive for f in shown if figures.is_older(f.record))
    if older and not marks_older:
        ours = {f.record.primitive for f in shown if f.record.variant}
        names = "all of them" if len(older) == len(ours) else ", ".join(older)
        found.append(f"Our directories have changed since they were timed: {names}.")
    if any(figure.thin for figure in shown):
        found.append(
            f"{THIN} rests on too little: a median of under {figures.FEWEST_SAMPLES} samples, or a "
            f"mean of under {figures.FEWEST_SAMPLES_FOR_MEAN} or with a standard error above "
            f"{figures.WIDEST_ERROR_OF_MEAN:.0%}."
        )
    summaries = [figure.summary for figure in set(shown)]
    fates = {False: "left out", True: "too many to leave out, so counted by their CPU time"}
    for corrected, fate in fates.items():
        if count := sum(s.disturbed for s in summaries if s.corrected == corrected):
            found.append(f"Interrupted samples, {fate}: {count:,}.")
    stuck = (f.run for f in shown if unit and units.factor(f, unit) is None)
    return found + list(dict.fromkeys(units.why_not(run, unit or "") for run in stuck))
