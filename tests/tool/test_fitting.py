"""Tables fit the terminal and the page, and lose nothing for it."""

import functools

import pytest

from sigcycles.reporting import comparison_table, papers, peer_speedups, scheme_comparison
from sigcycles.reporting.comparison_table import View
from sigcycles.reporting.grid import Grid, Number
from sigcycles.reporting.latex import as_latex, as_tabular
from sigcycles.reporting.table_language import table_files
from sigcycles.reporting.terminal import as_text
from sigcycles.runs import results
from support import sigcycles
from typesetting import complaints

pytestmark = pytest.mark.xdist_group("fitting")


@functools.cache
def every_table():
    runs = [results.load(path) for path in results.published()]
    fields = scheme_comparison.fields(runs)
    grids = [papers.fill(name, papers.of_fullest_machine(name, runs)) for name in table_files()]
    grids += [comparison_table.grid(field) for field in fields]
    grids.append(comparison_table.side_by_side(fields, "name", View(unit="us")))
    grids[-1].show_spreads()
    return [*grids, peer_speedups.headline(runs), peer_speedups.of_each_set(fields[0].runs)]


def test_text_fits_80_columns_and_keeps_every_figure(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    for grid in every_table():
        text = as_text(grid)
        assert max(map(len, text.splitlines())) <= 80, grid.title
        kept = [index for index, head in enumerate(grid.heads) if head not in grid.spare]
        figures = {row[i].text for row in grid.rows for i in kept if isinstance(row[i], Number)}
        assert [each for each in figures if each not in text] == []


def test_a_wider_window_is_used():
    narrow, wide = (sigcycles("list", COLUMNS=width).stdout for width in ("80", "160"))
    assert max(map(len, narrow.splitlines())) <= 80
    assert ("runs here" in wide, "A wider window" in wide) == (True, False)


def test_every_table_compiles_and_fits_an_article(tmp_path):
    tables = [as_latex(grid) for grid in every_table()]
    assert all("\\caption{" in table and "\\label{tab:" in table for table in tables)
    assert "(U+" not in "".join(tables)
    assert complaints(tmp_path, tables) == []


def test_a_short_table_and_a_bare_one_need_only_booktabs(tmp_path):
    name = "\\input{x} 50% [a] é Ω \U0001f600"
    grid = Grid("a\ntitle", ["name", "a\nb"], 1, [[name, "1"]], ["a\nnote"])
    bare = as_tabular(grid)
    assert "\\begin{table}" not in bare
    assert complaints(tmp_path, [as_latex(grid), bare], "booktabs") == []
