import click

from sigcycles.errors import Error
from sigcycles.files import SOURCES
from sigcycles.sources import assemble, catalog
from sigcycles.sources.variants import VARIANTS


@click.command(short_help="Show where each exported file comes from.")
@click.argument("primitive", metavar="PRIM")
@click.option(
    "--variant",
    type=click.Choice(VARIANTS, case_sensitive=False),
    help="The directory to show.  [default: the set's widest]",
)
def files(primitive: str, variant: str | None) -> None:
    """List the files of an exported directory, each with its place in the sources.

    \b
    Example:
      sigcycles files SLH-DSA-SHA2-128s --variant avx2
    """
    parameters = catalog.named(primitive)
    if variant and variant not in parameters.variants():
        raise Error(f"{parameters.name} has only {', '.join(parameters.variants())}")
    origins = assemble.origins(parameters, variant or parameters.variants()[-1])
    generated = f"generated from {(parameters.folder / 'sets.toml').relative_to(SOURCES)}"
    width = max(map(len, origins))
    for name, path in origins.items():
        click.echo(f"{name:<{width}}  {path.relative_to(SOURCES) if path else generated}")
