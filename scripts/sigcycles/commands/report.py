from pathlib import Path

import click

from sigcycles.commands import common
from sigcycles.errors import Error


@click.command(short_help="Write an HTML page of all results.")
@common.result_files
@common.shipped_option
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    metavar="DIR",
    help="The folder to fill.",
)
def report(files: tuple[Path, ...], shipped: bool, out: Path) -> None:
    """Write one offline HTML page, with its plots as SVG and PDF and its tables as Markdown.

    RESULTS are result files or folders of them. Without any it uses your latest run, or else the
    results that come with sigcycles. A file in DIR that sigcycles did not write is set aside.

    \b
    Example:
      sigcycles report --shipped --out site
    """
    from sigcycles.reporting.report import write_report  # matplotlib is slow to load

    runs = common.load_runs(files, shipped)
    if not any(any(run.measured()) for run in runs):
        raise Error("these results hold no measurement")
    common.say(f"The report is {write_report(runs, out, common.say_set_aside)}")
