"""The papers' tables: data files in tables/, filled in with our figures beside the printed ones.

docs/contributing.md describes the format.
"""

import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec

from sigcycles import catalog, stats, summary
from sigcycles.errors import Error, unknown
from sigcycles.files import PACKAGE, read_toml
from sigcycles.layers import merge
from sigcycles.render import Cell, Grid, figure
from sigcycles.results import Run

NOT_MEASURED = "not measured"
_SIZES = {"public_key": "public_key_bytes", "secret_key": "secret_key_bytes"}
_SIZES |= {"signature": "output_bytes"}

Fields = dict[str, Any]


class Query(msgspec.Struct, forbid_unknown_fields=True):
    """What stands in one cell: the table's, the row's and the column's fields, merged."""

    primitive: str | list[str] = []  # several give the arithmetic mean over them
    operation: str | None = None  # None: the cell has only the paper's figure
    variant: str | None = None  # None: the fastest of ours
    message_bytes: int | None = None  # None: the first length of the run
    statistic: Literal["median", "mean", "q1", "q3"] | None = None  # None: as `bench` compares
    items: float = 1  # the cell covers this many keys, hashes, ...
    scale: float = 1  # the figure is divided by this
    digits: int | None = None
    over: Fields | None = None  # the cell is a ratio, and these fields make its denominator

    @property
    def primitives(self) -> list[str]:
        return [self.primitive] if isinstance(self.primitive, str) else self.primitive


class Column(msgspec.Struct, forbid_unknown_fields=True):
    head: str
    query: Fields = {}


class Row(msgspec.Struct, forbid_unknown_fields=True):
    label: list[str]
    paper: list[float | int | str]
    query: Fields = {}
    cells: dict[str, Fields] = {}  # further fields for single cells, by column head


class Paper(msgspec.Struct, forbid_unknown_fields=True):
    citation: str
    machine: str
    notes: list[str] = []


class Table(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    labels: list[str]
    columns: list[Column]
    rows: list[Row]
    query: Fields = {}
    machine: str | None = None  # where it differs from the paper's
    notes: list[str] = []

    def cell_query(self, row: Row, column: Column) -> Query:
        fields = merge(self.query, row.query, column.query, row.cells.get(column.head, {}))
        return msgspec.convert(fields, Query)


def table_files() -> dict[str, Path]:
    """tables/PAPER/NUMBER.toml is the table PAPER-NUMBER."""

    def natural(path: Path) -> tuple[str, list[str]]:
        return path.parent.name, [part.zfill(8) for part in path.stem.split(".")]

    paths = sorted((PACKAGE / "tables").glob("*/*.toml"), key=natural)
    return {f"{path.parent.name}-{path.stem}": path for path in paths if path.stem != "paper"}


def load(identifier: str) -> tuple[Paper, Table]:
    path = table_files().get(identifier.lower())
    if path is None:
        raise unknown("table", identifier, table_files())
    table = read_toml(path, Table)
    for row in table.rows:
        if len(row.paper) != len(table.columns) or len(row.label) != len(table.labels):
            raise Error(f"{path}: the row {' '.join(row.label)} does not fit the columns")
    return read_toml(path.with_name("paper.toml"), Paper), table


def _denominator(query: Query) -> Query:
    return msgspec.convert(
        msgspec.structs.asdict(query) | {"over": None} | (query.over or {}), Query
    )


def _lookup(query: Query, primitive: str, run: Run) -> float | None:
    length = run.method.message_bytes[0] if query.message_bytes is None else query.message_bytes
    best = summary.fastest(
        [
            (record, series)
            for record, series in run.measured()
            if record.primitive == primitive
            and record.variant is not None
            and query.variant in (None, record.variant)
            and series.operation == query.operation
            and series.message_bytes in (None, length)
        ]
    )
    if best is None:
        return None
    if query.statistic is None:
        return stats.typical(best[1]) * query.items
    return float(getattr(stats.summarise(best[1]), query.statistic)) * query.items


def _one(query: Query, primitive: str, runs: Sequence[Run]) -> float | None:
    """From the last run that has it. Both sides of a ratio come from one run."""
    if query.operation in _SIZES:
        size = getattr(catalog.all_sets()[primitive], _SIZES[query.operation])
        return float(size)
    for run in reversed(runs):
        value = _lookup(query, primitive, run)
        if value is not None and query.over is None:
            return value
        if value is not None and query.over is not None:
            below = _denominator(query)
            if divisor := _lookup(below, query.over.get("primitive", primitive), run):
                return value / divisor
    return None


def evaluate(query: Query, runs: Sequence[Run]) -> float | None:
    values = [_one(query, primitive, runs) for primitive in query.primitives]
    known = [value for value in values if value is not None]
    return statistics.mean(known) / query.scale if known and known == values else None


def fill(identifier: str, runs: Sequence[Run], *, measured_only: bool = False) -> Grid:
    paper, table = load(identifier)
    if len({(run.machine, run.unit) for run in runs}) > 1:
        raise Error("these results come from different machines or counters; name those of one")
    heads = [f"{column.head}\n{side}" for column in table.columns for side in ("paper", "ours")]
    grid = Grid(f"{identifier}: {table.title}", table.labels + heads, len(table.labels))
    shown: list[str] = []
    for row in table.rows:
        cells: list[Cell] = []
        found = False
        for column, printed in zip(table.columns, row.paper, strict=True):
            query = table.cell_query(row, column)
            cells.append(printed if isinstance(printed, str) else figure(printed, query.digits))
            if query.operation is None or not query.primitives:
                cells.append("")
            elif (value := evaluate(query, runs)) is None:
                cells.append(NOT_MEASURED)
            else:
                cells.append(figure(value, query.digits))
                found = True
            shown += query.primitives
        if found or not measured_only:
            grid.rows.append([*row.label, *cells])

    grid.notes = [f"Paper: {paper.citation}. {table.machine or paper.machine}."]
    grid.notes += [f"Ours: {summary.provenance(run)}." for run in runs]
    grid.notes += _statuses(shown) + table.notes + paper.notes
    if left_out := len(table.rows) - len(grid.rows):
        grid.notes.append(f"{left_out} rows were not measured and are left out.")
    return grid


def _statuses(primitives: Sequence[str]) -> list[str]:
    sets = [catalog.all_sets()[name] for name in primitives if name in catalog.all_sets()]
    notes = (f"Security status of {s.family}: {s.status} ({s.status_source})." for s in sets)
    return list(dict.fromkeys(notes))


def lacking(identifier: str, runs: Sequence[Run]) -> list[Query]:
    """The queries, denominators included, of the cells that `runs` cannot fill."""
    _, table = load(identifier)
    queries = [table.cell_query(row, column) for row in table.rows for column in table.columns]
    unfilled = [q for q in queries if q.operation and q.primitives and evaluate(q, runs) is None]
    return unfilled + [_denominator(query) for query in unfilled if query.over is not None]
