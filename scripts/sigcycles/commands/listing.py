import json

import click

from sigcycles.commands import common
from sigcycles.reporting.grid import Grid, figure
from sigcycles.reporting.terminal import as_text
from sigcycles.sources import catalog
from sigcycles.sources.variants import VARIANTS, narrower, why_unrunnable

_FIELDS = ("name", "family", "operation", "title", "revision", "level", "status", "status_source")
_MORE_FIELDS = ("group", "aliases", "signatures")
_SIZES = ("public_key_bytes", "secret_key_bytes", "output_bytes")


@click.command("list", short_help="Show the parameter sets.")
@common.patterns
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def listing(patterns: tuple[str, ...], as_json: bool) -> None:
    """Show the parameter sets, with their sizes and security status, and which variants this CPU
    runs. Without a PATTERN it shows the whole collection.

    \b
    Example:
      sigcycles list SLH-DSA 'xmss*256'
    """
    sets = catalog.select(patterns, named_only_too=True)
    obstacles = {s.name: {v: why_unrunnable(s.features(v)) for v in s.variants()} for s in sets}
    if as_json:
        entries = [
            {field: getattr(s, field) for field in _FIELDS + _SIZES + _MORE_FIELDS}
            | {"named_only": "named-only" in s.tags, "variants": s.runnable_variants()}
            | {"skipped": {v: why for v, why in obstacles[s.name].items() if why}}
            for s in sets
        ]
        click.echo(json.dumps(entries, indent=2))
        return

    heads = ["primitive", "family", "status", "runs here", "level", "public key", "secret key"]
    grid = Grid("Parameter sets, with sizes in bytes", [*heads, "output"], labels=4, keys=1)
    grid.spare = ["runs here", "secret key", "level"]
    for s in sets:
        numbers = [getattr(s, field) for field in ("level", *_SIZES)]
        name = s.name + (" *" if "named-only" in s.tags else "")
        cells = ["" if number is None else figure(number) for number in numbers]
        grid.rows.append([name, s.family, s.status, " ".join(s.runnable_variants()), *cells])
    notes = catalog.status_notes(sets)
    running = [v for v in VARIANTS if any(v in s.runnable_variants() for s in sets)]
    notes.append(f"This CPU runs {', '.join(running)}.")
    notes += [f"{v}: {why}." for whys in obstacles.values() for v, why in whys.items() if why]
    notes += [
        f"{s.name}: {v} has the source of {narrower(v)[1]}, and only its target differs."
        for s in sets
        for v in s.rebuilt
    ]
    notes += ["* is used only when named in full." for s in sets if "named-only" in s.tags]
    grid.notes = list(dict.fromkeys(notes))
    click.echo(as_text(grid), nl=False)
