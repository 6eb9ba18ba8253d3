"""All signature schemes side by side, each by its fastest implementation."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sigcycles.reporting import run_summary
from sigcycles.reporting.render import Cell, Grid, figure
from sigcycles.runs import cpu_names, results, stats
from sigcycles.runs.results import Record, Run, Series

OPERATIONS = ("keypair", "sign", "open")
NOT_ASSESSED = "not assessed"
FRONT_NOTE = (
    "Pareto front: no scheme of the same or a higher level is at least as good in signature size, "
    "public key size, signing and opening, and better in one. A broken scheme displaces only "
    "broken ones. Levels are what the designers claim."
)


@dataclass
class Scheme:
    record: Record
    series: dict[str, Series]
    times: dict[str, float]
    on_front: bool = False

    @property
    def status(self) -> str:
        return self.record.status or NOT_ASSESSED

    @property
    def level(self) -> int:
        return self.record.level or 0

    def time(self, operation: str) -> float:
        return self.times.get(operation, math.inf)

    def size(self, name: str) -> float:
        return self.record.sizes.get(name, math.inf)

    @property
    def stack(self) -> int | None:
        return max(self.record.stack_bytes.values(), default=None)


@dataclass
class Field:
    """The schemes that can be compared: those of one machine, counter and origin."""

    runs: list[Run]
    schemes: list[Scheme]

    @property
    def title(self) -> str:
        run = self.runs[0]
        return f"{cpu_names.name(run.machine)}, {run.origin}, in {run.unit}"


Costs = Callable[[Scheme], tuple[float, ...]]

SORT_KEYS: dict[str, Callable[[Scheme], float | str]] = {
    "name": lambda scheme: scheme.record.primitive,
    "keypair": lambda scheme: scheme.time("keypair"),
    "sign": lambda scheme: scheme.time("sign"),
    "open": lambda scheme: scheme.time("open"),
    "signature": lambda scheme: scheme.size("output"),
    "public-key": lambda scheme: scheme.size("public_key"),
    "secret-key": lambda scheme: scheme.size("secret_key"),
    "stack": lambda scheme: scheme.stack or math.inf,
    "code": lambda scheme: scheme.record.code_bytes or math.inf,
}


def fields(runs: Sequence[Run], keep: Callable[[Scheme], bool] = lambda _: True) -> list[Field]:
    found = []
    for group in results.by_machine(runs):
        schemes = [scheme for scheme in _fastest_of_each(group) if keep(scheme)]
        for scheme in front(schemes, _all_costs):
            scheme.on_front = True
        if schemes:
            found.append(Field(group, schemes))
    return found


def _fastest_of_each(runs: Sequence[Run]) -> list[Scheme]:
    """At the first run's message length: the implementation with the least product of times."""
    length = runs[0].method.message_bytes[0]
    candidates = defaultdict(list)
    for record in (record for run in runs for record in run.records):
        series = {
            s.operation: s
            for s in record.series
            if s.turns and s.operation in OPERATIONS and s.message_bytes in (None, length)
        }
        if series:
            times = {operation: max(stats.typical(s), 1) for operation, s in series.items()}
            candidates[record.primitive].append(Scheme(record, series, times))
    return [_fastest(schemes) for schemes in candidates.values()]


def _fastest(schemes: Sequence[Scheme]) -> Scheme:
    """A few keys stay in the cache, so each implementation counts where the most rotated."""
    most = max(len(scheme.times) for scheme in schemes)
    by_name = defaultdict(list)
    for scheme in schemes:
        if len(scheme.times) == most:
            by_name[scheme.record.implementation].append(scheme)

    def cost(scheme: Scheme) -> float:
        return math.prod(scheme.times.values())

    def few_keys_then_cost(scheme: Scheme) -> tuple[int, float]:
        return -run_summary.keys_opened([scheme.record], scheme.record.primitive), cost(scheme)

    return min((min(runs, key=few_keys_then_cost) for runs in by_name.values()), key=cost)


def _all_costs(scheme: Scheme) -> tuple[float, ...]:
    sizes = scheme.size("output"), scheme.size("public_key")
    return (-scheme.level, *sizes, scheme.time("sign"), scheme.time("open"))


def front(schemes: Sequence[Scheme], costs: Costs) -> list[Scheme]:
    """Those that no other beats. A scheme that lacks one of the figures takes no part."""
    rated = [(s, cost) for s in schemes if math.inf not in (cost := costs(s))]
    return [
        scheme
        for scheme, cost in rated
        if not any(
            theirs != cost
            and (other.status != "broken" or scheme.status == "broken")
            and all(a <= b for a, b in zip(theirs, cost, strict=True))
            for other, theirs in rated
        )
    ]


def grid(field: Field, sort: str = "name", *, detailed: bool = False) -> Grid:
    """By level. In `detailed` form, with both the median and the mean, and with the machine."""
    statistics = ("median", "mean") if detailed else ("",)
    heads = ["level", "primitive", "status", "front", "implementation"]
    heads += ["machine", "origin", "unit"] if detailed else []
    labels = len(heads)
    heads += [f"{name} {statistic}".strip() for name in OPERATIONS for statistic in statistics]
    heads += ["public key", "secret key", "signature", "stack", "code"]
    table = Grid(f"Signatures on {field.title} and bytes", heads, labels)
    run = field.runs[0]
    for scheme in sorted(field.schemes, key=lambda s: (s.level or math.inf, SORT_KEYS[sort](s))):
        record = scheme.record
        row: list[Cell] = [str(record.level or "?"), record.primitive, scheme.status]
        row += ["yes" if scheme.on_front else "", record.implementation]
        row += [run.machine.cpu, run.origin, run.unit] if detailed else []
        row += [_time(scheme, name, statistic) for name in OPERATIONS for statistic in statistics]
        sizes = [record.sizes.get(name) for name in ("public_key", "secret_key", "output")]
        sizes += [scheme.stack, record.code_bytes]
        table.rows.append(row + ["" if size is None else figure(size) for size in sizes])
    table.notes = [
        f"Times are medians for {run.method.message_bytes[0]}-byte messages, but means for signing "
        "that retries.",
        FRONT_NOTE,
        *run_summary.provenances(field.runs),
    ]
    return table


def _time(scheme: Scheme, operation: str, statistic: str) -> Cell:
    if operation not in scheme.series:
        return "not measured"
    if not statistic:
        return figure(scheme.times[operation], 0)
    return figure(getattr(stats.summarise(scheme.series[operation]), statistic))
