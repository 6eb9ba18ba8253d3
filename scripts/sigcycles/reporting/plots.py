"""The report's plots. Each is left out when the runs hold nothing for it."""

import io
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from sigcycles.reporting import papers, peer_speedups, run_summary, scheme_comparison
from sigcycles.reporting.point_labels import label_points
from sigcycles.reporting.render import printable
from sigcycles.reporting.scheme_comparison import Scheme
from sigcycles.runs import stats
from sigcycles.runs.results import Run
from sigcycles.sources import catalog
from sigcycles.sources.variants import VARIANTS

# A name from a user's file is text, even with dollar signs in it. The salt makes SVG repeatable.
mpl.rcParams.update({"text.parse_math": False, "font.size": 9, "svg.hashsalt": "sigcycles"})
mpl.rcParams.update({"svg.fonttype": "none", "axes.spines.top": False, "axes.spines.right": False})

RED = "#b3261e"
_STATUS_STYLES = {
    "standard": ("#0072b2", "o"),
    "superseded": ("#8a8a8a", "s"),
    "research": ("#e69f00", "^"),
    "broken": (RED, "x"),
    scheme_comparison.NOT_ASSESSED: ("#009e73", "D"),
}
_SERIES_STYLES = (("#0072b2", "o"), ("#e69f00", "s"), ("#009e73", "^"), ("#cc79a7", "D"))
_MOST_ROWS = 14

Ratios = Mapping[str, Mapping[str, Sequence[float]]]  # by row, then by what the legend names


@dataclass(frozen=True)
class Plot:
    name: str
    caption: str
    figure: Figure


def encode(figure: Figure, kind: str) -> bytes:
    written = io.BytesIO()
    figure.savefig(
        written, format=kind, metadata={"Date" if kind == "svg" else "CreationDate": None}
    )
    return written.getvalue()


def all_plots(runs: Sequence[Run], imported: Sequence[Run]) -> Iterator[Plot]:
    """Of the runs of one machine. Imported runs serve only for what those lack."""
    unit = runs[0].unit
    for field in scheme_comparison.fields(runs)[:1]:
        yield from _size_against_speed(field.schemes, unit)
        yield from _signing_times(field.schemes)
    measured = [run for run in runs if run.origin == "measured"]
    yield from _by_variant(measured)
    yield from _against_peers(measured)
    yield from _against_papers(measured)
    yield from list(_by_length(runs)) or _by_length(imported[:1])


def _logarithmic(axes: Axes, which: str, suffix: str = "") -> None:
    def text(value: float, _: int) -> str:
        scale, prefix = next(
            p for p in ((1e9, "G"), (1e6, "M"), (1e3, "k"), (0, "")) if value >= p[0]
        )
        return f"{value / (scale or 1):g}{prefix}{suffix}"

    axis = axes.xaxis if which == "x" else axes.yaxis
    axes.set(**{f"{which}scale": "log"})
    low, high = axes.get_xlim() if which == "x" else axes.get_ylim()
    steps = (1, 1.5, 2, 3, 5, 7) if high < 12 * low else (1, 2, 5) if high < 1000 * low else (1,)
    axis.set_major_locator(LogLocator(subs=steps, numticks=30))
    axis.set_major_formatter(FuncFormatter(text))
    axis.set_minor_formatter(NullFormatter())
    axis.grid(color="#e8e8e8")
    axes.set_axisbelow(True)


def _marked(name: str, status: str | None) -> str:
    return printable(name)[:40] + (" [broken]" if status == "broken" else "")


def _size_against_speed(schemes: Sequence[Scheme], unit: str) -> Iterator[Plot]:
    def size(scheme: Scheme) -> float:
        return scheme.size("public_key") + scheme.size("output")

    drawn = [s for s in schemes if {"sign", "open"} <= s.times.keys() and np.isfinite(size(s))]
    if not drawn:
        return
    figure = Figure(figsize=(12, 5.5), layout="constrained")
    labels = []
    for axes, operation in zip(figure.subplots(1, 2), ("sign", "open"), strict=True):

        def place(scheme: Scheme, operation: str = operation) -> tuple[float, float]:
            return size(scheme), scheme.time(operation)

        for status, (colour, marker) in _STATUS_STYLES.items():
            if points := [place(s) for s in drawn if s.status == status]:
                style = {"c": colour, "marker": marker, "zorder": 2 + (status == "standard")}
                axes.scatter(*zip(*points, strict=True), s=22, label=status, **style)
        best = sorted(scheme_comparison.front(drawn, place), key=place)
        if sound := [place(s) for s in best if s.status != "broken"]:
            line = {"color": "#333", "linewidth": 0.8, "label": "Pareto front, without the broken"}
            axes.step(*zip(*sound, strict=True), where="post", **line)
        axes.set(xlabel="public key + signature, bytes", ylabel=f"{operation}, {unit}")
        axes.set(xscale="log", yscale="log", xmargin=0.12, ymargin=0.1)
        _logarithmic(axes, "x")
        _logarithmic(axes, "y")
        named = best + [
            s for s in drawn if s.on_front and s.status != "superseded" and s not in best
        ]
        labels.append((axes, named, [place(s) for s in named], [place(s) for s in drawn]))
    figure.legend(*labels[0][0].get_legend_handles_labels(), loc="outside upper center", ncols=6)
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    for axes, named, points, obstacles in labels:
        texts = [printable(s.record.primitive)[:40] for s in named]
        label_points(axes, points, texts, [_STATUS_STYLES[s.status][0] for s in named], obstacles)
    yield Plot("size-speed", "Size against speed, at all security levels.", figure)


def _ranges(ratios: Ratios, axis_label: str) -> Figure:
    """A row for each name, with the geometric mean and the range of each of its groups."""
    groups = list(dict.fromkeys(group for row in ratios.values() for group in row))
    figure = Figure(figsize=(9, 1.3 + 0.14 * (len(groups) + 1) * len(ratios)), layout="constrained")
    axes = figure.subplots()
    for index, group in enumerate(groups):
        colour, marker = _SERIES_STYLES[index % len(_SERIES_STYLES)]
        offset = (index - (len(groups) - 1) / 2) / (len(groups) + 1)
        rows = {y + offset: row[group] for y, row in enumerate(ratios.values()) if group in row}
        axes.hlines(list(rows), [*map(min, rows.values())], [*map(max, rows.values())], colour)
        means = [stats.geometric_mean(values) for values in rows.values()]
        axes.scatter(means, list(rows), c=colour, marker=marker, s=22, label=group)
    axes.axvline(1, color="#333", linewidth=0.8)
    _name_rows(axes, list(ratios))
    axes.set_xlabel(axis_label)
    _logarithmic(axes, "x", "×")
    figure.legend(loc="outside upper center", ncols=len(groups))
    return figure


def _name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    for label in axes.get_yticklabels():
        label.set_color(RED if "[broken]" in label.get_text() else "black")


def _kind(primitive: str) -> str:
    """A row stands for the sets of one kind."""
    return _marked(*catalog.kind(primitive))


def _by_variant(runs: Sequence[Run]) -> Iterator[Plot]:
    ratios: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for (primitive, operation), entries in (
        r for run in runs for r in run_summary.races(run).items()
    ):
        best = {
            variant: run_summary.fastest([e for e in entries if e[0].variant == variant])
            for variant in VARIANTS
        }
        if (ref := best.pop("ref")) and operation.split()[0] in (
            *scheme_comparison.OPERATIONS,
            "hash",
        ):
            for variant, entry in best.items():
                if entry and (ratio := stats.speedup(entry[1], ref[1])):
                    ratios[_kind(primitive)][variant].append(ratio.value)
    if ratios:
        caption = "Speed-up over ref: geometric mean and range over sets and operations."
        yield Plot("variants", caption, _ranges(ratios, "speed-up over ref"))


def _against_peers(runs: Sequence[Run]) -> Iterator[Plot]:
    ratios = {
        f"{_marked(kind, status)}, {printable(variant)}": {
            operation: list(by_set.values()) for operation, by_set in by_operation.items()
        }
        for (kind, status, variant), by_operation in peer_speedups.by_kind(runs).items()
    }
    if ratios:
        caption = "Our widest variant against the fastest peer: geometric mean and range over sets."
        yield Plot("peers", caption, _ranges(ratios, "speed-up over the fastest peer"))


def _against_papers(runs: Sequence[Run]) -> Iterator[Plot]:
    ratios: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for identifier in papers.table_files():
        for query, printed, ours in papers.timings(identifier, runs):
            known = catalog.all_sets().get(query.primitives[0])
            if known and query.operation in scheme_comparison.OPERATIONS:
                ratios[_marked(identifier, known.status)][query.operation].append(printed / ours)
    if ratios:
        caption = (
            "The papers' printed times over ours: geometric mean and range over the rows. The "
            "machines differ, so this shows a scale and not a speed-up."
        )
        yield Plot("papers", caption, _ranges(ratios, "printed figure / our figure"))


def _signing_times(schemes: Sequence[Scheme]) -> Iterator[Plot]:
    """One scheme of each kind: the one with the most samples."""
    signing = sorted(
        (s for s in schemes if "sign" in s.series), key=lambda s: len(s.series["sign"].samples)
    )
    chosen = list({_kind(s.record.primitive): s for s in signing}.values())[-_MOST_ROWS:]
    chosen = [s for s in chosen if len(s.series["sign"].samples) >= 20]
    if not chosen:
        return
    figure = Figure(figsize=(9, 1 + 0.45 * len(chosen)), layout="constrained")
    axes = figure.subplots()
    edges = np.linspace(0, 4, 81)
    for row, scheme in enumerate(chosen):
        samples = np.array(scheme.series["sign"].samples, dtype=float)
        counts, _ = np.histogram(np.minimum(samples / max(samples.mean(), 1), 4), edges)
        base, colour = row + 0.4, _STATUS_STYLES[scheme.status][0]
        axes.stairs(
            base - 0.85 * counts / counts.max(), edges, baseline=base, fill=True, color=colour
        )
    _name_rows(axes, [_marked(s.record.primitive, s.status) for s in chosen])
    axes.set(xlabel="signing time / its mean (the last bin takes the rest)", xlim=(0, 4))
    yield Plot("signing-times", "How signing times are distributed.", figure)


def _by_length(runs: Sequence[Run]) -> Iterator[Plot]:
    curves: dict[tuple[str, str], dict[int, float]] = defaultdict(dict)
    for record, series in (entry for run in runs for entry in run.measured()):
        if series.message_bytes and series.operation in ("open", "hash"):
            curve = curves[series.operation, _marked(record.primitive, record.status)]
            time = max(stats.typical(series), 1)
            curve[series.message_bytes] = min(time, curve.get(series.message_bytes, time))
    drawn = [(key, curve) for key, curve in curves.items() if len(curve) > 1][:_MOST_ROWS]
    if not drawn:
        return
    figure = Figure(figsize=(9, 4.5), layout="constrained")
    axes = figure.subplots()
    for index, ((operation, name), curve) in enumerate(drawn):
        style = "--" if operation == "hash" else "-"
        points = zip(*sorted(curve.items()), strict=True)
        axes.plot(
            *points, style, marker="os"[index // 10], markersize=3, label=f"{operation}: {name}"
        )
    axes.set(xlabel="message, bytes", ylabel=runs[0].unit)
    _logarithmic(axes, "x")
    _logarithmic(axes, "y")
    figure.legend(loc="outside right upper")
    caption = f"Cost by message length, of the fastest implementation; {runs[0].origin}."
    yield Plot("lengths", caption, figure)
