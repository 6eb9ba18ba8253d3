"""Our speed-ups over the fastest peer, and the tables that sum them up."""

from collections import defaultdict
from collections.abc import Sequence

from sigcycles.reporting import run_summary
from sigcycles.reporting.render import Cell, Grid, Number, figure
from sigcycles.runs import cpu_names, results, stats
from sigcycles.runs.results import Run
from sigcycles.sources import catalog
from sigcycles.sources.variants import VARIANTS

OPERATIONS = ("keypair", "sign", "open", "hash")
NOTE = (
    "Both sides took turns in one run, each by its fastest build. A stateful scheme signs with "
    "its tree traversal."
)

ByOperation = dict[str, dict[str, float]]  # and then by primitive


def peer_ratios(runs: Sequence[Run]) -> dict[tuple[str, str], dict[str, float]]:
    """By variant and operation, each primitive's speed-up over the fastest implementation that
    is not ours. Each side counts with its better compiler."""
    ratios: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    races = (race for run in runs for race in run_summary.races(run).items())
    for (primitive, operation), entries in races:
        peer = run_summary.fastest([entry for entry in entries if entry[0].variant is None])
        for variant in dict.fromkeys(record.variant for record, _ in entries if record.variant):
            best = run_summary.fastest([entry for entry in entries if entry[0].variant == variant])
            if peer and best and (ratio := stats.speedup(best[1], peer[1])):
                ratios[variant, operation][primitive] = ratio.value
    return ratios


def _main_ratios(runs: Sequence[Run]) -> dict[tuple[str, str], dict[str, float]]:
    """By primitive and variant, the ratios of the four operations at a run's first length."""
    found: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for (variant, operation), by_set in peer_ratios(runs).items():
        name = operation.split()[0]
        for primitive, ratio in by_set.items():
            if name == "sign-bds":
                found[primitive, variant]["sign"] = ratio
            elif name in OPERATIONS:
                found[primitive, variant].setdefault(name, ratio)
    return found


def by_kind(runs: Sequence[Run]) -> dict[tuple[str, str | None, str], ByOperation]:
    """By kind of set, its status, and the widest variant of it that met a peer."""
    found: dict[tuple[str, str | None], dict[str, ByOperation]] = defaultdict(dict)
    for (primitive, variant), ratios in _main_ratios(runs).items():
        row = found[catalog.kind(primitive)].setdefault(variant, defaultdict(dict))
        for operation, ratio in ratios.items():
            row[operation][primitive] = ratio
    return {
        (*kind, widest): by_variant[widest]
        for kind, by_variant in found.items()
        for widest in [max(by_variant, key=_width)]
    }


def _width(variant: str) -> int:
    return VARIANTS.index(variant) if variant in VARIANTS else -1


def _times(ratio: float) -> Number:
    return Number(ratio, f"{ratio:.2f}×" if ratio < 10 else f"{ratio:.1f}×")


def of_a_run(run: Run) -> Grid:
    heads = ["variant", "operation", "sets", "geometric mean", "lowest", "at"]
    grid = Grid("Speed-up over the fastest other implementation", heads, labels=2)
    for (variant, operation), by_set in sorted(peer_ratios([run]).items(), key=lambda i: i[0][0]):
        lowest = min(by_set, key=by_set.__getitem__)
        mean = stats.geometric_mean(list(by_set.values()))
        cells: list[Cell] = [figure(len(by_set)), _times(mean), _times(by_set[lowest]), lowest]
        grid.rows.append([variant, operation, *cells])
    return grid


def of_each_set(runs: Sequence[Run]) -> Grid:
    names = {r.primitive: run_summary.with_status(r) for run in runs for r in run.records}
    grid = Grid("Speed-up over the fastest peer", ["primitive", "variant", *OPERATIONS], labels=2)
    for (primitive, variant), ratios in sorted(_main_ratios(runs).items()):
        cells = [_times(ratios[name]) if name in ratios else "" for name in OPERATIONS]
        grid.rows.append([names[primitive], variant, *cells])
    grid.notes = [NOTE, *run_summary.provenances(runs)]
    return grid


def headline(runs: Sequence[Run]) -> Grid:
    """A row for each kind of signature, from the machine that ran its widest variant, and of
    those the most sets. The figures have no say in that choice."""
    operations = OPERATIONS[:3]
    candidates = defaultdict(list)
    for group in results.by_machine(runs):
        for (kind, status, variant), ratios in by_kind(group).items():
            if sets := max(len(ratios[name]) for name in operations):
                row: list[Cell] = [kind, status or "", cpu_names.name(group[0].machine), variant]
                means = [
                    _times(stats.geometric_mean([*ratios[name].values()])) if ratios[name] else ""
                    for name in operations
                ]
                candidates[kind].append(((_width(variant), sets), [*row, figure(sets), *means]))
    heads = ["scheme", "status", "CPU", "variant", "sets", *operations]
    grid = Grid("Speed-up over the fastest peer, as a geometric mean over the sets", heads, 4)
    for kind in sorted(candidates, key=str.lower):
        grid.rows.append(max(candidates[kind], key=lambda candidate: candidate[0])[1])
    grid.notes = [NOTE]
    return grid
