"""The formats in which a grid can be written."""

import csv
import io
import re
from collections.abc import Callable

from sigcycles.reporting.grid import Cell, Grid, Number, plain, printable
from sigcycles.reporting.latex import as_latex, as_tabular
from sigcycles.reporting.terminal import as_text


def as_markdown(grid: Grid) -> str:
    def escaped(cell: Cell) -> str:
        return re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", plain(cell).strip())

    rule = [":--" if index < grid.labels else "--:" for index in range(len(grid.heads))]
    rows = [[escaped(cell) for cell in row] for row in grid.with_heads()]
    lines = [f"| {' | '.join(row)} |" for row in [rows[0], rule, *rows[1:]]]
    notes = [f"- {escaped(note)}" for note in grid.notes]
    return "\n".join([f"**{escaped(grid.title)}**", "", *lines, "", *notes]).rstrip() + "\n"


def as_csv(grid: Grid) -> str:
    """Figures stay numbers, so those that rest on too little are named in a last column."""

    def inert(cell: Cell) -> str | float:
        if isinstance(cell, Number) and cell.suffix:
            return f"{cell.value!r} {cell.suffix}"
        if isinstance(cell, Number):
            return int(cell.value) if cell.value == int(cell.value) else cell.value
        text = printable(cell)
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text

    named = grid.csv_heads or [printable(head).strip() for head in grid.heads]
    heads = {index: head for index, head in enumerate(named) if head is not None}
    rows: list[list[Cell]] = [[*heads.values()], *([row[i] for i in heads] for row in grid.rows)]
    thin = [
        "; ".join(printable(h) for i, h in heads.items() if getattr(row[i], "thin", False))
        for row in grid.rows
    ]
    if any(thin):
        rows = [[*row, more] for row, more in zip(rows, ["too few samples", *thin], strict=True)]
    written = io.StringIO()
    csv.writer(written, lineterminator="\n").writerows([[*map(inert, row)] for row in rows])
    return written.getvalue()


FORMATS: dict[str, Callable[[Grid], str]] = {
    "text": as_text,
    "md": as_markdown,
    "csv": as_csv,
    "tex": as_latex,
    "tabular": as_tabular,
}
