import math
import time
from collections.abc import Sequence
from pathlib import Path

import click

from sigcycles import ownership
from sigcycles.commands import common, table_measuring
from sigcycles.errors import Error, unknown
from sigcycles.files import ensure_writable
from sigcycles.measuring.bench import ResumeError
from sigcycles.reporting import papers, table_language
from sigcycles.reporting.render import FORMATS
from sigcycles.runs import results
from sigcycles.runs.results import Run

_STYLES = ("md", "csv", "tex")


@click.command(short_help="Measure and write all of a paper's tables.")
@click.argument("names", metavar="[PAPER]...", nargs=-1)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    metavar="DIR",
    help="For the result files, the tables and the report.",
)
@click.option("--slow", is_flag=True, help="Also the rows that take minutes each.")
@click.option(
    "--with",
    "others",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="RESULTS",
    help="Also take figures from these results, such as other schemes'. May be repeated.",
)
@common.xkcp_option
def reproduce(
    names: tuple[str, ...], out: Path, slow: bool, others: tuple[Path, ...], xkcp: Path | None
) -> None:
    """Measure on this machine whatever the papers' tables need, and write each table as Markdown,
    CSV and LaTeX, with the report.

    A PAPER is k2sn, sphincs, mqsoft or skcn; without one it takes all four. If it is stopped, the
    same command goes on from there.

    \b
    Example:
      sigcycles reproduce skcn --out tables
    """
    from sigcycles.reporting.report import write_report  # matplotlib is slow to load

    known = table_language.all_papers()
    chosen = list(dict.fromkeys(name.lower() for name in names)) or list(known)
    for name in chosen:
        if name not in known:
            raise unknown("paper", name, known)
    ensure_writable(out / "runs" / "any.json")
    kept = {path: results.load(path) for path in sorted((out / "runs").glob("*.json"))}
    runs = [
        *(common.load_runs(others) if others else ()),
        *(r for r in kept.values() if r.complete),
    ]
    runs = table_measuring.of_this_machine(runs)

    minutes = sum(_minutes(name, runs, slow, xkcp) for name in chosen)
    tables = [table for name in chosen for table in table_language.tables_of(name)]
    common.say(f"{len(tables)} tables; measuring should take up to {math.ceil(minutes)} min.")
    start, obstacles = time.monotonic(), set()
    for number, identifier in enumerate(_largest_first(tables), 1):
        lacking = table_measuring.lack(identifier, runs, slow, xkcp, lengthy_too=slow)
        obstacles |= lacking.obstacles
        if lacking.tasks:
            passed = (time.monotonic() - start) / 60
            common.say(f"[{number}/{len(tables)}, after {passed:.0f} min] {identifier}")
            runs.append(_measure(identifier, lacking, xkcp, out / "runs", kept))
    for obstacle in sorted(obstacles):
        common.say(f"skipped {obstacle}")

    grids = [papers.fill(identifier, runs) for identifier in tables]
    files = {
        f"tables/{g.name}.{style}": FORMATS[style](g).encode() for g in grids for style in _STYLES
    }
    common.say_set_aside(ownership.write_folder(out, files))
    page = write_report(runs, out, common.say_set_aside)
    common.say(f"The tables are in {out / 'tables'}, and the report is {page}")
    if failed := {
        f"{r.primitive} {r.implementation}"
        for run in runs
        if run.origin == "measured"
        for r in run.records
        if r.verdict == "fails"
    }:
        raise Error(f"these failed and got no figure: {', '.join(sorted(failed))}")


def _minutes(paper: str, runs: Sequence[Run], slow: bool, xkcp: Path | None) -> float:
    """The paper's estimate, in proportion to what is left to measure."""

    def tasks(done: Sequence[Run]) -> int:
        lacks = (
            table_measuring.lack(t, done, slow, xkcp, lengthy_too=slow)
            for t in table_language.tables_of(paper)
        )
        return len({task for lacking in lacks for task in lacking.tasks})

    return table_language.all_papers()[paper].minutes[slow] * tasks(runs) / max(tasks([]), 1)


def _largest_first(tables: Sequence[str]) -> list[str]:
    """So that the small tables find their figures already there."""
    return sorted(tables, key=lambda identifier: -len(papers.unfilled(identifier, [])))


def _measure(
    identifier: str,
    lacking: table_measuring.Lack,
    xkcp: Path | None,
    folder: Path,
    kept: dict[Path, Run],
) -> Run:
    """Into the table's first file that is not a finished run."""
    names = (f"{identifier}{f'+{n}' if n else ''}.json" for n in range(len(kept) + 1))
    path = next(
        folder / n for n in names if folder / n not in kept or not kept[folder / n].complete
    )
    try:
        return table_measuring.measure(lacking, xkcp, None, path, kept.get(path))
    except ResumeError:
        return table_measuring.measure(lacking, xkcp, None, path)
