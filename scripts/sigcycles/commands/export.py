from pathlib import Path

import click

from sigcycles.commands import common
from sigcycles.shipping.export import export_archive, export_tree
from sigcycles.sources import catalog


@click.command()
@click.argument("target", metavar="DIR", type=click.Path(path_type=Path))
@common.patterns
@click.option("--tar", is_flag=True, help="Write a submission archive, DIR.tar.gz, instead.")
def export(target: Path, patterns: tuple[str, ...], tar: bool) -> None:
    """Write implementation directories into a SUPERCOP tree or a new folder."""
    sets = catalog.select(patterns)
    if tar:
        if not target.name.endswith((".tar.gz", ".tgz")):
            target = Path(f"{target.resolve()}.tar.gz")
        export_archive(target, sets)
    else:
        export_tree(target, sets)
    common.say(f"Exported {len(sets)} primitive{'' if len(sets) == 1 else 's'} to {target}")
