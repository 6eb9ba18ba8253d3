"""Our speed-ups over the fastest peer in a race, and the tables that sum them up."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from sigcycles.reporting import cells, run_summary
from sigcycles.reporting.grid import Cell, Grid, Number, figure, times
from sigcycles.reporting.provenance import provenances
from sigcycles.runs import cpu_names, figures, results, stats
from sigcycles.runs.figures import Figure, is_older
from sigcycles.runs.results import Record, Run
from sigcycles.sources import catalog
from sigcycles.sources.variants import VARIANTS

OPERATIONS = ("keypair", "sign", "open", "hash")
NOTE = (
    "Both sides took turns in one run, each by its fastest build. A stateful scheme signs with "
    "its tree traversal."
)
OLDER = "‡"
OLDER_NOTE = f"{OLDER} Our directory has changed since it was timed."
FEW_ROUNDS_NOTE = (
    "Few rounds: a set ran too seldom for an interval. Its ratio is in the table of each set."
)

ByOperation = dict[str, dict[str, float]]  # and then by primitive


@dataclass(frozen=True)
class Duel:
    ours: Figure
    peer: Figure
    ratio: stats.Ratio

    @property
    def footing(self) -> tuple[int, ...]:
        return min(self.ours.footing, self.peer.footing)


def peer_name(record: Record) -> str:
    return record.title or record.implementation


def duels(runs: Sequence[Run]) -> dict[tuple[str, str, str], Duel]:
    """By primitive, variant and race: the best founded one against the fastest that is not ours."""
    found: dict[tuple[str, str, str], Duel] = {}
    for run in runs:
        for (primitive, race), entries in run_summary.races(run).items():
            sides = defaultdict(list)
            for record, series in entries:
                sides[record.variant].append(Figure(run, record, series))
            peer = figures.fastest(sides.pop(None, []))
            for variant, builds in sides.items():
                ours = figures.fastest(builds)
                if variant and ours and peer and (ratio := stats.speedup(ours.series, peer.series)):
                    duel, key = Duel(ours, peer, ratio), (primitive, variant, race)
                    found[key] = max(duel, found.get(key, duel), key=lambda each: each.footing)
    return found


def peer_ratios(runs: Sequence[Run]) -> dict[tuple[str, str], dict[str, float]]:
    """By variant and operation, each primitive's speed-up."""
    ratios: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for (primitive, variant, race), duel in duels(runs).items():
        ratios[variant, race][primitive] = duel.ratio.value
    return ratios


def _main_duels(runs: Sequence[Run]) -> dict[tuple[str, str], dict[str, Duel]]:
    """By primitive and variant, those of the four operations at the usual length."""
    found: dict[tuple[str, str], dict[str, Duel]] = defaultdict(dict)
    length = figures.usual_length(runs)
    for (primitive, variant, _), duel in sorted(duels(runs).items(), key=lambda i: i[1].footing):
        name, message_bytes = duel.ours.series.key
        if name in (*OPERATIONS, figures.WITH_TRAVERSAL) and message_bytes in (None, length):
            found[primitive, variant][name] = duel
    for each in found.values():
        if figures.WITH_TRAVERSAL in each:
            each["sign"] = each.pop(figures.WITH_TRAVERSAL)
    return found


def _duels_by_kind(runs: Sequence[Run]) -> dict[tuple[str, str | None, str], dict[str, list[Duel]]]:
    """By kind of set, its status, and the widest variant of it that met a peer."""
    found: dict[tuple[str, str | None], dict[str, dict[str, list[Duel]]]] = defaultdict(dict)
    for (primitive, variant), each in _main_duels(runs).items():
        row = found[catalog.kind(primitive)].setdefault(variant, defaultdict(list))
        for operation in OPERATIONS:
            if operation in each:
                row[operation].append(each[operation])
    return {
        (*kind, widest): by_variant[widest]
        for kind, by_variant in found.items()
        for widest in [max(by_variant, key=_width)]
    }


def by_kind(runs: Sequence[Run]) -> dict[tuple[str, str | None, str], ByOperation]:
    return {
        key: {
            op: {d.ours.record.primitive: d.ratio.value for d in each} for op, each in row.items()
        }
        for key, row in _duels_by_kind(runs).items()
    }


def _width(variant: str) -> int:
    return VARIANTS.index(variant) if variant in VARIANTS else -1


def of_a_run(run: Run) -> Grid:
    heads = ["variant", "operation", "sets", "geometric mean", "lowest", "at"]
    grid = Grid("Speed-up over the fastest other implementation", heads, labels=2)
    ratios = peer_ratios([run])
    stateful = {r.primitive for r, s in run.measured() if s.operation == figures.WITH_TRAVERSAL}
    for (variant, operation), every in sorted(ratios.items(), key=lambda item: item[0][0]):
        # Without the traversal, the two sides of a stateful scheme's signing do unlike work.
        is_partial = operation.split()[0] == "sign"
        by_set = {name: x for name, x in every.items() if not (is_partial and name in stateful)}
        if not by_set:
            continue
        lowest = min(by_set, key=by_set.__getitem__)
        mean = stats.geometric_mean(list(by_set.values()))
        row: list[Cell] = [figure(len(by_set)), times(mean), times(by_set[lowest]), lowest]
        grid.rows.append([variant, cells.spoken(operation), *row])
    return grid


def of_each_set(runs: Sequence[Run]) -> Grid:
    unit = runs[0].unit if runs else ""
    heads = ["primitive", "variant", "operation", "peer", f"{unit}\npeer", f"{unit}\nours"]
    title = "Speed-up over the fastest peer that we raced"
    grid = Grid(title, [*heads, "speed-up", "95% interval"], labels=4, name="peers", keys=3)
    shown: list[Figure] = []
    for (_, variant), each in sorted(_main_duels(runs).items()):
        for operation in (name for name in OPERATIONS if name in each):
            duel, record = each[operation], each[operation].ours.record
            row: list[Cell] = [run_summary.with_status(record), variant + OLDER * is_older(record)]
            row += [cells.spoken(operation), peer_name(duel.peer.record)]
            row += [cells.timing(duel.peer), cells.timing(duel.ours)]
            row.append(cells.marked(times(duel.ratio.value), [duel.ours, duel.peer]))
            interval = duel.ratio.interval
            grid.rows.append(
                [
                    *row,
                    Number(interval[0], "{:.2f} to {:.2f}".format(*interval)) if interval else "",
                ]
            )
            shown += [duel.ours, duel.peer]
    older = [OLDER_NOTE] if any(is_older(each.record) for each in shown) else []
    grid.notes = [NOTE, *older, *cells.notes(shown, marks_older=True), *provenances(runs)]
    return grid


def _mean_of(each: Sequence[Duel]) -> Cell:
    """The sets are timed apart, so their errors add in squares."""
    if not each:
        return ""
    mean = times(stats.geometric_mean([duel.ratio.value for duel in each]))
    intervals = [duel.ratio.interval for duel in each if duel.ratio.interval]
    if len(intervals) < len(each):
        return Number(mean.value, run_summary.FEW_ROUNDS, thin=True)
    error = math.hypot(*(math.log(high / low) / 2 for low, high in intervals)) / len(each)
    return Number(mean.value, f"{mean.text} ±{math.ceil(100 * math.expm1(error))}%")


def headline(runs: Sequence[Run]) -> Grid:
    """A row for each kind of signature and each machine, by the widest variant that met a peer
    there. The standards come first. A row of older sources stands only if its kind has no other."""
    operations, statuses = OPERATIONS[:3], get_args(catalog.Status)
    heads = ["scheme", "status", "CPU", "variant", "peer", "sets", *map(cells.spoken, operations)]
    title = "Speed-up over the fastest peer that we raced, as a geometric mean over the sets"
    grid, rows = Grid(title, heads, labels=5, name="headline", keys=4), []
    for group in results.by_machine([run for run in runs if run.origin == "measured"]):
        for (kind, status, variant), row in _duels_by_kind(group).items():
            if each := [duel for name in operations for duel in row[name]]:
                older = any(is_older(duel.ours.record) for duel in each)
                peers = "; ".join(sorted({peer_name(duel.peer.record) for duel in each}))
                cpu, sets = cpu_names.name(group[0].machine), max(len(row[op]) for op in operations)
                texts: list[Cell] = [kind, status or "", cpu, variant + OLDER * older, peers]
                order = [*statuses, None].index(status), kind.lower(), older, -_width(variant)
                rows.append(
                    (order, [*texts, figure(sets), *(_mean_of(row[op]) for op in operations)])
                )
    current = {(status, kind) for (status, kind, older, _), _ in rows if not older}
    rows = [(order, row) for order, row in rows if not (order[2] and order[:2] in current)]
    grid.rows = [row for _, row in sorted(rows, key=lambda item: item[0])]
    grid.notes = [f"{NOTE} ± is the 95% interval."]
    if any(getattr(cell, "thin", False) for row in grid.rows for cell in row):
        grid.notes.append(FEW_ROUNDS_NOTE)
    grid.notes += [OLDER_NOTE] if any(order[2] for order, _ in rows) else []
    return grid
