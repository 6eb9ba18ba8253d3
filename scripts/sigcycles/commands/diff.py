from pathlib import Path

import click

from sigcycles.commands import common
from sigcycles.reporting import run_changes
from sigcycles.reporting.render import FORMATS
from sigcycles.runs import results


@click.command()
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path))
@common.output_format
@click.option("--all", "everything", is_flag=True, help="Also list what has not changed.")
def diff(old: Path, new: Path, style: str, everything: bool) -> None:
    """Show what changed between two runs by more than the noise."""
    found, unmatched = run_changes.compare(results.load(old), results.load(new))
    click.echo(FORMATS[style](run_changes.grid(found, unmatched, everything=everything)), nl=False)
