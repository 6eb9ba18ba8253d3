from pathlib import Path
from typing import get_args

import click

from sigcycles.commands import common
from sigcycles.errors import Error
from sigcycles.reporting import scheme_comparison
from sigcycles.reporting.render import FORMATS
from sigcycles.sources.catalog import Status


@click.command()
@common.result_files
@common.output_format
@click.option(
    "--sort",
    type=click.Choice(list(scheme_comparison.SORT_KEYS), case_sensitive=False),
    default="name",
    show_default=True,
    help="The order within each security level.",
)
@click.option(
    "--level",
    "levels",
    type=click.Choice([128, 192, 256, 512]),
    multiple=True,
    help="Only this claimed level, in bits. May be repeated.",
)
@click.option(
    "--status",
    "statuses",
    type=click.Choice(get_args(Status), case_sensitive=False),
    multiple=True,
    help="Only this security status. May be repeated.",
)
@click.option("--max-signature", type=click.IntRange(min=0), metavar="BYTES")
@click.option("--max-public-key", type=click.IntRange(min=0), metavar="BYTES")
@click.option("--max-secret-key", type=click.IntRange(min=0), metavar="BYTES")
def compare(
    files: tuple[Path, ...],
    style: str,
    sort: str,
    levels: tuple[int, ...],
    statuses: tuple[str, ...],
    max_signature: int | None,
    max_public_key: int | None,
    max_secret_key: int | None,
) -> None:
    """Show all signature schemes side by side, with one table for each machine."""
    limits = {"output": max_signature, "public_key": max_public_key, "secret_key": max_secret_key}

    def keep(scheme: scheme_comparison.Scheme) -> bool:
        return (
            (not levels or scheme.level in levels)
            and (not statuses or scheme.status in statuses)
            and all(most is None or scheme.size(name) <= most for name, most in limits.items())
        )

    runs = common.load_runs(files)
    fields = scheme_comparison.fields(runs, keep)
    if not fields:
        filtered = scheme_comparison.fields(runs)
        raise Error("no scheme passes the filters" if filtered else "no signature was measured")
    grids = [scheme_comparison.grid(field, sort, detailed=style == "csv") for field in fields]
    if style == "csv":
        grids[0].rows = [row for grid in grids for row in grid.rows]
        del grids[1:]
    click.echo("\n".join(FORMATS[style](grid) for grid in grids), nl=False)
