"""All signature schemes side by side: which stand in a comparison, and which are best."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from sigcycles.runs import cpu_names, figures, results, units
from sigcycles.runs.figures import OPERATIONS as OPERATIONS
from sigcycles.runs.figures import Figure
from sigcycles.runs.results import Record, Run, Series
from sigcycles.sources.facts import Facts

NOT_ASSESSED = "not assessed"
FRONT_NOTE = (
    "Pareto front: no scheme of the same or a higher level is at least as good in signature size, "
    "public key size, signing and verification, and better in one. A broken, classical or stateful "
    "scheme displaces only its like. Levels are what the designers claim."
)


@dataclass
class Scheme:
    """One implementation of a primitive."""

    record: Record
    series: dict[str, Series]
    times: dict[str, float]
    on_front: bool = False
    figures: dict[str, Figure] = field(default_factory=dict)

    @property
    def facts(self) -> Facts:
        return figures.facts_of(self.record)

    @property
    def status(self) -> str:
        return self.facts.status or NOT_ASSESSED

    @property
    def level(self) -> int:
        return self.facts.level or 0

    def time(self, operation: str) -> float:
        return self.times.get(operation, math.inf)

    def size(self, name: str) -> float:
        return self.record.sizes.get(name, math.inf)

    @property
    def stack(self) -> int | None:
        return max(self.record.stack_bytes.values(), default=None)

    @property
    def handicaps(self) -> set[str]:
        """What rules the scheme out for some users, however fast it is."""
        known = self.facts
        has = {"broken": known.status == "broken", "classical": known.classical}
        has |= {"stateful": known.signatures is not None, "one-time": known.signatures == 1}
        return {name for name, applies in has.items() if applies}

    @property
    def lacks_traversal(self) -> bool:
        stateful = (self.facts.signatures or 0) > 1
        return stateful and "sign" in self.series and self.series["sign"].operation == "sign"


@dataclass
class Field:
    """The schemes that can be compared: those of one machine and counter."""

    runs: list[Run]
    schemes: list[Scheme]
    length: int = 59  # of the messages

    @property
    def title(self) -> str:
        return f"{self.name}, in {units.name(self.runs[0].unit)}"

    @property
    def name(self) -> str:
        origins = " and ".join(dict.fromkeys(run.origin for run in self.runs))
        return f"{cpu_names.name(self.runs[0].machine)}, {origins}"


Costs = Callable[[Scheme], tuple[float, ...]]

SORT_KEYS: dict[str, Callable[[Scheme], float | str]] = {
    "name": lambda scheme: scheme.record.primitive,
    "keypair": lambda scheme: scheme.time("keypair"),
    "sign": lambda scheme: scheme.time("sign"),
    "verify": lambda scheme: scheme.time("open"),
    "open": lambda scheme: scheme.time("open"),
    "signature": lambda scheme: scheme.size("output"),
    "public-key": lambda scheme: scheme.size("public_key"),
    "secret-key": lambda scheme: scheme.size("secret_key"),
    "stack": lambda scheme: scheme.stack or math.inf,
    "code": lambda scheme: scheme.record.code_bytes or math.inf,
}


def fields(
    runs: Sequence[Run],
    keep: Callable[[Scheme], bool] = lambda _: True,
    *,
    length: int | None = None,
    each_variant: bool = False,
    together: bool = False,
) -> list[Field]:
    """With `together`, the imported runs of a CPU join its measured ones."""
    found = []
    for group in by_cpu(runs) if together else results.by_machine(runs):
        at = figures.usual_length(group) if length is None else length
        schemes = [scheme for scheme in _schemes(group, at, each_variant) if keep(scheme)]
        for scheme in front(schemes, _all_costs):
            scheme.on_front = True
        if any(length is None or s.times.keys() - {"keypair"} for s in schemes):
            found.append(Field(group, schemes, at))
    return found


def by_cpu(runs: Sequence[Run]) -> list[list[Run]]:
    """As results.by_machine, but imported runs join the first measured ones of their CPU."""
    groups: dict[object, list[Run]] = defaultdict(list)
    for group in sorted(results.by_machine(runs), key=lambda group: group[0].origin != "measured"):
        key: object = cpu_names.model(group[0].machine), group[0].unit
        groups[id(group) if key in groups and group[0].origin == "measured" else key] += group
    return list(groups.values())


def _schemes(runs: Sequence[Run], length: int, each_variant: bool) -> list[Scheme]:
    """A primitive that was measured here takes nothing from imported runs."""
    origins: dict[str, set[str]] = defaultdict(set)
    for run in runs:
        for record, series in run.measured():
            if series.operation in OPERATIONS:
                origins[record.primitive].add(run.origin)
    schemes = []
    for primitive, has in origins.items():
        own = [run for run in runs if run.origin == "measured" or "measured" not in has]
        each = figures.of_each_implementation(own, primitive, length)
        for name in each if each_variant else filter(None, [figures.representative(each)]):
            chosen = each[name]
            record = (chosen.get("sign") or next(iter(chosen.values()))).record
            all_series = {operation: figure.series for operation, figure in chosen.items()}
            times = {operation: max(figure.value, 1) for operation, figure in chosen.items()}
            schemes.append(Scheme(record, all_series, times, figures=chosen))
    return schemes


def _all_costs(scheme: Scheme) -> tuple[float, ...]:
    sizes = scheme.size("output"), scheme.size("public_key")
    return (-scheme.level, *sizes, scheme.time("sign"), scheme.time("open"))


def front(schemes: Sequence[Scheme], costs: Costs) -> list[Scheme]:
    """Those that no other beats. A scheme that lacks one of the figures takes no part."""
    rated = [(s, cost, s.handicaps) for s in schemes if math.inf not in (cost := costs(s))]
    return [
        scheme
        for scheme, cost, handicaps in rated
        if not any(
            theirs != cost
            and their_handicaps <= handicaps
            and all(a <= b for a, b in zip(theirs, cost, strict=True))
            for _, theirs, their_handicaps in rated
        )
    ]
