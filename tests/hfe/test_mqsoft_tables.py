"""The printed figures of the MQsoft tables stand in the paper, row by row and in order."""

import re

import pytest

from sigcycles.reporting import table_language
from support import outside


def printed(number):
    """The rows of one of the paper's tables, each as the numbers in its cells."""
    text = outside("../papers/mqsoft.txt").read_text().partition(f"\nTable {number}:")[2]
    rows = [line.split("|")[2:] for line in text.split("\n\n")[1].splitlines()[2:]]
    figures = [" ".join(cell for cell in row if "(" not in cell) for row in rows]
    return [[float(x) for x in re.findall(r"\d+\.?\d*", row)] for row in figures]


def ours(number):
    rows = table_language.load(f"mqsoft-{number}")[1].rows
    return [[float(str(x).strip("+%")) for x in row.paper] for row in rows]


@pytest.mark.outside
@pytest.mark.parametrize("number", [18, 19, 20])
def test_rows(number):
    rows = ours(number)
    assert len(rows) >= 8
    assert rows == [row[-len(rows[0]) :] for row in printed(number)][: len(rows)]


@pytest.mark.outside
def test_table_1_with_the_times_of_table_30():
    rows = ours(1)
    assert [row[::2] for row in rows] == [row[1:] for row in printed(1)][: len(rows)]
    assert all(row[1::2] in printed(30) for row in rows[:6])


@pytest.mark.outside
def test_table_21_with_its_keys_as_rows():
    assert ours(21) == [row[key::3] for row in printed(21) for key in range(3)]
