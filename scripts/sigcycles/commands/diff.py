from pathlib import Path

import click

from sigcycles import changes, results
from sigcycles.commands import common
from sigcycles.render import FORMATS


@click.command()
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path))
@common.output_format
@click.option("--all", "everything", is_flag=True, help="Also list what has not changed.")
def diff(old: Path, new: Path, style: str, everything: bool) -> None:
    """Show what changed between two runs by more than the noise."""
    found, unmatched = changes.compare(results.load(old), results.load(new))
    click.echo(FORMATS[style](changes.grid(found, unmatched, everything=everything)), nl=False)
