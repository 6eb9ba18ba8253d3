from pathlib import Path

import click

from sigcycles.building import compilers
from sigcycles.commands import common
from sigcycles.errors import Error
from sigcycles.shipping.c_library import install
from sigcycles.sources import catalog


@click.command()
@click.argument("patterns", nargs=-1, required=True, metavar="PATTERN...")
@click.option("--prefix", type=click.Path(path_type=Path), required=True, metavar="DIR")
@click.option("--cc", metavar="CC", help="The compiler, with any flags.")
@click.option("--allow-broken", is_flag=True, help="Accept sets that have known attacks.")
def lib(patterns: tuple[str, ...], prefix: Path, cc: str | None, allow_broken: bool) -> None:
    """Install a static and a shared C library that chooses its variant at run time."""
    sets = catalog.select(patterns)
    broken = [s for s in sets if s.status == "broken"]
    if broken and not allow_broken:
        raise Error(
            f"{broken[0].name} is broken ({broken[0].status_source}); "
            "add --allow-broken to build it for experiments"
        )
    compiler = compilers.find(cc)
    common.say(f"Building {', '.join(s.name for s in sets)} ...")
    install(sets, prefix, compiler)
    common.say(f"Installed include/sigcycles.h and lib/libsigcycles under {prefix}")
