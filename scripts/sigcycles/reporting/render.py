"""One grid of text, written as a terminal table, Markdown, CSV or LaTeX."""

import csv
import io
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text


@dataclass(frozen=True)
class Number:
    """A figure: CSV gets the value unrounded, and the other formats get the text."""

    value: float
    text: str


Cell = str | Number


@dataclass
class Grid:
    title: str
    heads: list[str]  # a line break in a head separates its group from its name
    labels: int  # how many leading columns are names and not figures
    rows: list[list[Cell]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def with_heads(self) -> list[list[Cell]]:
        return [list(self.heads), *self.rows]


def figure(value: float, digits: int | None = None) -> Number:
    """With that many decimals; by default, whole numbers from 1,000 and four digits below."""
    if digits is None:
        whole = value >= 1000 or value == int(value)
        digits = 0 if whole else 1 if value >= 100 else 2 if value >= 10 else 3
    return Number(value, f"{value:,.{digits}f}")


def printable(text: str) -> str:
    """Text from a user's file, with nothing that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def _plain(cell: Cell) -> str:
    return cell.text if isinstance(cell, Number) else printable(cell)


def as_text(grid: Grid) -> str:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, head in enumerate(grid.heads):
        lines = "\n".join(printable(line) for line in head.split("\n"))
        table.add_column(Text(lines), justify="left" if index < grid.labels else "right")
    for row in grid.rows:
        table.add_row(*(Text(_plain(cell)) for cell in row))
    drawn = io.StringIO()
    Console(file=drawn, width=10_000, color_system=None).print(table)
    notes = [textwrap.fill(printable(note), 100, subsequent_indent="  ") for note in grid.notes]
    body = [line.rstrip() for line in drawn.getvalue().splitlines()]
    return "\n".join([printable(grid.title), "", *body, "", *notes]).rstrip() + "\n"


def as_markdown(grid: Grid) -> str:
    def escaped(cell: Cell) -> str:
        return re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", _plain(cell))

    rule = [":--" if index < grid.labels else "--:" for index in range(len(grid.heads))]
    rows = [[escaped(cell) for cell in row] for row in grid.with_heads()]
    lines = [f"| {' | '.join(row)} |" for row in [rows[0], rule, *rows[1:]]]
    notes = [f"- {escaped(note)}" for note in grid.notes]
    return "\n".join([f"**{escaped(grid.title)}**", "", *lines, "", *notes]).rstrip() + "\n"


def as_csv(grid: Grid) -> str:
    def inert(cell: Cell) -> str | float:
        if isinstance(cell, Number) and cell.text.endswith("†"):
            return f"{cell.value!r} †"
        if isinstance(cell, Number):
            return int(cell.value) if cell.value == int(cell.value) else cell.value
        text = printable(cell)
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text

    written = io.StringIO()
    rows = [[inert(cell) for cell in row] for row in grid.with_heads()]
    csv.writer(written, lineterminator="\n").writerows(rows)
    return written.getvalue()


_TEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"},
    **{"†": r"\dag{}", "≤": r"$\le$", "≥": r"$\ge$", "Δ": r"$\Delta$", "λ": r"$\lambda$"},
    **{"×": r"$\times$", "–": "--", "−": "$-$", "′": "$'$", "δ": r"$\delta$", "σ": r"$\sigma$"},
}


def as_latex(grid: Grid) -> str:
    def escaped(cell: Cell) -> str:
        return "".join(_TEX.get(character, character) for character in _plain(cell))

    def stacked(head: str) -> str:
        return r"\shortstack{" + r"\\".join(escaped(line) for line in head.split("\n")) + "}"

    columns = "l" * grid.labels + "r" * (len(grid.heads) - grid.labels)
    lines = [
        r"% Needs \usepackage{booktabs}",
        r"\begin{table}",
        rf"\caption{{{escaped(grid.title)}}}",
        rf"\begin{{tabular}}{{{columns}}}",
        r"\toprule",
        " & ".join(stacked(head) for head in grid.heads) + r" \\",
        r"\midrule",
        *(" & ".join(escaped(cell) for cell in row) + r" \\" for row in grid.rows),
        r"\bottomrule",
        r"\end{tabular}",
        *(rf"\par{{\footnotesize {escaped(note)}\par}}" for note in grid.notes),
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


FORMATS: dict[str, Callable[[Grid], str]] = {
    "text": as_text,
    "md": as_markdown,
    "csv": as_csv,
    "tex": as_latex,
}
