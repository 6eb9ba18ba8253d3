"""A table filled in with our figures, beside the paper's where it has any."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from sigcycles.errors import Error
from sigcycles.reporting import addition_chains, cells, provenance
from sigcycles.reporting.grid import Cell, Grid, figure
from sigcycles.reporting.table_cells import Answer, answer, evaluate
from sigcycles.reporting.table_language import Query, Row, Table, denominator, is_a_file, load
from sigcycles.runs import results, units
from sigcycles.runs.results import Run
from sigcycles.sources import catalog


@dataclass(frozen=True)
class _Ours:
    """One cell of ours."""

    query: Query
    found: Answer | None

    @property
    def cell(self) -> Cell:
        query, found = self.query, self.found
        if query.computed == "chain":
            return ", ".join(map(str, addition_chains.shortest(query.of)))
        if found is None:
            return cells.NOT_MEASURED if query.primitives and query.operation else ""
        imported = any(each.run.origin == "imported" for each in found.behind)
        suffix = units.name(found.unit) * found.unconverted + cells.IMPORTED * imported
        digits = 0 if found.unconverted else query.digits
        return cells.marked(figure(found.value, digits), found.behind, suffix)

    @property
    def implementations(self) -> tuple[str, ...]:
        behind = self.found.behind if self.found else []
        records = [each.record for each in behind if each.series.timed]
        return tuple(dict.fromkeys(r.variant or r.implementation for r in records))


def _of_one_machine(runs: Sequence[Run], origin: str) -> list[Run]:
    chosen = [run for run in runs if run.origin == origin]
    if len(results.by_machine([run for run in chosen if run.unit])) > 1:
        raise Error(
            f"the {origin} results come from different machines or counters; name those of one"
        )
    return chosen


def fill(
    identifier: str, runs: Sequence[Run], *, measured_only: bool = False, unit: str | None = None
) -> Grid:
    """`unit` is for the times to which the table gives none."""
    paper, table = load(identifier)
    measured, imported = _of_one_machine(runs, "measured"), _of_one_machine(runs, "imported")

    def ours(query: Query) -> _Ours:
        query = msgspec.structs.replace(query, unit=query.unit or unit)
        is_ours = query.operation or query.parameter or query.computed
        return _Ours(query, answer(query, measured) or answer(query, imported) if is_ours else None)

    rows = [(row, [ours(table.cell_query(row, c)) for c in table.columns]) for row in table.rows]
    if measured_only:
        rows = [(row, own) for row, own in rows if any(each.found for each in own)]
    grid = _grid(table, rows)
    grid.name = Path(identifier).stem if is_a_file(identifier) else identifier
    grid.title = table.title if is_a_file(identifier) else f"{identifier}: {table.title}"

    every = [each for _, own in rows for each in own]
    behind = [figure for each in every if each.found for figure in each.found.behind]
    used = list({id(figure.run): figure.run for figure in behind}.values())
    source = ". ".join(filter(None, [paper.citation, table.machine or paper.machine]))
    grid.notes = [f"Paper: {source}."] if source else []
    for origin, start in (("measured", "Ours:"), ("imported", cells.IMPORTED)):
        phrases = provenance.origins([run for run in used if run.origin == origin])
        grid.notes += [f"{start} {phrase}." for phrase in phrases]
    wanted = (each.query.unit for each in every if each.found and each.found.unconverted)
    grid.notes += cells.notes(behind, next(wanted, None)) + _why_not_measured(rows, runs)
    grid.notes += _statuses([name for each in every for name in each.query.primitives])
    grid.notes += [caveat.note for caveat in table.caveats if evaluate(caveat.query, measured)]
    grid.notes += table.notes + paper.notes
    if left_out := len(table.rows) - len(grid.rows):
        grid.notes.append(f"{left_out} rows were not measured and are left out.")
    return grid


Rows = Sequence[tuple[Row, Sequence[_Ours]]]


def _grid(table: Table, rows: Rows) -> Grid:
    """Our heading names the implementation. Where that differs from row to row and the rows do
    not choose it, a column of labels does."""
    columns = [[own[index] for _, own in rows] for index in range(len(table.columns))]
    by_row = any(
        len({each.implementations for each in column} - {()}) > 1
        and any(each.implementations and not each.query.variant for each in column)
        for column in columns
    )
    heads = [*table.labels, *["our code"] * by_row]
    grid = Grid("", heads, len(heads), keys=len(table.labels))
    grid.csv_heads = [*table.labels, *[None] * by_row]
    has_paper = any(row.paper for row in table.rows)
    for column, own_column in zip(table.columns, columns, strict=True):
        grid.heads += [f"{column.head}\npaper", f"{column.head}\n{_heading(own_column, has_paper)}"]
        grid.csv_heads += [f"{column.head} paper", f"{column.head} ours"]
    for row, own in rows:
        names = dict.fromkeys(name for each in own for name in each.implementations)
        grid.rows.append([*row.label, *[", ".join(names)] * by_row])
        for printed, each in zip(row.paper or [""] * len(own), own, strict=True):
            quoted = printed if isinstance(printed, str) else figure(printed, each.query.digits)
            grid.rows[-1] += [quoted, each.cell]
    grid.drop_empty_columns(grid.labels)
    return grid


def _heading(column: Sequence[_Ours], has_paper: bool) -> str:
    names = {each.implementations for each in column} - {()}
    times = {each.found.unit for each in column if each.found and not each.found.unconverted} - {""}
    name = "/".join(names.pop()) if len(names) == 1 else ""
    words = ["ours:" if name else "ours"] if has_paper else []
    words += [name, f"({units.name(times.pop())})" if len(times) == 1 else ""]
    return " ".join(filter(None, words))


def _why_not_measured(rows: Rows, runs: Sequence[Run]) -> list[str]:
    timed = {record.variant for run in runs for record, _ in run.measured()}
    reasons = set()
    for row, own in rows:
        for query in (each.query for each in own if each.cell == cells.NOT_MEASURED):
            absent = {q.variant for q in (query, *denominator(query))} - timed - {None}
            if not set(query.primitives) <= catalog.measurable().keys():
                reasons.add("others' schemes need bench --impl or SUPERCOP's data")
            elif query.peer:
                reasons.add(f"{query.peer} was not in the race")
            elif absent and timed:
                reasons |= {f"these results have no {variant}" for variant in absent}
            else:
                reasons.add(f"table --measure{' --slow' * row.slow} fills what this CPU can run")
    return [f"Not measured: {'; '.join(sorted(reasons))}."] if reasons else []


def _statuses(primitives: Sequence[str]) -> list[str]:
    sets = [catalog.all_sets()[name] for name in primitives if name in catalog.all_sets()]
    return catalog.status_notes(sets)


def _cells(
    identifier: str, slow_too: bool = True, lengthy_too: bool = True
) -> list[tuple[Query, float | str]]:
    """The query and the printed figure of each cell that can have one of ours."""
    _, table = load(identifier)
    cells = [
        (table.cell_query(row, column), printed)
        for row in table.rows
        if slow_too or not row.slow
        for column, printed in zip(
            table.columns, row.paper or [""] * len(table.columns), strict=True
        )
        if lengthy_too or not column.lengthy
    ]
    return [(query, printed) for query, printed in cells if query.operation and query.primitives]


def unfilled(
    identifier: str, runs: Sequence[Run], *, slow_too: bool = True, lengthy_too: bool = True
) -> list[Query]:
    """The queries of the cells that need a measurement which `runs` lack."""
    queries = [query for query, _ in _cells(identifier, slow_too, lengthy_too)]
    queries += [caveat.query for caveat in load(identifier)[1].caveats]
    return [query for query in queries if query.is_measured and answer(query, runs) is None]


def lacking(identifier: str, runs: Sequence[Run], *, slow_too: bool = True) -> list[Query]:
    """The same, and their denominators."""
    queries = unfilled(identifier, runs, slow_too=slow_too)
    return queries + [term for query in queries for term in denominator(query)]


def has_figures(identifier: str, runs: Sequence[Run]) -> bool:
    """Whether `runs` fill a cell of the table, or it needs no measurement."""
    needed = len(unfilled(identifier, []))
    return needed == 0 or len(unfilled(identifier, runs)) < needed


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
        if query.is_measured and query.unit is None and query.over is None and not query.anyone
        if not isinstance(printed, str) and printed > 0 and (ours := evaluate(query, runs))
    ]
