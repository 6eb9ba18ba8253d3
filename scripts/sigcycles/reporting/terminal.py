"""A grid as plain text that fits the window: 80 columns, or more where there are more."""

import copy
import itertools
import shutil
import textwrap
from collections.abc import Sequence

from sigcycles.reporting import layout
from sigcycles.reporting.grid import Grid, printable


def as_text(grid: Grid) -> str:
    width = max(shutil.get_terminal_size().columns, 80)
    grid = _without_spare_columns(grid, width)
    gap = min((2, 1), key=lambda gap: len(layout.parts(grid, width, gap)))
    lines = textwrap.wrap(printable(grid.title), width)
    for part in layout.parts(grid, width, gap):
        lines += ["", *_lines(part, gap, grid.sections)]
    lines.append("")
    for note in grid.notes:
        lines += textwrap.wrap(
            printable(note), min(width, 100), subsequent_indent="  ", break_on_hyphens=False
        )
    return "\n".join(line.rstrip() for line in lines).rstrip() + "\n"


def _without_spare_columns(grid: Grid, width: int) -> Grid:
    """Leave out as few as cut the table into the fewest parts."""
    spare, choices = [head for head in grid.spare if head in grid.heads], [grid]
    for count, head in enumerate(spare, 1):
        choices.append(narrower := copy.deepcopy(choices[-1]))
        narrower.drop_column(narrower.heads.index(head))
        narrower.notes = [*grid.notes, f"A wider window also shows: {', '.join(spare[:count])}."]
    return min(choices, key=lambda choice: len(layout.parts(choice, width, 1)))


def _lines(part: layout.Part, gap: int, sections: dict[int, str]) -> list[str]:
    def line(texts: Sequence[str]) -> str:
        return (" " * gap).join(
            text.ljust(int(column.width)) if column.is_label else text.rjust(int(column.width))
            for column, text in zip(columns, texts, strict=True)
        )

    columns = [column for group in part for column in group.columns]
    widths = [int(layout.width_of([group], gap)) for group in part]
    lines = [
        (" " * gap).join(text.center(width) for text, width in zip(texts, widths, strict=True))
        for texts in _bottom_aligned([group.head for group in part])
    ]
    lines += [line(texts) for texts in _bottom_aligned([column.head for column in columns])]
    lines.append((" " * gap).join("-" * width for width in widths))
    for number, cells in enumerate(zip(*(column.cells for column in columns), strict=True)):
        lines += [printable(sections[number])] if number in sections else []
        lines += [line(texts) for texts in itertools.zip_longest(*cells, fillvalue="")]
    return lines


def _bottom_aligned(stacks: Sequence[list[str]]) -> list[tuple[str, ...]]:
    return list(itertools.zip_longest(*(stack[::-1] for stack in stacks), fillvalue=""))[::-1]
