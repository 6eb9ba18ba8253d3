"""What `bench` prints of a run."""

from collections import defaultdict
from collections.abc import Sequence

from sigcycles.reporting import cells
from sigcycles.reporting.grid import Cell, Grid, figure, times
from sigcycles.reporting.provenance import provenances
from sigcycles.runs import figures, stats
from sigcycles.runs.figures import Figure
from sigcycles.runs.results import Record, Run, Series
from sigcycles.sources.variants import VARIANTS

FEW_ROUNDS = "few rounds"  # in place of an interval

Entry = tuple[Record, Series]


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


def overview(run: Run) -> Grid:
    """One line for each primitive: our fastest variant, and what it gains."""
    operations = [*figures.OPERATIONS, "hash"]
    heads = ["primitive", "status", "fastest", *map(cells.spoken, operations), "gain"]
    grid = Grid("The fastest variant of each primitive, in microseconds", heads, labels=3, keys=1)
    shown: list[Figure] = []
    for primitive in dict.fromkeys(record.primitive for record, _ in run.measured()):
        each = figures.of_each_implementation([run], primitive, run.method.message_bytes[0])
        ours = {name: f for name, f in each.items() if next(iter(f.values())).record.variant}
        if (name := figures.representative(ours or each)) is None:
            continue
        best = each[name]
        record = next(iter(best.values())).record
        row: list[Cell] = [primitive, record.status or "", _name(run, record)]
        row += [cells.timing(best[op], "us") if op in best else "" for op in operations]
        peers = {other: f for other, f in each.items() if other not in ours}
        baseline = figures.representative(peers) or next(iter(ours))
        grid.rows.append([*row, "" if baseline == name else _gain(best, each[baseline])])
        shown += best.values()
    grid.drop_empty_columns(first=3)
    grid.notes = ["The gain is over the fastest peer, or else over ref; --detail shows the rest."]
    grid.notes += [*cells.notes(shown, "us"), *provenances([run])]
    return grid


def _gain(ours: dict[str, Figure], theirs: dict[str, Figure]) -> Cell:
    """The geometric mean over the operations."""
    ratios = [stats.speedup(f.series, theirs[op].series) for op, f in ours.items() if op in theirs]
    known = [ratio.value for ratio in ratios if ratio]
    return times(stats.geometric_mean(known)) if known else ""


def timings(run: Run) -> Grid:
    heads = ["operation", "code", "median", "mean", "speed-up"]
    heads += ["95% interval", "count", "quartiles", "interrupted"]
    grid = Grid(f"Timings in {run.unit}", heads, labels=2, spare=["interrupted", "quartiles"])
    shown, previous = [], None
    for (primitive, operation), entries in races(run).items():
        baseline = _baseline(entries)
        if primitive != previous:
            grid.sections[len(grid.rows)] = with_status(entries[0][0])
        for index, (record, series) in enumerate(entries):
            shown.append(measured := Figure(run, record, series))
            summary = measured.summary
            low, high = (100 * (q / (summary.median or 1) - 1) for q in (summary.q1, summary.q3))
            marks = ("*" if series.by_mean else "") + ("" if series.timed else " (a count)")
            row: list[Cell] = [cells.spoken(operation) + marks if index == 0 else ""]
            row += [
                _name(run, record),
                *(cells.timing(measured, None, s) for s in ("median", "mean")),
            ]
            row += [*_speedup_cells(series, baseline, len(entries)), figure(summary.count)]
            row += [
                f"{low:+.0f}% {high:+.0f}%",
                figure(summary.disturbed) if summary.disturbed else "",
            ]
            grid.rows.append(row)
        previous = primitive
    grid.drop_empty_columns(first=2)
    grid.notes += [*provenances([run]), *cells.notes(shown)]
    if any(series.by_mean for _, series in run.measured()):
        grid.notes.append("* varies by design, and is compared by its mean.")
    if any(series.items > 1 for _, series in run.measured()):
        grid.notes.append("An operation that works on a batch is shown per item.")
    if any(series.operation == figures.WITH_TRAVERSAL for _, series in run.measured()):
        grid.notes.append(
            f"A stateful key's real cost of signing is {figures.WITH_TRAVERSAL}, with the tree "
            "traversal that sign leaves out."
        )
    return grid


def _speedup_cells(series: Series, baseline: Entry | None, contenders: int) -> list[Cell]:
    if baseline is None or contenders == 1 or not series.timed:
        return ["", ""]
    if series is baseline[1]:
        return ["baseline", ""]
    ratio = stats.speedup(series, baseline[1])
    if ratio is None:
        return ["unpaired", ""]
    interval = "{:.2f}-{:.2f}".format(*ratio.interval) if ratio.interval else FEW_ROUNDS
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
