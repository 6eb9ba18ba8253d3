"""One self-contained HTML page of all tables and plots."""

import base64
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import jinja2

from sigcycles.files import PACKAGE, ensure_writable, write_atomically
from sigcycles.reporting import papers, peer_speedups, plots, scheme_comparison
from sigcycles.reporting.render import Grid, Number, as_markdown
from sigcycles.runs import cpu_names, results
from sigcycles.runs.results import Run


@dataclass
class _Section:
    title: str
    prefix: str = ""  # of its anchors and file names
    tables: dict[str, Grid] = field(default_factory=dict)
    unmeasured: list[str] = field(default_factory=list)
    images: list[tuple[str, str]] = field(default_factory=list)  # caption and base-64 SVG


def write_report(runs: Sequence[Run], folder: Path) -> Path:
    page = folder / "index.html"
    ensure_writable(page)
    measured = [run for run in runs if run.origin == "measured"]
    imported = [run for run in runs if run.origin == "imported"]
    sections = []
    if (headline := peer_speedups.headline(measured)).rows:
        sections.append(_Section("Summary", tables={"headline": headline}))

    groups = sorted(results.by_machine(measured), key=_count_primitives, reverse=True) or [[]]
    for group in groups:
        section = _Section(cpu_names.name((group or imported)[0].machine))
        if len(groups) > 1:
            section.prefix = _unused_prefix(section.title, sections)
        shown_here = imported if group is groups[0] else []
        _add_tables(section, group, shown_here)
        for plot in plots.all_plots(group or imported, shown_here if group else []):
            drawn = {kind: plots.encode(plot.figure, kind) for kind in ("svg", "pdf")}
            for kind, data in drawn.items():
                write_atomically(folder / "plots" / f"{section.prefix}{plot.name}.{kind}", data)
            section.images.append((plot.caption, base64.b64encode(drawn["svg"]).decode()))
        sections.append(section)

    for section in sections:
        for name, grid in section.tables.items():
            path = folder / "tables" / f"{section.prefix}{name}.md"
            write_atomically(path, as_markdown(grid).encode())
    write_atomically(page, _as_html(sections).encode())
    return page


def _count_primitives(runs: Sequence[Run]) -> int:
    return len({record.primitive for run in runs for record, _ in run.measured()})


def _unused_prefix(title: str, sections: Sequence[_Section]) -> str:
    """With several machines, each has a folder named after it."""
    name = "-".join(re.findall("[a-z0-9]+", title.lower()))[:60] or "machine"
    taken = any(section.prefix == f"{name}/" for section in sections)
    return f"{name}-{len(sections)}/" if taken else f"{name}/"


def _add_tables(section: _Section, measured: Sequence[Run], imported: Sequence[Run]) -> None:
    for number, compared in enumerate(scheme_comparison.fields([*measured, *imported]), 1):
        section.tables["schemes" if number == 1 else f"schemes-{number}"] = scheme_comparison.grid(
            compared
        )
    if (against := peer_speedups.of_each_set(measured)).rows:
        section.tables["peers"] = against
    for identifier in papers.table_files():
        if papers.has_figures(identifier, [*measured, *imported[:1]]):
            section.tables[identifier] = papers.fill(identifier, [*measured, *imported[:1]])
        else:
            section.unmeasured.append(identifier)


def _as_html(sections: Sequence[_Section]) -> str:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(PACKAGE / "reporting"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.tests["figure"] = lambda cell: isinstance(cell, Number)
    templates.tests["broken"] = lambda row: any(
        isinstance(cell, str) and re.search(r"^broken$|\[broken\]", cell) for cell in row
    )
    return templates.get_template("report.html").render(sections=sections)
