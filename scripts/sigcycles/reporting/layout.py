"""Fit a grid to a width, for the terminal and for LaTeX alike.

Headings wrap, and so do long labels. What is still too wide is cut into parts, each of which
repeats the columns that name the rows.
"""

import itertools
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sigcycles.reporting.grid import Cell, Grid, Number, plain, printable

Measure = Callable[[str], float]


@dataclass
class Column:
    group: str
    head: list[str]  # in lines
    cells: list[list[str]]  # likewise
    is_label: bool
    width: float


@dataclass
class Group:
    """Neighbouring columns under one heading."""

    head: list[str]
    columns: list[Column]


Part = list[Group]


def width_of(groups: Sequence[Group], gap: float) -> float:
    return sum(column.width + gap for group in groups for column in group.columns) - gap


def parts(grid: Grid, width: float, gap: float, measure: Measure = len) -> list[Part]:
    """As few as can be had by wrapping labels that are longer than any of our names. Shorter
    ones wrap only if nothing else fits."""

    def fits(cut: Sequence[Part]) -> bool:
        return all(width_of(part, gap) <= width for part in cut)

    repeated = grid.labels if grid.keys is None else grid.keys
    fitting: list[list[Part]] = []
    for longest_label in (1000, 40, 28, 20, 14):
        if fitting and (len(fitting[-1]) == 1 or longest_label < 28):
            break
        groups = _groups(grid, gap, measure, longest_label)
        keys, others = groups[:repeated], groups[repeated:]
        fitting += filter(fits, [_cut(keys, others, width, gap)])
    if fitting:
        return min(fitting, key=len)
    return _cut(
        keys, [each for group in others for each in _singly(group, gap, measure)], width, gap
    )


def _cut(keys: Sequence[Group], others: Sequence[Group], width: float, gap: float) -> list[Part]:
    found: list[Part] = [[]]
    for group in others:
        if found[-1] and width_of([*keys, *found[-1], group], gap) > width:
            found.append([])
        found[-1].append(group)
    return [[*keys, *part] for part in found]


def _groups(grid: Grid, gap: float, measure: Measure, longest_label: int) -> list[Group]:
    columns = []
    for index, head in enumerate(grid.heads):
        group, _, name = head.rpartition("\n")
        is_label = index < grid.labels
        cells = [_cell_lines(row[index], longest_label) for row in grid.rows]
        width = max((measure(line) for lines in cells for line in lines), default=0)
        lines = _wrapped(printable(name), width, measure)
        width = max([width, *map(measure, lines)])
        columns.append(Column(printable(group), lines, cells, is_label, width))
    runs = itertools.groupby(columns, lambda column: column.group or id(column))
    return [_group([*members], gap, measure) for _, members in runs]


def _cell_lines(cell: Cell, longest: int) -> list[str]:
    whole = isinstance(cell, Number) or len(plain(cell)) <= longest
    return [plain(cell)] if whole else textwrap.wrap(plain(cell), longest) or [""]


def _group(columns: list[Column], gap: float, measure: Measure) -> Group:
    below = sum(column.width + gap for column in columns) - gap
    head = _wrapped(columns[0].group, below, measure)
    columns[-1].width += max([0, *(measure(line) - below for line in head)])
    return Group(head, columns)


def _singly(group: Group, gap: float, measure: Measure) -> list[Group]:
    return [_group([column], gap, measure) for column in group.columns]


def _wrapped(text: str, width: float, measure: Measure) -> list[str]:
    """At spaces, into lines of about that width. A word is never broken."""
    width = max([width, *map(measure, text.split())])
    lines: list[str] = []
    for word in text.split():
        if lines and measure(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
