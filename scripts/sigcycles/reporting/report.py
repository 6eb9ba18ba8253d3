"""One self-contained HTML page, and its tables and plots as files. page/ has its template."""

import base64
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import jinja2

from sigcycles import ownership
from sigcycles.files import PACKAGE, ensure_writable
from sigcycles.reporting import (
    cells,
    comparison_table,
    latex,
    papers,
    peer_speedups,
    plots,
    scheme_comparison,
    table_language,
)
from sigcycles.reporting.grid import Cell, Grid, Number
from sigcycles.reporting.provenance import provenances
from sigcycles.reporting.render import as_markdown
from sigcycles.reporting.scheme_comparison import Scheme
from sigcycles.runs import cpu_names, units
from sigcycles.runs.figures import Figure, is_older
from sigcycles.runs.results import Run

Data = dict[str, Any]  # for the page's script


def write_report(
    runs: Sequence[Run], folder: Path, set_aside: Callable[[list[Path]], None] = lambda _: None
) -> Path:
    """`set_aside` is told where the user's files went that were in the way."""
    page = folder / "index.html"
    ensure_writable(page)
    groups = scheme_comparison.by_cpu([run for run in runs if any(run.measured())])
    groups.sort(key=_precedence, reverse=True)
    files: dict[str, bytes] = {}
    headline = peer_speedups.headline(runs)
    if headline.rows:
        files["tables/headline.md"] = as_markdown(headline).encode()
    machines: list[Data] = []
    for group in groups:
        name = cpu_names.name(group[0].machine)
        key = "-".join(re.findall("[a-z0-9]+", name.lower()))[:60] or "machine"
        if any(machine["id"] == key for machine in machines):
            key, name = f"{key}-{len(machines) + 1}", f"{name} ({len(machines) + 1})"
        content = _machine(group, groups, f"{key}/" if len(groups) > 1 else "", files)
        machines.append({"id": key, "name": name, **content})
    data = {"machines": machines, "headline": _table(headline), "latex": latex.ESCAPES}
    files[page.name] = _as_html(data).encode()
    set_aside(ownership.write_folder(folder, files))
    return page


def _precedence(runs: Sequence[Run]) -> tuple[int, int]:
    """The page opens on the machine with the most figures from today's sources."""
    records = [record for run in runs for record, _ in run.measured()]
    current = {r.primitive for r in records if r.variant and not is_older(r)}
    return len(current), len({record.primitive for record in records})


def _fills_most(identifier: str, runs: Sequence[Run], machines: Sequence[Sequence[Run]]) -> bool:
    """A paper's table is left to the machines that fill most of its cells."""
    lacking = len(papers.unfilled(identifier, runs))
    return all(lacking <= len(papers.unfilled(identifier, other)) for other in machines)


def _machine(
    runs: Sequence[Run], machines: Sequence[Sequence[Run]], prefix: str, files: dict[str, bytes]
) -> Data:
    """Adds its tables and plots to `files`."""
    measured = [run for run in runs if run.origin == "measured"]
    imported = [run for run in runs if run.origin == "imported"]
    imported = [run for run in imported if run.machine == imported[0].machine]
    fields = scheme_comparison.fields(runs, together=True)
    tables = {"schemes": comparison_table.grid(fields[0])} if fields else {}
    if (against := peer_speedups.of_each_set(measured)).rows:
        tables["peers"] = against
    for identifier in table_language.table_files():
        own = [*measured, *imported]
        if papers.has_figures(identifier, own) and _fills_most(identifier, runs, machines):
            tables[identifier] = papers.fill(identifier, own)
    for name, grid in tables.items():
        files[f"tables/{prefix}{name}.md"] = as_markdown(grid).encode()

    images = []
    for plot in plots.all_plots(measured or imported, imported):
        for kind in ("pdf", "svg"):
            files[f"plots/{prefix}{plot.name}.{kind}"] = drawn = plots.encode(plot.figure, kind)
        if plot.name != "size-speed":  # the page draws its own, which follows the filters
            images.append({"caption": plot.caption, "svg": base64.b64encode(drawn).decode()})
    return {
        "about": provenances(runs),
        "schemes": [_scheme(scheme) for field in fields for scheme in field.schemes],
        "length": fields[0].length if fields else None,
        "tables": {name: _table(grid) for name, grid in tables.items() if name != "schemes"},
        "plots": images,
    }


def _scheme(scheme: Scheme) -> Data:
    record, known = scheme.record, scheme.facts
    return {
        "name": record.primitive,
        "called": [known.names.group or "", *known.names.aliases],
        "level": known.level,
        "status": scheme.status,
        "classical": known.classical,
        "signatures": known.signatures,
        "code": (record.variant or peer_speedups.peer_name(record))
        + peer_speedups.OLDER * is_older(record),
        "sizes": record.sizes,
        "times": {
            operation: _times(figure, "§" * (operation == "sign" and scheme.lacks_traversal))
            for operation, figure in scheme.figures.items()
        },
    }


def _times(figure: Figure, mark: str) -> Data:
    """In each unit that the run can be converted to."""
    mark += cells.IMPORTED * (figure.run.origin == "imported")
    possible = [unit for unit in ("us", "cycles", "ticks") if units.factor(figure, unit)]
    own = cells.timing(figure, suffix=units.name(figure.run.unit) + mark)
    return {"own": _cell(own)} | {
        unit: _cell(cells.timing(figure, unit, suffix=mark)) for unit in possible
    }


def _cell(cell: Cell) -> object:
    """Text, or a list of the value, its text, and what a reader may want to know of it."""
    if not isinstance(cell, Number):
        return cell
    about = f"{cell.count:,} samples, ±{cell.spread:.1%}" if cell.count else ""
    return [float(f"{cell.value:.12g}"), cell.text, about]


def _table(grid: Grid) -> Data:
    return {
        "title": grid.title,
        "heads": grid.heads,
        "labels": grid.labels,
        "keys": grid.labels if grid.keys is None else grid.keys,
        "rows": [[_cell(cell) for cell in row] for row in grid.rows],
        "notes": grid.notes,
    }


def _as_html(data: Data) -> str:
    known = table_language.all_papers()
    contents = {
        key: {name: table_language.load(name)[1].title for name in table_language.tables_of(key)}
        for key in known
    }
    data["papers"] = [
        {"name": paper.name, "tables": list(contents[key].items())} for key, paper in known.items()
    ]
    loader = jinja2.FileSystemLoader(PACKAGE / "reporting" / "page")
    templates = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True)
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return templates.get_template("report.html").render(data=data, papers=known.values())
