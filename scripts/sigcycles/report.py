"""One self-contained HTML page of all tables and plots."""

import base64
import re
from collections.abc import Sequence
from pathlib import Path

import jinja2

from sigcycles import comparison, papers, plots, summary
from sigcycles.files import PACKAGE, ensure_writable, write_atomically
from sigcycles.render import Grid, Number, as_markdown
from sigcycles.results import Run


def write_report(runs: Sequence[Run], folder: Path) -> Path:
    page = folder / "index.html"
    ensure_writable(page)
    machines = list(dict.fromkeys((r.machine, r.unit) for r in runs if r.origin == "measured"))
    imported = [run for run in runs if run.origin == "imported"]
    groups = [[run for run in runs if (run.machine, run.unit) == key] for key in machines]
    sections = []
    for number, group in enumerate(groups or [[]], 1):
        suffix = f"-{number}" if number > 1 else ""
        tables = _tables(group, imported)
        for name, grid in tables.items():
            write_atomically(folder / "tables" / f"{name}{suffix}.md", as_markdown(grid).encode())
        images = []
        for plot in plots.all_plots(group or imported, imported if group else []):
            svg = plots.encode(plot.figure, "svg")
            write_atomically(folder / "plots" / f"{plot.name}{suffix}.svg", svg)
            write_atomically(
                folder / "plots" / f"{plot.name}{suffix}.pdf", plots.encode(plot.figure, "pdf")
            )
            images.append((plot.caption, base64.b64encode(svg).decode()))
        title = (group or imported)[0].machine.cpu
        sections.append({"title": title, "suffix": suffix, "tables": tables, "images": images})

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(PACKAGE),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.tests["figure"] = lambda cell: isinstance(cell, Number)
    templates.tests["broken"] = lambda row: any(
        isinstance(cell, str) and re.search(r"^broken$|\[broken\]", cell) for cell in row
    )
    write_atomically(page, templates.get_template("report.html").render(sections=sections).encode())
    return page


def _tables(measured: Sequence[Run], imported: Sequence[Run]) -> dict[str, Grid]:
    tables = {}
    for number, field in enumerate(comparison.fields([*measured, *imported])):
        tables[f"schemes-{number + 1}" if number else "schemes"] = comparison.grid(field)
    if (against := summary.each_against_peers(measured)).rows:
        tables = {"headline": summary.headline(measured), **tables, "peers": against}
    for identifier in papers.table_files():
        tables[identifier] = papers.fill(identifier, [*measured, *imported[:1]])
    return tables
