from pathlib import Path

import click

from sigcycles.commands import common
from sigcycles.errors import Error


@click.command()
@common.result_files
@click.option("--out", type=click.Path(path_type=Path), required=True, metavar="DIR")
def report(files: tuple[Path, ...], out: Path) -> None:
    """Write one offline HTML page, with its plots as SVG and PDF and its tables as Markdown."""
    from sigcycles.reporting.report import write_report  # matplotlib is slow to load

    runs = common.load_runs(files)
    if not any(any(run.measured()) for run in runs):
        raise Error("these results hold no measurement")
    common.say(f"The report is {write_report(runs, out)}")
