"""How each directory and compiler line fared in an imported SUPERCOP run."""

from sigcycles.reporting.grid import Cell, Grid, figure
from sigcycles.runs import stats, units
from sigcycles.runs.results import Record, Run

_MOST_ROWS = 200


def compiler_labels(run: Run) -> list[str]:
    """For each record: the compiler, with the flags in which the run's lines differ."""
    flags = [set(record.flags) for record in run.records]
    common = set.intersection(*flags) if flags else set()
    return [
        " ".join(dict.fromkeys([*r.compiler.split(), *(f for f in r.flags if f not in common)]))
        for r in run.records
    ]


def outcomes(run: Run) -> Grid:
    heads = ["primitive", "implementation", "compiler", "class", "outcome", "TIMECOP"]
    operations, length = ["keypair", "sign", "open", "hash"], run.method.message_bytes[0]
    title = f"Directories, with StQ2 in {units.name(run.unit)} at {length} bytes"
    grid = Grid(title, [*heads, "namespace", "selection", *operations], len(heads), keys=3)
    failures = []
    for record, compiler in zip(run.records[:_MOST_ROWS], compiler_labels(run), strict=False):
        trial = record.supercop
        assert trial
        row: list[Cell] = [record.primitive, record.implementation, compiler, trial.security_class]
        row += [trial.outcome, trial.timecop or ""]
        row += [
            figure(count) if count else "" for count in (trial.namespace_records, trial.selection)
        ]
        grid.rows.append(row + [_centre(record, name, length) for name in operations])
        if record.verdict == "fails":
            cause = record.reason or "SUPERCOP recorded no cause"
            failures.append(f"{record.primitive} {record.implementation} ({compiler}): {cause}")
    grid.drop_empty_columns(first=1)
    grid.notes = ["selection is the time by which SUPERCOP chose the one to measure.", *failures]
    if len(run.records) > _MOST_ROWS:
        grid.notes.append(f"The result file has {len(run.records) - _MOST_ROWS:,} more.")
    return grid


def _centre(record: Record, operation: str, length: int) -> Cell:
    for series in record.series:
        if series.key in ((operation, None), (operation, length)):
            return figure(stats.stabilised_quartiles(series.samples)[1], 0)
    return ""
