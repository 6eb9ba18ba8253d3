"""What a query of a table comes to, given some runs."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from sigcycles.errors import Error
from sigcycles.reporting import addition_chains
from sigcycles.reporting.table_language import SIZES, Query, denominator
from sigcycles.runs import figures, units
from sigcycles.runs.figures import Figure
from sigcycles.runs.results import Record, Run
from sigcycles.sources import catalog


@dataclass
class Answer:
    value: float
    behind: list[Figure] = field(default_factory=list)
    unit: str = ""  # of a time
    unconverted: bool = False  # it is in the counter's unit, though the query named another


def evaluate(query: Query, runs: Sequence[Run]) -> float | None:
    found = answer(query, runs)
    return found.value if found else None


def answer(query: Query, runs: Sequence[Run]) -> Answer | None:
    if query.computed == "binary-chain-length":
        return Answer(addition_chains.binary_length(query.of))
    if query.computed:
        return Answer(len(addition_chains.shortest(query.of)) - 1)
    each = [found for name in query.primitives if (found := _one(query, name, runs))]
    if not each or len(each) < len(query.primitives) or len({a.unit for a in each}) > 1:
        return None
    value = statistics.mean(found.value for found in each) / query.scale
    return Answer(
        value, [f for found in each for f in found.behind], each[0].unit, each[0].unconverted
    )


def _one(query: Query, primitive: str, runs: Sequence[Run]) -> Answer | None:
    if query.parameter is not None:
        known = catalog.measurable().get(primitive)
        if not known or not isinstance(value := known.params.get(query.parameter), int):
            raise Error(f"{primitive} has no number {query.parameter} among its params")
        return Answer(value)
    if query.over is None:
        return _plain(query, primitive, runs)
    # Both sides of a ratio come from one run: the best founded that has them.
    terms = denominator(msgspec.structs.replace(query, primitive=primitive))
    ratios = []
    for runs_of_ratio in [[run] for run in reversed(runs)] or [[]]:
        above = _plain(query, primitive, runs_of_ratio)
        below = [a for t in terms if above and (a := _plain(t, t.primitives[0], runs_of_ratio))]
        if above and below and len(below) == len(terms) and all(a.value for a in below):
            ratio = above.value / sum(term.value for term in below)
            behind = [figure for side in (above, *below) for figure in side.behind]
            ratios.append(Answer(100 * (1 - ratio) if query.saving else ratio, behind))
    return max(ratios, key=lambda r: sorted(f.footing for f in r.behind), default=None)


def _plain(query: Query, primitive: str, runs: Sequence[Run]) -> Answer | None:
    if query.operation in SIZES:
        return _size(SIZES[query.operation], primitive, runs)
    anyone = query.anyone or primitive not in catalog.measurable()

    def accept(record: Record) -> bool:
        if query.peer:
            return record.implementation == query.peer
        return (anyone or record.variant is not None) and query.variant in (None, record.variant)

    length = figures.usual_length(runs) if query.message_bytes is None else query.message_bytes
    figure = figures.choose(runs, primitive, query.operation or "", length, accept)
    if figure is None:
        return None
    value = float(getattr(figure.summary, query.statistic)) if query.statistic else figure.value
    unit = query.unit or figure.run.unit
    if (factor := units.factor(figure, unit)) is None:
        return Answer(value * query.items, [figure], figure.run.unit, unconverted=True)
    return Answer(value * query.items * factor, [figure], unit if figure.series.timed else "")


def _size(name: str, primitive: str, runs: Sequence[Run]) -> Answer | None:
    ours = getattr(catalog.all_sets().get(primitive), f"{name}_bytes", None)
    stated = (r.sizes.get(name) for run in runs for r in run.records if r.primitive == primitive)
    return next((Answer(size) for size in (ours, *stated) if size is not None), None)
