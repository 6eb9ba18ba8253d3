"""What `bench` prints of a run."""

from collections import defaultdict
from collections.abc import Sequence

from sigcycles.reporting.render import Cell, Grid, figure
from sigcycles.runs import stats
from sigcycles.runs.results import Record, Run, Series
from sigcycles.sources.variants import VARIANTS

Entry = tuple[Record, Series]


def origins(runs: Sequence[Run]) -> list[str]:
    """The machine, counter and method of the runs: one phrase for all that agree in them."""
    alike = defaultdict(list)
    for run in runs:
        alike[_origin(run, "")].append(run)
    return [_origin(group[0], _calibration(group)) for group in alike.values()]


def provenances(runs: Sequence[Run]) -> list[str]:
    return [f"{phrase[0].upper()}{phrase[1:]}." for phrase in origins(runs)]


def _origin(run: Run, calibration: str) -> str:
    machine, method = run.machine, run.method
    if run.origin == "imported":
        return (
            f"imported from {run.revision} on {machine.cpu} ({machine.architecture}), in "
            f"{run.counter or 'no'} {run.unit}, {run.date[:10]}"
        )
    facts = [machine.architecture]
    facts += ["virtualised"] if machine.virtualised else []
    facts += [{True: "boost on", False: "boost off", None: "boost unknown"}[machine.boost]]
    keys = "one warm key" if method.keys == 1 else f"up to {method.keys} rotating keys"
    return (
        f"{run.origin} on {machine.cpu} ({', '.join(facts)}) in {run.counter or 'no'} {run.unit}"
        f"{calibration}; messages of {', '.join(map(str, method.message_bytes))} bytes, "
        f"{keys}; revision {run.revision}, {run.date[:10]}"
    )


def _calibration(runs: Sequence[Run]) -> str:
    turns = (turn for run in runs for _, series in run.measured() for turn in series.turns)
    rates = sorted(turn.per_cycle for turn in turns if turn.per_cycle)
    if runs[0].unit == "cycles" or not rates:
        return ""
    low, high = rates[len(rates) // 10], rates[len(rates) * 9 // 10]
    return f" ({low:.2f} to {high:.2f} per core cycle)"


def races(run: Run) -> dict[tuple[str, str], list[Entry]]:
    """The contenders for each primitive and operation."""
    found = defaultdict(list)
    for record, series in run.measured():
        name = series.operation
        if series.message_bytes is not None and len(run.method.message_bytes) > 1:
            name += f" {series.message_bytes}"
        found[record.primitive, name].append((record, series))
    return found


def fastest(entries: list[Entry]) -> Entry | None:
    return min(entries, key=lambda entry: stats.typical(entry[1]), default=None)


def keys_opened(records: Sequence[Record], primitive: str) -> int:
    """The most keys that rotated while one of these records of the primitive was opening."""
    series = (s for record in records if record.primitive == primitive for s in record.series)
    return max((s.keys for s in series if s.operation == "open"), default=0)


def _baseline(entries: list[Entry]) -> Entry | None:
    """The fastest implementation that is not ours; without one, our narrowest."""
    peers = [entry for entry in entries if entry[0].variant is None]
    return fastest(
        peers or [entry for entry in entries if entry[0].variant == entries[0][0].variant]
    )


def _name(run: Run, record: Record) -> str:
    several = len({other.compiler for other in run.records}) > 1
    name = record.variant or record.implementation
    if record.variant is None and name in VARIANTS:
        name = f"their {name}"
    return f"{name} ({record.compiler})" if several else name


def with_status(record: Record) -> str:
    return f"{record.primitive} [{record.status}]" if record.status else record.primitive


def timings(run: Run) -> Grid:
    heads = ["operation", "implementation", "median", "quartiles", "mean", "count", "speed-up"]
    grid = Grid(f"Timings in {run.unit}", ["primitive", *heads, "95% interval"], labels=3)
    previous = None
    for (primitive, operation), entries in races(run).items():
        baseline = _baseline(entries)
        for index, (record, series) in enumerate(entries):
            summary = stats.summarise(series)
            low, high = (100 * (q / (summary.median or 1) - 1) for q in (summary.q1, summary.q3))
            marks = ("*" if series.by_mean else "") + ("" if series.timed else " (a count)")
            row: list[Cell] = [
                with_status(record) if primitive != previous else "",
                operation + marks if index == 0 else "",
                _name(run, record),
                figure(summary.median),
                f"{low:+.0f}% {high:+.0f}%",
                figure(summary.mean),
                figure(summary.count),
            ]
            grid.rows.append(row + _speedup_cells(series, baseline, len(entries)))
            previous = primitive
    grid.notes += provenances([run])
    if any(series.by_mean for _, series in run.measured()):
        grid.notes.append("* varies by design, and is compared by its mean.")
    if any(series.items > 1 for _, series in run.measured()):
        grid.notes.append("An operation that works on a batch is shown per item.")
    return grid


def _speedup_cells(series: Series, baseline: Entry | None, contenders: int) -> list[Cell]:
    if baseline is None or contenders == 1 or not series.timed:
        return ["", ""]
    if series is baseline[1]:
        return ["baseline", ""]
    ratio = stats.speedup(series, baseline[1])
    if ratio is None:
        return ["unpaired", ""]
    interval = "{:.2f} to {:.2f}".format(*ratio.interval) if ratio.interval else "too few rounds"
    return [f"{ratio.value:.2f}×", interval]


def footprints(run: Run) -> Grid:
    heads = ["primitive", "implementation", "public key", "secret key", "output", "stack", "code"]
    grid = Grid("Sizes in bytes", heads, labels=2)
    previous = None
    for record in run.records:
        if record.verdict in ("ok", "unknown"):
            sizes = [record.sizes.get(name) for name in ("public_key", "secret_key", "output")]
            sizes += [max(record.stack_bytes.values(), default=None), record.code_bytes]
            label = record.primitive if record.primitive != previous else ""
            cells: list[Cell] = ["" if size is None else figure(size) for size in sizes]
            grid.rows.append([label, _name(run, record), *cells])
            previous = record.primitive
    return grid
