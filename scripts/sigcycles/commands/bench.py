import contextlib
import os
import shlex
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from sigcycles.building.compilers import Compiler
from sigcycles.building.implementation import Implementation
from sigcycles.commands import common
from sigcycles.errors import Error
from sigcycles.files import runs_folder
from sigcycles.measuring.bench import (
    MAX_KEYS,
    MAX_MESSAGE_BYTES,
    QUICK_SECONDS,
    Bench,
    Task,
    adopt,
    new_run,
)
from sigcycles.measuring.check import Outcome, check_all
from sigcycles.reporting import peer_speedups, run_summary
from sigcycles.reporting.terminal import as_text
from sigcycles.runs import destination, results
from sigcycles.runs.destination import Destination
from sigcycles.runs.results import Method, Run
from sigcycles.sources import catalog

DEFAULT_METHOD = Method(message_bytes=[59], keys=MAX_KEYS, rounds=20)
SECONDS_FOR_EACH = 1.5
_QUICK_SECONDS_IN_A_TABLE = 0.7
_SAVE_EVERY_SECONDS = 10


@click.command(short_help="Check implementations and time them.")
@common.selection_options
@click.option("--out", metavar="FILE", help="The result file, or a folder for it.")
@click.option("--resume", is_flag=True, help="Continue the run in --out, or else the latest run.")
@click.option(
    "--budget",
    type=common.SECONDS,
    metavar="SECONDS",
    help="Stop measuring after this long.  [default: aim at 1.5 for each implementation and at "
    "least 20, but give every quick operation an interval]",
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
    help="Only this operation: keypair, sign, verify (or open), hash or a probe. May be repeated.",
)
@click.option(
    "--core",
    type=click.IntRange(min=0),
    metavar="N",
    help="The core to time on.  [default: the fastest that this process may use]",
)
@click.option("--brief", is_flag=True, help="Print one line for each primitive.")
@click.option("--detail", is_flag=True, help="Print every implementation and operation.")
def bench(
    out: str | None,
    resume: bool,
    budget: float | None,
    rounds: int,
    lengths: tuple[int, ...],
    warm_key: bool,
    operations: tuple[str, ...],
    core: int | None,
    brief: bool,
    detail: bool,
    **chosen: Any,
) -> None:
    """Check implementations, time them in turns, and print a summary.

    Without a PATTERN it takes a representative selection, and prints one line for each
    primitive. With one it prints the detail.

    \b
    Example:
      sigcycles bench mldsa44 --impl mldsa44=path/to/mine --cc gcc --cc clang
    """
    method = Method(list(dict.fromkeys(lengths)), 1 if warm_key else MAX_KEYS, rounds)
    selection = common.Selection(**chosen)
    path = common.output_file(out, destination.new_name()) if out else None
    earlier = None
    if resume:
        if out is None or common.names_a_folder(out):
            path = max(Path(out or runs_folder()).glob("run-*.json"), default=None)
        if path is None:
            raise Error("there is no earlier run to resume")
        earlier = results.load(path)
    is_brief = brief or not (detail or selection.patterns or selection.directories or operations)

    def show(run: Run) -> None:
        overview = run_summary.overview(run)
        detailed = run_summary.footprints, run_summary.timings, peer_speedups.of_a_run
        for grid in [overview] if is_brief and overview.rows else [make(run) for make in detailed]:
            if grid.rows:
                click.echo(as_text(grid))

    operations = tuple("open" if name == "verify" else name for name in map(str.lower, operations))
    run = check_and_measure(selection, method, operations, budget, path, earlier, core, show)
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
    core: int | None = None,
    show: Callable[[Run], None] = lambda _: None,
    only: Collection[Task] | None = None,
) -> Run:
    """`show` gets the finished run even if it cannot be saved."""
    if core is not None and core not in (allowed := os.sched_getaffinity(0)):
        raise Error(f"--core {core}: this process may use {', '.join(map(str, sorted(allowed)))}")
    compilers = selection.compilers()
    implementations = selection.implementations(catalog.tagged("bench"))
    if only is not None:
        wanted = {task[:2] for task in only}
        implementations = [
            each for each in implementations if (each.primitive, each.name) in wanted
        ]
    place = Destination(out, resuming=earlier is not None)
    outcomes = _check(implementations, compilers, selection.timeout)
    run = new_run(outcomes, method, core)
    run.command = shlex.join(["sigcycles", *map(_without_local_path, sys.argv[1:])])
    if earlier:
        adopt(run, earlier)
    seconds = budget or max(20, SECONDS_FOR_EACH * sum(outcome.passed for outcome in outcomes))
    activity = f"Measuring for {'up to' if budget else 'about'} {seconds:g} s on core {run.core}"
    quick = QUICK_SECONDS if only is None else _QUICK_SECONDS_IN_A_TABLE
    with _saved_if_stopped(run, place) as save_now_and_then, common.progress_bar(activity) as bar:

        def progress(fraction: float) -> None:
            bar(fraction)
            save_now_and_then()

        measuring = Bench(
            run, outcomes, selection.timeout, common.say, only=only, quick_seconds=quick
        )
        measuring.measure(operations, seconds, progress, strict=budget is not None)
    try:
        place.save_finished(run)
    finally:
        for outcome, record in zip(outcomes, run.records, strict=True):
            if outcome.passed and record.verdict == "fails":
                common.say(f"fails   {record.primitive} {record.implementation}: {record.reason}")
        show(run)
    if not run.complete:
        common.say("The budget ran out before the last round; repeat with --resume to go on.")
    common.say_saved(place)
    return run


def _without_local_path(word: str) -> str:
    return results.without_paths(word).replace("<path>", "PATH")


@contextlib.contextmanager
def _saved_if_stopped(run: Run, place: Destination) -> Iterator[Callable[[], None]]:
    """Yields a function to call often, which saves every few seconds."""
    saved = time.monotonic()

    def save_now_and_then() -> None:
        nonlocal saved
        if time.monotonic() > saved + _SAVE_EVERY_SECONDS:
            with contextlib.suppress(Error):  # the last attempt reports it
                place.save_progress(run)
            saved = time.monotonic()

    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, signal.default_int_handler)
    try:
        yield save_now_and_then
    except (KeyboardInterrupt, OSError) as cause:  # a closed terminal gives either
        if place.save_progress(run):
            common.say_saved(
                place, "Interrupted. Repeat the command (bench with --resume) to go on from what is"
            )
        else:
            common.say("Interrupted before anything was measured, so nothing was written.")
        if isinstance(cause, OSError):
            raise
        raise SystemExit(130) from None


def _check(
    implementations: Sequence[Implementation], compilers: Sequence[Compiler], timeout: float | None
) -> list[Outcome]:
    total = len(implementations) * len(compilers)
    outcomes = []
    with common.progress_bar(f"Building and checking {total} implementations") as show:
        for outcome in check_all(
            implementations, compilers, ["small"], timeout=timeout, reuse=True
        ):
            outcomes.append(outcome)
            show(len(outcomes) / total)
    skipped = Counter(
        (outcome.implementation.name, outcome.reason)
        for outcome in outcomes
        if outcome.verdict == "skipped"
    )
    for outcome in outcomes:
        if outcome.verdict != "ok" and skipped[outcome.implementation.name, outcome.reason] < 2:
            common.say(common.verdict_line(outcome))
    for (name, reason), count in skipped.items():
        if count > 1:
            common.say(f"skipped {name}, {count} times: {reason}")
    return outcomes
