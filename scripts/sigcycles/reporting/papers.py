"""The papers' tables: data files in tables/, filled in with our figures beside the printed ones.

docs/contributing.md describes the format.
"""

import functools
import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec

from sigcycles.errors import Error, unknown
from sigcycles.files import PACKAGE, read_toml
from sigcycles.reporting import run_summary
from sigcycles.reporting.render import Cell, Grid, Number, figure
from sigcycles.runs import results, stats
from sigcycles.runs.results import Run
from sigcycles.sources import catalog
from sigcycles.sources.layers import merge

NOT_MEASURED = "not measured"
IMPORTED = "†"
_SIZES = {"public_key": "public_key_bytes", "secret_key": "secret_key_bytes"}
_SIZES |= {"signature": "output_bytes"}

Fields = dict[str, Any]


class Query(msgspec.Struct, forbid_unknown_fields=True):
    """What stands in one cell: the table's, the row's and the column's fields, merged."""

    primitive: str | list[str] = []  # several give the arithmetic mean over them
    operation: str | None = None  # None: the cell has only the paper's figure
    parameter: str | None = None  # in place of an operation: one of the set's params
    variant: str | None = None  # None: the fastest of ours
    anyone: bool = False  # implementations other than ours count too
    peer: str | None = None  # in place of ours: the implementation of this name
    message_bytes: int | None = None  # None: the first length of the run
    # None: as `bench` compares
    statistic: Literal["median", "mean", "q1", "q3", "deviation"] | None = None
    items: float = 1  # the cell covers this many keys, hashes, ...
    scale: float = 1  # the figure is divided by this
    digits: int | None = None
    # The cell is a ratio, and these fields make its denominator; a list makes a sum.
    over: Fields | list[Fields] | None = None
    saving: bool = False  # the ratio is shown as the percentage by which it falls short of 1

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
    fill: dict[str, int | str] = {}  # values for {names} in a primitive or an operation
    slow: bool = False  # `table --measure` leaves it out unless asked


class Caveat(msgspec.Struct, forbid_unknown_fields=True):
    """A note that holds only where a count is not zero."""

    query: Query
    note: str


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
    caveats: list[Caveat] = []

    def cell_query(self, row: Row, column: Column) -> Query:
        fields = merge(self.query, row.query, column.query, row.cells.get(column.head, {}))
        for key in ("primitive", "operation"):
            if isinstance(fields.get(key), str):
                fields[key] = fields[key].format_map(row.fill)
        return msgspec.convert(fields, Query)


def table_files() -> dict[str, Path]:
    """tables/PAPER/NUMBER.toml is the table PAPER-NUMBER."""

    def natural(path: Path) -> tuple[str, list[str]]:
        return path.parent.name, [part.zfill(8) for part in path.stem.split(".")]

    paths = sorted((PACKAGE / "reporting" / "tables").glob("*/*.toml"), key=natural)
    return {f"{path.parent.name}-{path.stem}": path for path in paths if path.stem != "paper"}


@functools.cache
def load(identifier: str) -> tuple[Paper, Table]:
    path = table_files().get(identifier.lower())
    if path is None:
        raise unknown("table", identifier, table_files())
    table = read_toml(path, Table)
    for row in table.rows:
        if len(row.paper) != len(table.columns) or len(row.label) != len(table.labels):
            raise Error(f"{path}: the row {' '.join(row.label)} does not fit the columns")
    return read_toml(path.with_name("paper.toml"), Paper), table


def _denominator(query: Query) -> list[Query]:
    """The terms of its sum."""
    terms = [query.over] if isinstance(query.over, dict) else query.over or []
    fields = msgspec.structs.asdict(query) | {"over": None}
    return [msgspec.convert(fields | term, Query) for term in terms]


def _lookup(query: Query, primitive: str, run: Run) -> float | None:
    length = run.method.message_bytes[0] if query.message_bytes is None else query.message_bytes
    best = run_summary.fastest(
        [
            (record, series)
            for record, series in run.measured()
            if record.primitive == primitive
            and (query.anyone or query.peer or record.variant is not None)
            and query.peer in (None, record.implementation)
            and (query.peer or query.variant in (None, record.variant))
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
    """From the last run that has it. Both sides of a ratio come from one run.

    Opening is taken where the most keys rotated, as a few keys stay in the cache.
    """
    if query.parameter is not None:
        return float(str(catalog.all_sets()[primitive].params[query.parameter]))
    if query.operation in _SIZES:
        return float(getattr(catalog.all_sets()[primitive], _SIZES[query.operation]))
    if query.operation == "open":
        runs = sorted(runs, key=lambda run: run_summary.keys_opened(run.records, primitive))
    for run in reversed(runs):
        value = _lookup(query, primitive, run)
        if value is not None and query.over is None:
            return value
        if value is not None and query.over is not None:
            terms = _denominator(msgspec.structs.replace(query, primitive=primitive))
            below = [_lookup(term, term.primitives[0], run) for term in terms]
            if all(below):
                ratio = value / sum(filter(None, below))
                return 100 * (1 - ratio) if query.saving else ratio
    return None


def evaluate(query: Query, runs: Sequence[Run]) -> float | None:
    values = [_one(query, primitive, runs) for primitive in query.primitives]
    known = [value for value in values if value is not None]
    return statistics.mean(known) / query.scale if known and known == values else None


def _our_cell(query: Query, measured: Sequence[Run], imported: Sequence[Run]) -> Cell:
    if not query.primitives or not (query.operation or query.parameter):
        return ""
    if (value := evaluate(query, measured)) is not None:
        return figure(value, query.digits)
    if (value := evaluate(query, imported)) is not None:
        return Number(value, figure(value, query.digits).text + IMPORTED)
    return NOT_MEASURED


def _of_one_machine(runs: Sequence[Run], origin: str) -> list[Run]:
    chosen = [run for run in runs if run.origin == origin]
    if len(results.by_machine(chosen)) > 1:
        raise Error(
            f"the {origin} results come from different machines or counters; name those of one"
        )
    return chosen


def fill(identifier: str, runs: Sequence[Run], *, measured_only: bool = False) -> Grid:
    paper, table = load(identifier)
    measured, imported = _of_one_machine(runs, "measured"), _of_one_machine(runs, "imported")
    heads = [f"{column.head}\n{side}" for column in table.columns for side in ("paper", "ours")]
    grid = Grid(f"{identifier}: {table.title}", table.labels + heads, len(table.labels))
    shown: list[str] = []
    for row in table.rows:
        queries = [table.cell_query(row, column) for column in table.columns]
        ours = [_our_cell(query, measured, imported) for query in queries]
        if measured_only and not any(isinstance(cell, Number) for cell in ours):
            continue
        grid.rows.append(list(row.label))
        for query, printed, cell in zip(queries, row.paper, ours, strict=True):
            grid.rows[-1] += [
                printed if isinstance(printed, str) else figure(printed, query.digits),
                cell,
            ]
            shown += query.primitives

    grid.notes = [f"Paper: {paper.citation}. {table.machine or paper.machine}."]
    used = [run for run in measured if any(record.primitive in shown for record in run.records)]
    grid.notes += [f"Ours: {origin}." for origin in run_summary.origins(used)]
    if any(isinstance(c, Number) and c.text.endswith(IMPORTED) for row in grid.rows for c in row):
        grid.notes += [f"{IMPORTED} {origin}." for origin in run_summary.origins(imported)]
    caveats = [caveat.note for caveat in table.caveats if evaluate(caveat.query, measured)]
    grid.notes += _statuses(shown) + caveats + table.notes + paper.notes
    _drop_empty_columns(grid)
    if left_out := len(table.rows) - len(grid.rows):
        grid.notes.append(f"{left_out} rows were not measured and are left out.")
    return grid


def _drop_empty_columns(grid: Grid) -> None:
    """Where the paper's column is only quoted, there is no column of ours beside it."""
    for index in reversed(range(grid.labels, len(grid.heads))):
        if grid.rows and all(row[index] == "" for row in grid.rows):
            del grid.heads[index]
            for row in grid.rows:
                del row[index]


def _statuses(primitives: Sequence[str]) -> list[str]:
    sets = [catalog.all_sets()[name] for name in primitives if name in catalog.all_sets()]
    return catalog.status_notes(sets)


def _cells(identifier: str, slow_too: bool = True) -> list[tuple[Query, float | str]]:
    """The query and the printed figure of each cell that can have one of ours."""
    _, table = load(identifier)
    cells = [
        (table.cell_query(row, column), printed)
        for row in table.rows
        if slow_too or not row.slow
        for column, printed in zip(table.columns, row.paper, strict=True)
    ]
    return [(query, printed) for query, printed in cells if query.operation and query.primitives]


def lacking(identifier: str, runs: Sequence[Run], *, slow_too: bool = True) -> list[Query]:
    """The queries, denominators included, of the cells that `runs` cannot fill."""
    queries = [query for query, _ in _cells(identifier, slow_too)]
    queries += [caveat.query for caveat in load(identifier)[1].caveats]
    unfilled = [query for query in queries if evaluate(query, runs) is None]
    return unfilled + [term for query in unfilled for term in _denominator(query)]


def has_figures(identifier: str, runs: Sequence[Run]) -> bool:
    """Whether `runs` fill a cell of the table, or it needs no measurement."""
    unfilled = len(lacking(identifier, []))
    return unfilled == 0 or len(lacking(identifier, runs)) < unfilled


def of_fullest_machine(identifier: str, runs: Sequence[Run]) -> list[Run]:
    """The measured runs of the machine that fills the most cells, and the imported ones."""
    imported = [run for run in runs if run.origin == "imported"]
    groups = results.by_machine([run for run in runs if run.origin == "measured"])
    return min(groups, key=lambda group: len(lacking(identifier, group)), default=[]) + imported


def timings(identifier: str, runs: Sequence[Run]) -> list[tuple[Query, float, float]]:
    """The printed figure and ours, for each cell that holds a time on both sides."""
    return [
        (query, printed, ours)
        for query, printed in _cells(identifier)
        if query.operation not in _SIZES and query.over is None and not query.anyone
        if not isinstance(printed, str) and printed > 0 and (ours := evaluate(query, runs))
    ]
