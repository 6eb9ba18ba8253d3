"""Measure what a table lacks, as far as this machine can."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from sigcycles.building import implementation, peers
from sigcycles.commands import common
from sigcycles.commands.bench import DEFAULT_METHOD, check_and_measure
from sigcycles.measuring import host
from sigcycles.measuring.bench import Task
from sigcycles.reporting import papers
from sigcycles.reporting.table_language import Query, denominator
from sigcycles.runs.results import Run
from sigcycles.sources import catalog
from sigcycles.sources.supercop_tree import LEVEL


@dataclass(frozen=True)
class Lack:
    tasks: set[Task]
    lengths: list[int]
    obstacles: set[str]  # why the rest cannot be measured


def of_this_machine(runs: Sequence[Run]) -> list[Run]:
    """And the imported ones, which a table marks."""
    machine = host.describe()
    here = [run for run in runs if run.origin == "imported" or run.machine == machine]
    if len(here) < len(runs):
        common.say("Results from other machines are left out")
    return here


def lack(
    identifier: str,
    runs: Sequence[Run],
    slow_too: bool,
    xkcp: Path | None,
    *,
    lengthy_too: bool = True,
) -> Lack:
    found = Lack(set(), list(DEFAULT_METHOD.message_bytes), set())
    for cell in papers.unfilled(identifier, runs, slow_too=slow_too, lengthy_too=lengthy_too):
        sides = [side for side in (cell, *denominator(cell)) if side.is_measured]
        plans = [(side, *_runner(side, name, xkcp)) for side in sides for name in side.primitives]
        found.obstacles.update(why for *_, why in plans if why)
        if not any(why for *_, why in plans):
            found.tasks.update((*runner, side.operation or "") for side, runner, _ in plans)
            lengths = {side.message_bytes for side in sides} - {None, *found.lengths}
            found.lengths.extend(length for length in lengths if length is not None)
    return found


def _runner(query: Query, name: str, xkcp: Path | None) -> tuple[tuple[str, str], str | None]:
    """The primitive and implementation that would fill the cell, and why it cannot run."""
    if query.peer == "xkcp":
        skip = peers.xkcp(xkcp).skip
        return (name, "xkcp"), skip and f"xkcp: {skip}"
    parameters = catalog.measurable().get(name)
    if parameters is None or query.peer:
        return (name, ""), "others' code, which bench --impl and import bring in"
    variant = query.variant or (parameters.runnable_variants() or parameters.variants())[-1]
    skip = implementation.why_skipped(parameters, variant)
    return (name, f"{LEVEL}/{variant}"), skip and f"{variant}: {skip}"


def measure(
    lacking: Lack,
    xkcp: Path | None,
    budget: float | None,
    out: Path | None,
    earlier: Run | None = None,
) -> Run:
    names = sorted({f"={name}" for name, _, _ in lacking.tasks})
    method = msgspec.structs.replace(DEFAULT_METHOD, message_bytes=lacking.lengths)
    selection = common.Selection(names, xkcp=xkcp)
    return check_and_measure(selection, method, (), budget, out, earlier, only=lacking.tasks)
