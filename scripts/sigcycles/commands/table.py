from pathlib import Path

import click

from sigcycles.commands import common, table_measuring
from sigcycles.errors import Error
from sigcycles.reporting import papers, table_language
from sigcycles.reporting.grid import Grid
from sigcycles.reporting.render import FORMATS
from sigcycles.runs import destination, results


@click.command(short_help="Print a paper's table, or your own.")
@click.argument("identifier", metavar="[ID | FILE.toml]", required=False)
@common.result_files
@common.shipped_option
@common.output_format
@common.unit_option
@common.spread_option
@click.option("--measure", is_flag=True, help="First measure what the results lack.")
@click.option("--budget", type=common.SECONDS, metavar="SECONDS", help="Time for --measure.")
@click.option("--slow", is_flag=True, help="With --measure, also the rows that take minutes.")
@click.option("--out", metavar="FILE", help="The result file of --measure, or a folder for it.")
@common.xkcp_option
@click.option("--measured-only", is_flag=True, help="Leave out rows with no figure of ours.")
def table(
    identifier: str | None,
    files: tuple[Path, ...],
    shipped: bool,
    style: str,
    unit: str | None,
    spread: bool,
    measure: bool,
    budget: float | None,
    slow: bool,
    out: str | None,
    xkcp: Path | None,
    measured_only: bool,
) -> None:
    """Print a paper's table with our figures beside the printed ones, or the table that a TOML
    file of yours describes.

    Without an ID it lists the tables. RESULTS are result files or folders of them. Without any it
    uses your latest run, or else the results that come with sigcycles.

    \b
    Example:
      sigcycles table skcn-4 --measure --format tex
    """
    if out and not measure:
        raise click.UsageError("--out names the result file of --measure; redirect to save a table")
    path = common.output_file(out, destination.new_name()) if out else None
    if path and path.exists():
        raise Error(f"{path} exists, and --measure would keep only the new figures; name another")
    if identifier is None:
        grid = Grid("Tables", ["ID", "title"], labels=2, keys=1)
        names = table_language.table_files()
        grid.rows = [[name, table_language.load(name)[1].title] for name in names]
        click.echo(FORMATS[style](grid), nl=False)
        return

    table_language.load(identifier)
    has_results = files or shipped or results.latest_with_figures()
    runs = common.load_runs(files, shipped) if has_results or not measure else []
    if measure:
        runs = table_measuring.of_this_machine(runs)
        lacking = table_measuring.lack(identifier, runs, slow, xkcp)
        for obstacle in sorted(lacking.obstacles):
            common.say(f"skipped {obstacle}")
        if lacking.tasks:
            runs.append(table_measuring.measure(lacking, xkcp, budget, path))
    elif not files or shipped:
        runs = papers.of_fullest_machine(identifier, runs)
    grid = papers.fill(identifier, runs, measured_only=measured_only, unit=unit)
    if spread:
        grid.show_spreads()
    click.echo(FORMATS[style](grid), nl=False)
    if papers.unfilled(identifier, runs):
        common.mention_shipped(files, shipped)
