"""A table as text and figures, before it is given a format."""

import re
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Number:
    """A figure: CSV gets the value unrounded, and the other formats get the text."""

    value: float
    text: str
    count: int | None = field(default=None, compare=False)  # of the samples behind it
    spread: float | None = field(default=None, compare=False)  # as a fraction
    thin: bool = field(default=False, compare=False)
    suffix: str = field(default="", compare=False)  # what even CSV must say after the value


Cell = str | Number


@dataclass
class Grid:
    title: str
    heads: list[str]  # a line break in a head separates its group from its name
    labels: int  # how many leading columns are names and not figures
    rows: list[list[Cell]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    name: str = ""  # for LaTeX's label
    # How many leading columns each part of a cut table repeats; by default all labels.
    keys: int | None = None
    spare: list[str] = field(default_factory=list)  # heads that a narrow terminal can do without
    sections: dict[int, str] = field(default_factory=dict)  # lines above rows, for the terminal
    csv_heads: list[str | None] | None = None  # where they differ; None leaves a column out

    def with_heads(self) -> list[list[Cell]]:
        return [list(self.heads), *self.rows]

    def drop_column(self, index: int) -> None:
        del self.heads[index]
        for row in self.rows:
            del row[index]
        if self.csv_heads:
            del self.csv_heads[index]
        self.labels -= index < self.labels
        if self.keys is not None:
            self.keys -= index < self.keys

    def drop_empty_columns(self, first: int) -> None:
        for index in reversed(range(first, len(self.heads))):
            if self.rows and all(row[index] == "" for row in self.rows):
                self.drop_column(index)

    def show_spreads(self) -> None:
        """Follow each column of measured figures with their counts and spreads."""
        for index in reversed(range(self.labels, len(self.heads))):
            if any(isinstance(row[index], Number) and _count(row[index]) for row in self.rows):
                group, _, name = self.heads[index].partition("\n")
                self.heads[index] = f"{group}\n{name}"
                self.heads[index + 1 : index + 1] = [f"{group}\ncount", f"{group}\nspread"]
                if self.csv_heads:
                    head = self.csv_heads[index]
                    self.csv_heads[index + 1 : index + 1] = [f"{head} count", f"{head} spread"]
                for row in self.rows:
                    row[index + 1 : index + 1] = [_count(row[index]), _spread(row[index])]
        self.notes.append(
            "The spread of a median is half the distance of the quartiles, and that of a mean its "
            "standard error."
        )


def _count(cell: Cell) -> Cell:
    return figure(cell.count) if isinstance(cell, Number) and cell.count else ""


def _spread(cell: Cell) -> Cell:
    return percentage(cell.spread) if isinstance(cell, Number) and cell.spread is not None else ""


def percentage(fraction: float) -> Number:
    return Number(fraction, f"±{100 * fraction:.1f}%")


def times(ratio: float) -> Number:
    return Number(ratio, f"{ratio:.2f}×" if ratio < 10 else f"{ratio:,.1f}×")


def figure(value: float, digits: int | None = None) -> Number:
    """With that many decimals; by default, whole numbers from 1,000 and four digits below."""
    if digits is None:
        whole = value >= 1000 or value == int(value)
        digits = 0 if whole else 1 if value >= 100 else 2 if value >= 10 else 3
    return Number(value, f"{value:z,.{digits}f}")


def printable(text: str) -> str:
    """Text from a user's file, with nothing that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def plain(cell: Cell) -> str:
    return cell.text if isinstance(cell, Number) else printable(cell)
