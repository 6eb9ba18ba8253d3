import signal
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from sigcycles.commands import common
from sigcycles.errors import Error
from sigcycles.files import ensure_writable, runs_folder
from sigcycles.measuring.bench import MAX_KEYS, MAX_MESSAGE_BYTES, Bench, adopt, new_run
from sigcycles.measuring.check import Outcome, check_all
from sigcycles.reporting import peer_speedups, run_summary
from sigcycles.reporting.render import as_text
from sigcycles.runs import results
from sigcycles.runs.results import Method, Run
from sigcycles.sources import catalog

DEFAULT_METHOD = Method(message_bytes=[59], keys=MAX_KEYS, rounds=20)
_SAVE_EVERY_SECONDS = 10


@click.command()
@common.selection_options
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help="The result file.")
@click.option("--resume", is_flag=True, help="Continue the run in --out, or else the latest run.")
@click.option(
    "--budget",
    type=common.SECONDS,
    metavar="SECONDS",
    help="Time for measuring.  [default: 1.5 for each implementation, and at least 20]",
)
@click.option(
    "--rounds", type=click.IntRange(1, 1000), default=DEFAULT_METHOD.rounds, show_default=True
)
@click.option(
    "--length",
    "lengths",
    type=click.IntRange(0, MAX_MESSAGE_BYTES),
    multiple=True,
    default=DEFAULT_METHOD.message_bytes,
    show_default=True,
    metavar="BYTES",
    help="The message length. May be repeated.",
)
@click.option("--warm-key", is_flag=True, help=f"Use one key, and not {MAX_KEYS} in rotation.")
@click.option(
    "--op",
    "operations",
    multiple=True,
    metavar="NAME",
    help="Only this operation: keypair, sign, open, hash or a probe. May be repeated.",
)
def bench(
    out: Path | None,
    resume: bool,
    budget: float | None,
    rounds: int,
    lengths: tuple[int, ...],
    warm_key: bool,
    operations: tuple[str, ...],
    **chosen: Any,
) -> None:
    """Check implementations, time them in turns, and print a summary.

    Without a pattern, a representative selection is used.
    """
    method = Method(list(dict.fromkeys(lengths)), 1 if warm_key else MAX_KEYS, rounds)
    earlier = None
    if resume:
        out = out or results.latest()
        if out is None:
            raise Error("there is no earlier run to resume")
        earlier = results.load(out)
    run = check_and_measure(common.Selection(**chosen), method, operations, budget, out, earlier)
    for grid in (
        run_summary.footprints(run),
        run_summary.timings(run),
        peer_speedups.of_a_run(run),
    ):
        if grid.rows:
            click.echo(as_text(grid))
    if failed := sum(record.verdict == "fails" for record in run.records):
        raise Error(f"{failed} of {len(run.records)} implementations failed and got no figure")
    if not any(run.measured()):
        raise Error("nothing was measured")


def check_and_measure(
    selection: common.Selection,
    method: Method,
    operations: Sequence[str] = (),
    budget: float | None = None,
    out: Path | None = None,
    earlier: Run | None = None,
) -> Run:
    out = out or runs_folder() / f"run-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.json"
    outcomes = _check(selection, out)
    run = new_run(outcomes, method)
    if earlier:
        adopt(run, earlier)
    budget = budget or max(20, 1.5 * sum(outcome.passed for outcome in outcomes))
    saved = time.monotonic()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with common.progress_bar(f"Measuring for up to {budget:g} s") as show:

            def progress(fraction: float) -> None:
                nonlocal saved
                show(fraction)
                if time.monotonic() > saved + _SAVE_EVERY_SECONDS:
                    results.save(run, out)
                    saved = time.monotonic()

            measuring = Bench(run, outcomes, selection.timeout, common.say)
            measuring.measure(operations, budget, progress)
    except KeyboardInterrupt:
        results.save(run, out)
        common.say(f"Interrupted. What was measured is in {out}; repeat with --resume to go on.")
        raise SystemExit(130) from None

    for outcome, record in zip(outcomes, run.records, strict=True):
        if outcome.passed and record.verdict == "fails":
            common.say(f"fails   {record.primitive} {record.implementation}: {record.reason}")
    results.save(run, out)
    if not run.complete:
        common.say("The budget ran out before the last round; repeat with --resume to go on.")
    common.say(f"Results are in {out}")
    return run


def _check(selection: common.Selection, out: Path) -> list[Outcome]:
    implementations = selection.implementations(catalog.tagged("bench"))
    compilers = selection.compilers()
    ensure_writable(out)
    total = len(implementations) * len(compilers)
    outcomes = []
    with common.progress_bar(f"Building and checking {total} implementations") as show:
        for outcome in check_all(
            implementations, compilers, ["small"], timeout=selection.timeout, reuse=True
        ):
            outcomes.append(outcome)
            show(len(outcomes) / total)
    for outcome in outcomes:
        if outcome.verdict != "ok":
            common.say(common.verdict_line(outcome))
    return outcomes
