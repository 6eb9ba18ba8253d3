from pathlib import Path

import click
import msgspec

from sigcycles.building import implementation, peers
from sigcycles.commands import common
from sigcycles.commands.bench import DEFAULT_METHOD, check_and_measure
from sigcycles.errors import Error
from sigcycles.measuring import host
from sigcycles.reporting import papers
from sigcycles.reporting.render import FORMATS, Grid
from sigcycles.runs import results
from sigcycles.runs.results import Run
from sigcycles.sources import catalog
from sigcycles.sources.variants import VARIANTS


@click.command()
@click.argument("identifier", metavar="[ID]", required=False)
@common.result_files
@common.output_format
@click.option("--measure", is_flag=True, help="First measure what the results lack.")
@click.option("--budget", type=common.SECONDS, metavar="SECONDS", help="Time for --measure.")
@click.option("--slow", is_flag=True, help="With --measure, also the rows that take minutes.")
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="FILE", help="The result file of --measure."
)
@common.xkcp_option
@click.option("--measured-only", is_flag=True, help="Leave out rows with no figure of ours.")
def table(
    identifier: str | None,
    files: tuple[Path, ...],
    style: str,
    measure: bool,
    budget: float | None,
    slow: bool,
    out: Path | None,
    xkcp: Path | None,
    measured_only: bool,
) -> None:
    """Print a paper's table with our figures beside the printed ones.

    Without an ID, list the tables. Without RESULTS, use your latest run, or else the results
    that come with sigcycles.
    """
    if out and not measure:
        raise click.UsageError("--out names the result file of --measure; redirect to save a table")
    if out and out.exists():
        raise Error(f"{out} exists, and --measure would keep only the new figures; name another")
    if identifier is None:
        grid = Grid("Tables", ["ID", "title"], labels=2)
        grid.rows = [[name, papers.load(name)[1].title] for name in papers.table_files()]
    else:
        papers.load(identifier)
        runs = common.load_runs(files) if files or results.latest() or not measure else []
        if not files:
            runs = papers.of_fullest_machine(identifier, runs)
        if measure:
            runs = _complete(identifier, runs, budget, slow, xkcp, out)
        grid = papers.fill(identifier, runs, measured_only=measured_only)
    click.echo(FORMATS[style](grid), nl=False)


def _complete(
    identifier: str,
    runs: list[Run],
    budget: float | None,
    slow_too: bool,
    xkcp: Path | None,
    out: Path | None,
) -> list[Run]:
    here = [run for run in runs if run.origin == "imported" or run.machine == host.describe()]
    if len(here) < len(runs):
        common.say("Results from other machines are left out")
    lacking = _within_reach(papers.lacking(identifier, here, slow_too=slow_too), xkcp)
    names = {name for query in lacking for name in query.primitives} & catalog.measurable().keys()
    if not names:
        return here
    variants = {query.variant for query in lacking if not query.peer}
    sets = [catalog.measurable()[name] for name in names]
    wanted = sorted({query.operation for query in lacking if query.operation})
    slow = any(operation in s.on_request for s in sets for operation in wanted)
    if slow and None in variants:
        variants = {_widest_variant(sets)}
    selection = common.Selection(
        sorted(names), [] if None in variants else [*filter(None, variants)], xkcp=xkcp
    )
    only_wanted = slow or all(s.experiment for s in sets)
    lengths = [query.message_bytes for query in lacking if query.message_bytes is not None]
    lengths = list(dict.fromkeys(DEFAULT_METHOD.message_bytes + lengths))
    method = msgspec.structs.replace(DEFAULT_METHOD, message_bytes=lengths)
    return [*here, check_and_measure(selection, method, wanted if only_wanted else (), budget, out)]


def _within_reach(queries: list[papers.Query], xkcp: Path | None) -> list[papers.Query]:
    """Leave out, and say why, the peers and experiments that cannot run here."""
    obstacles = {}
    for query in queries:
        experiment = catalog.experiments().get(query.primitives[0])
        key = query.peer or query.primitives[0], query.variant
        if key not in obstacles and query.peer == "xkcp":
            obstacles[key] = peers.xkcp(xkcp).skip
        elif key not in obstacles and experiment and query.variant:
            obstacles[key] = implementation.ours(experiment, query.variant).skip
    for (name, variant), reason in obstacles.items():
        if reason:
            common.say(f"skipped {' '.join(filter(None, (name, variant)))}: {reason}")
    return [q for q in queries if not obstacles.get((q.peer or q.primitives[0], q.variant))]


def _widest_variant(sets: list[catalog.ParameterSet]) -> str:
    return next(
        variant
        for variant in reversed(VARIANTS)
        if all(variant in s.runnable_variants() for s in sets)
    )
