"""What `bench` prints of a run."""

from collections import defaultdict
from collections.abc import Sequence

from sigcycles import catalog, stats
from sigcycles.render import Cell, Grid, Number, figure
from sigcycles.results import Record, Run, Series

Entry = tuple[Record, Series]


def provenance(run: Run) -> str:
    """The machine, counter and method, in one sentence."""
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
        f"{_calibration(run)}; messages of {', '.join(map(str, method.message_bytes))} bytes, "
        f"{keys}; revision {run.revision}, {run.date[:10]}"
    )


def provenances(runs: Sequence[Run]) -> list[str]:
    sentences = (provenance(run) for run in runs)
    return list(dict.fromkeys(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences))


def _calibration(run: Run) -> str:
    rates = sorted(t.per_cycle for _, series in run.measured() for t in series.turns if t.per_cycle)
    if run.unit == "cycles" or not rates:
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


def _baseline(entries: list[Entry]) -> Entry | None:
    """The fastest implementation that is not ours; without one, our narrowest."""
    peers = [entry for entry in entries if entry[0].variant is None]
    return fastest(
        peers or [entry for entry in entries if entry[0].variant == entries[0][0].variant]
    )


def _name(run: Run, record: Record) -> str:
    several = len({other.compiler for other in run.records}) > 1
    name = record.variant or record.implementation
    return f"{name} ({record.compiler})" if several else name


def _primitive(record: Record) -> str:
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
                _primitive(record) if primitive != previous else "",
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


def peer_ratios(runs: Sequence[Run]) -> dict[tuple[str, str], dict[str, float]]:
    """By variant and operation, each primitive's speed-up over the fastest implementation that
    is not ours. Each side counts with its better compiler."""
    ratios: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for (primitive, operation), entries in (race for run in runs for race in races(run).items()):
        peer = fastest([entry for entry in entries if entry[0].variant is None])
        for variant in dict.fromkeys(record.variant for record, _ in entries if record.variant):
            best = fastest([entry for entry in entries if entry[0].variant == variant])
            if peer and best and (ratio := stats.speedup(best[1], peer[1])):
                ratios[variant, operation][primitive] = ratio.value
    return ratios


def against_peers(run: Run) -> Grid:
    ratios = peer_ratios([run])
    heads = ["variant", "operation", "sets", "geometric mean", "lowest", "at"]
    grid = Grid("Speed-up over the fastest other implementation", heads, labels=2)
    for (variant, operation), by_set in sorted(ratios.items(), key=lambda item: item[0][0]):
        lowest = min(by_set, key=by_set.__getitem__)
        mean = stats.geometric_mean(list(by_set.values()))
        cells: list[Cell] = [figure(len(by_set)), f"{mean:.2f}×", f"{by_set[lowest]:.2f}×", lowest]
        grid.rows.append([variant, operation, *cells])
    return grid


def headline(runs: Sequence[Run]) -> Grid:
    """For each group of signature schemes, the geometric mean of avx512 over the fastest peer."""
    operations = ["keypair", "sign", "open"]
    groups: dict[tuple[str, str], dict[str, dict[str, float]]] = defaultdict(
        lambda: defaultdict(dict)
    )
    for (variant, operation), by_set in peer_ratios(runs).items():
        for primitive, ratio in by_set.items():
            known = catalog.all_sets().get(primitive)
            if known and variant == "avx512" and operation in operations:
                groups[known.group or known.family, known.status][operation][primitive] = ratio
    title = "Speed-up of avx512 over the fastest peer, as a geometric mean"
    grid = Grid(title, ["scheme", "status", "sets", *operations], labels=2)
    for label, by_operation in sorted(groups.items()):
        row: list[Cell] = [*label, figure(max(map(len, by_operation.values())))]
        for ratios in (list(by_operation[operation].values()) for operation in operations):
            row.append(_times(stats.geometric_mean(ratios)) if ratios else "not measured")
        grid.rows.append(row)
    return grid


def _times(ratio: float) -> Number:
    return Number(ratio, f"{ratio:.2f}×" if ratio < 10 else f"{ratio:.1f}×")


def each_against_peers(runs: Sequence[Run]) -> Grid:
    operations = ["keypair", "sign", "open", "hash"]
    statuses = {record.primitive: _primitive(record) for run in runs for record in run.records}
    rows: dict[tuple[str, str], dict[str, Cell]] = defaultdict(dict)
    for (variant, operation), by_set in peer_ratios(runs).items():
        for primitive, ratio in by_set.items():
            rows[primitive, variant].setdefault(operation.split()[0], _times(ratio))
    grid = Grid("Speed-up over the fastest peer", ["primitive", "variant", *operations], labels=2)
    for (primitive, variant), cells in sorted(rows.items()):
        grid.rows.append(
            [statuses[primitive], variant, *(cells.get(name, "") for name in operations)]
        )
    grid.notes = [
        "Both sides took turns in one run, each with its better compiler.",
        *provenances(runs),
    ]
    return grid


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
