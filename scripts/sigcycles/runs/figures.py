"""One measurement, one figure: the rule by which every command fills a cell.

Of the runs that timed an implementation's operation, the best founded counts, and in that run the
faster compiler. Of a primitive's implementations, one stands for it in all three operations.
"""

import functools
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

import msgspec

from sigcycles.runs import stats
from sigcycles.runs.results import Record, Run, Series
from sigcycles.sources import facts
from sigcycles.sources.assemble import source_digest
from sigcycles.sources.catalog import Status

OPERATIONS = ("keypair", "sign", "open")
WITH_TRAVERSAL = "sign-bds"  # the probe that gives a stateful scheme's real cost of signing

FEWEST_SAMPLES = 5
FEWEST_SAMPLES_FOR_MEAN = 20
WIDEST_ERROR_OF_MEAN = 0.1


@dataclass(frozen=True, eq=False)
class Figure:
    run: Run
    record: Record
    series: Series

    @functools.cached_property
    def summary(self) -> stats.Summary:
        return _summary(self, len(self.series.turns), self.series.by_mean)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Figure) and other.series is self.series

    def __hash__(self) -> int:
        return id(self.series)

    @property
    def value(self) -> float:
        """In the run's unit: the mean where samples vary by design, and otherwise the median."""
        return self.summary.mean if self.series.by_mean else self.summary.median

    @property
    def spread(self) -> float:
        """As a fraction: a mean's standard error, or half the distance of a median's quartiles."""
        summary = self.summary
        if self.series.by_mean:
            return summary.deviation / math.sqrt(summary.count) / (summary.mean or 1)
        return (summary.q3 - summary.q1) / 2 / (summary.median or 1)

    @property
    def thin(self) -> bool:
        """Whether it rests on too little to be trusted."""
        if self.series.by_mean:
            few = self.summary.count < FEWEST_SAMPLES_FOR_MEAN
            return few or self.spread > WIDEST_ERROR_OF_MEAN
        return self.series.timed and self.summary.count < FEWEST_SAMPLES

    @property
    def footing(self) -> tuple[int, ...]:
        """More is better. A few large keys stay in the cache and can halve the time of opening."""
        keys = self.series.keys if self.series.operation == "open" else 0
        return not is_older(self.record), not self.thin, keys, self.summary.count


@functools.lru_cache(maxsize=10_000)
def _summary(figure: Figure, *_state: int) -> stats.Summary:
    """A report meets each series in many tables."""
    return stats.summarise(figure.series)


Accept = Callable[[Record], bool]


def is_older(record: Record) -> bool:
    """Whether the record is of ours, and not of the sources that ship."""
    if record.variant is None:
        return False
    return record.source != source_digest(record.primitive, record.variant)


def usual_length(runs: Sequence[Run]) -> int:
    """SUPERCOP's 59 bytes if any run has that length, and otherwise the first run's first."""
    lengths = [length for run in runs for length in run.method.message_bytes]
    return 59 if 59 in lengths or not lengths else lengths[0]


def fastest(candidates: Iterable[Figure]) -> Figure | None:
    return min(candidates, key=lambda figure: figure.value, default=None)


def by_implementation(
    runs: Sequence[Run], primitive: str, operation: str, length: int, accept: Accept
) -> dict[str, Figure]:
    found: dict[str, dict[int, list[Figure]]] = defaultdict(lambda: defaultdict(list))
    for number, run in enumerate(runs):
        for record in (r for r in run.records if r.primitive == primitive and accept(r)):
            for series in record.series:
                if series.turns and series.key in ((operation, None), (operation, length)):
                    found[record.implementation][number].append(Figure(run, record, series))
    return {name: _best_founded([*by_run.values()]) for name, by_run in found.items()}


def _best_founded(by_run: Sequence[Sequence[Figure]]) -> Figure:
    """On equal footing, the later run."""
    each = [min(builds, key=lambda f: (f.thin, f.value)) for builds in by_run]
    return max(reversed(each), key=lambda figure: (figure.footing, figure.run.date))


def of_each_implementation(
    runs: Sequence[Run], primitive: str, length: int, accept: Accept = lambda _: True
) -> dict[str, dict[str, Figure]]:
    """By implementation and then by operation, with a stateful scheme's traversal in `sign`
    where that was measured."""
    found: dict[str, dict[str, Figure]] = defaultdict(dict)
    for operation in (*OPERATIONS, "hash", WITH_TRAVERSAL):
        for name, figure in by_implementation(runs, primitive, operation, length, accept).items():
            found[name]["sign" if operation == WITH_TRAVERSAL else operation] = figure
    return found


def representative(implementations: dict[str, dict[str, Figure]]) -> str | None:
    """Of the implementations with the most operations, that with the least product of times."""

    def cost(name: str) -> tuple[int, bool, float]:
        each = implementations[name].values()
        whole = any(figure.series.operation == WITH_TRAVERSAL for figure in each)
        return -len(each), not whole, math.prod(max(figure.value, 1) for figure in each)

    return min(implementations, key=cost, default=None)


def choose(
    runs: Sequence[Run],
    primitive: str,
    operation: str,
    length: int,
    accept: Accept = lambda _: True,
) -> Figure | None:
    """The figure of the implementation that stands for the primitive, or else of the fastest."""
    found = by_implementation(runs, primitive, operation, length, accept)
    if len(found) > 1 and operation in (*OPERATIONS, WITH_TRAVERSAL):
        name = representative(of_each_implementation(runs, primitive, length, accept))
        if name in found:
            return found[name]
    return fastest(found.values())


def facts_of(record: Record) -> facts.Facts:
    """Today's knowledge of the record's primitive, and what the record says where there is none."""
    known = facts.of(record.primitive)
    stated = next((status for status in get_args(Status) if status == record.status), None)
    return msgspec.structs.replace(
        known,
        status=known.status or stated,
        level=known.level or record.level,
        retries=known.retries if known.retries is not None else record.retries,
        signatures=known.signatures or record.signatures,
        classical=known.classical or record.classical,
    )
