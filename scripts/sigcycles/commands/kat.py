from pathlib import Path

import click

from sigcycles.building import build, compilers, implementation
from sigcycles.building.loading import Library
from sigcycles.errors import Error
from sigcycles.files import ensure_writable, write_atomically
from sigcycles.measuring.kat import response
from sigcycles.sources import catalog
from sigcycles.sources.variants import VARIANTS


@click.command()
@click.argument("primitive", metavar="PRIM")
@click.option("--count", type=click.IntRange(1, 10_000), default=100, show_default=True)
@click.option(
    "--variant",
    type=click.Choice(VARIANTS, case_sensitive=False),
    help="All give the same file.  [default: the widest that this CPU runs]",
)
@click.option("--cc", metavar="CC", help="The compiler, with any flags.")
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help="Write to a file.")
def kat(primitive: str, count: int, variant: str | None, cc: str | None, out: Path | None) -> None:
    """Print a signature scheme's known answers as a NIST .rsp file."""
    parameters = catalog.named(primitive)
    if parameters.operation != "crypto_sign":
        raise Error(f"{parameters.name} is a hash, and the format is for signatures")
    variant = variant or parameters.runnable_variants()[-1]
    subject = implementation.ours(parameters, variant)
    if subject.skip:
        raise Error(f"cannot run {variant}: {subject.skip}")
    if out:
        ensure_writable(out)
    pieces = response(Library(build.build(subject, compilers.find(cc))), count)
    if out:
        write_atomically(out, (piece.encode() for piece in pieces))
    else:
        for piece in pieces:
            click.echo(piece, nl=False)
