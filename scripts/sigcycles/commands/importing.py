from pathlib import Path

import click

from sigcycles.commands import common
from sigcycles.errors import Error
from sigcycles.files import ensure_writable
from sigcycles.reporting.render import Cell, Grid, as_text, figure
from sigcycles.runs import datafile, results, stats
from sigcycles.runs.importer import DEFAULT_LENGTHS, Importer
from sigcycles.runs.results import Run

_MOST_ROWS = 200


@click.command("import")
@click.argument("data", type=click.Path(path_type=Path))
@common.patterns
@click.option("--out", type=click.Path(path_type=Path), required=True, metavar="FILE")
@click.option(
    "--length",
    "lengths",
    type=click.IntRange(min=0),
    multiple=True,
    default=DEFAULT_LENGTHS,
    show_default=True,
    metavar="BYTES",
    help="A message length to keep. May be repeated.",
)
def importing(data: Path, patterns: tuple[str, ...], out: Path, lengths: tuple[int, ...]) -> None:
    """Turn SUPERCOP's data or data.gz into a result file.

    Here a PATTERN is a primitive or a glob. Each further machine in DATA gets a file of its own.
    """
    if out.exists() and data.exists() and out.samefile(data):
        raise Error(f"{out} is the data file itself; choose another --out")
    ensure_writable(out)
    importer = Importer(patterns, lengths)
    importer.read(datafile.lines(data))
    if importer.malformed:
        places = ", ".join(map(str, importer.first_malformed))
        common.say(f"Skipped {importer.malformed:,} malformed lines, the first at line {places}")
    for reason, count in importer.left_out.items():
        common.say(f"Left out {count:,} lines {reason}")
    if not (runs := importer.runs()):
        chosen = "the chosen primitives" if patterns else "a signature or hash"
        raise Error(f"{data}: holds no SUPERCOP record of {chosen}")
    for number, run in enumerate(runs, 1):
        path = out if number == 1 else out.with_stem(f"{out.stem}-{number}")
        results.save(run, path)
        click.echo(as_text(outcomes(run)))
        common.say(f"Results from {run.machine.cpu} ({run.machine.architecture}) are in {path}")


def outcomes(run: Run) -> Grid:
    heads = ["primitive", "implementation", "compiler", "outcome", "TIMECOP", "namespace"]
    operations = ["keypair", "sign", "open", "hash"]
    length = run.method.message_bytes[0]
    grid = Grid(f"Directories, with StQ2 in {run.unit} at {length} bytes", heads + operations, 5)
    for record in run.records[:_MOST_ROWS]:
        trial = record.supercop
        assert trial
        timed = {s.operation: s for s in record.series if s.message_bytes in (None, length)}
        row: list[Cell] = [record.primitive, record.implementation, record.compiler, trial.outcome]
        row += [trial.timecop or "", figure(trial.namespace_records)]
        row += [
            figure(stats.stabilised_quartiles(timed[name].samples)[1], 0) if name in timed else ""
            for name in operations
        ]
        grid.rows.append(row)
    if len(run.records) > _MOST_ROWS:
        grid.notes.append(f"The result file has {len(run.records) - _MOST_ROWS:,} more.")
    return grid
