from pathlib import Path

import click

from sigcycles.commands import common
from sigcycles.errors import Error
from sigcycles.shipping.export import export_archive, export_tree
from sigcycles.sources import catalog
from sigcycles.sources.supercop_tree import LEVEL


@click.command(short_help="Write directories into a SUPERCOP tree.")
@click.argument("name", metavar="DIR")
@common.patterns
@click.option("--tar", is_flag=True, help="Write a submission archive, DIR.tar.gz, instead.")
def export(name: str, patterns: tuple[str, ...], tar: bool) -> None:
    """Write implementation directories into a SUPERCOP tree or a new folder.

    Without a PATTERN it writes the whole collection. Each primitive gets
    crypto_sign/PRIM/sigcycles/VARIANT. A file there that sigcycles did not write is set aside.

    \b
    Example:
      sigcycles export ~/supercop ML-DSA 'slhdsa128f*'
    """
    target = Path(name)
    if not patterns and "/" not in name and not target.exists() and _is_pattern(name):
        raise Error(
            f"{name!r} is a pattern, and DIR comes first: sigcycles export DIR {name}. "
            f"For a new folder of that name, write ./{name}"
        )
    sets = catalog.select(patterns)
    if tar:
        if not target.name.endswith((".tar.gz", ".tgz")):
            target = Path(f"{target.resolve()}.tar.gz")
        export_archive(target, sets)
    else:
        common.say_set_aside(export_tree(target, sets))
    common.say(f"Exported {len(sets)} primitive{'' if len(sets) == 1 else 's'} to {target}")
    for s in sets[: common.MOST_NAMED]:
        common.say(f"  {s.operation}/{s.name}/{LEVEL}/{{{','.join(s.variants())}}}")
    if len(sets) > common.MOST_NAMED:
        common.say(f"  and {len(sets) - common.MOST_NAMED} more")
    first = "Unpack it over a SUPERCOP tree, and run" if tar else "In a SUPERCOP tree, now run"
    common.say(f"{first}: ./do-part {sets[0].operation} {sets[0].name}")


def _is_pattern(name: str) -> bool:
    try:
        return bool(catalog.select([name], named_only_too=True))
    except Error:
        return False
