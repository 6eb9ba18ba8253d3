"""The report's plots. Each is left out when the runs hold nothing for it."""

import io
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from sigcycles.errors import Error
from sigcycles.reporting import (
    cells,
    papers,
    peer_speedups,
    run_summary,
    scheme_comparison,
    table_language,
)
from sigcycles.reporting.grid import printable
from sigcycles.reporting.point_labels import label_points
from sigcycles.reporting.scheme_comparison import Scheme
from sigcycles.runs import figures, stats, units
from sigcycles.runs.results import Run
from sigcycles.sources import catalog
from sigcycles.sources.variants import VARIANTS

# A name from a user's file is text, even with dollar signs in it. The salt makes SVG repeatable.
mpl.rcParams.update({"text.parse_math": False, "font.size": 8, "svg.hashsalt": "sigcycles"})
mpl.rcParams.update({"svg.fonttype": "none", "axes.spines.top": False, "axes.spines.right": False})
mpl.rcParams.update({"pdf.fonttype": 42, "legend.frameon": False, "legend.columnspacing": 1})
mpl.rcParams.update({"legend.handletextpad": 0.3, "legend.fontsize": 7, "savefig.dpi": 300})

_CREATOR = "sigcycles plot"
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


@dataclass(frozen=True)
class Canvas:
    """Plots are drawn at the size at which they are printed, so that their text keeps its own."""

    width: float = 9  # inches
    height: float | None = None  # by default, what the content needs
    unit: str | None = None

    @property
    def is_narrow(self) -> bool:
        return self.width < 6

    def figure(self, needed_height: float) -> Figure:
        return Figure(figsize=(self.width, self.height or needed_height), layout="constrained")

    def time(self, figure: figures.Figure) -> float:
        unit = self.unit or figure.run.unit
        if (factor := units.factor(figure, unit)) is None:
            raise Error(f"cannot plot in {unit}. {units.why_not(figure.run, unit)}")
        return max(figure.value, 1) * factor

    def unit_name(self, run: Run) -> str:
        return units.name(self.unit or run.unit)


NEEDS = {
    "size-speed": "times of signing and verification",
    "signing-times": "twenty samples of signing",
    "variants": "ref and another variant in one run",
    "peers": "a race against a peer",
    "papers": "sets that the papers timed",
    "lengths": "more than one --length",
}


def encode(figure: Figure, kind: str) -> bytes:
    written = io.BytesIO()
    metadata: dict[str, str | None] = {"Software" if kind == "png" else "Creator": _CREATOR}
    metadata["CreationDate" if kind == "pdf" else "Date"] = None
    figure.savefig(written, format=kind, metadata=metadata)
    return written.getvalue()


def is_ours(data: bytes) -> bool:
    return _CREATOR.encode() in data


def one(name: str, runs: Sequence[Run], canvas: Canvas) -> Iterator[Plot]:
    """Of the runs of one machine and origin: that plot, or nothing."""
    return _PLOTS[name](runs, canvas)


def all_plots(runs: Sequence[Run], imported: Sequence[Run]) -> Iterator[Plot]:
    """Of the runs of one machine. Imported runs serve only for lengths, if those lack them."""
    for name in _PLOTS:
        found = list(one(name, runs, Canvas()))
        yield from found if found or name != "lengths" else one(name, imported[:1], Canvas())


def _schemes(runs: Sequence[Run]) -> list[Scheme]:
    return [scheme for field in scheme_comparison.fields(runs)[:1] for scheme in field.schemes]


def _logarithmic(axes: Axes, which: str, suffix: str = "") -> None:
    def text(value: float, _: int) -> str:
        scale, prefix = next(
            p for p in ((1e9, "G"), (1e6, "M"), (1e3, "k"), (0, "")) if value >= p[0]
        )
        return f"{value / (scale or 1):g}{prefix}{suffix}"

    axis = axes.xaxis if which == "x" else axes.yaxis
    axes.set(**{f"{which}scale": "log"})
    low, high = axes.get_xlim() if which == "x" else axes.get_ylim()
    # An inch of axis has room for two or three labels.
    inches = axes.figure.bbox.size["xy".index(which)] / axes.figure.dpi / len(axes.figure.axes)
    room = (2 if which == "x" else 3) * inches / np.log10(high / low)
    steps = (1, 1.5, 2, 3, 5, 7) if room > 10 else (1, 2, 5) if room > 4 else (1,)
    axis.set_major_locator(LogLocator(subs=steps, numticks=30))
    axis.set_major_formatter(FuncFormatter(text))
    axis.set_minor_formatter(NullFormatter())
    axis.grid(color="#e8e8e8")
    axes.set_axisbelow(True)


def _marked(name: str, status: str | None) -> str:
    return printable(name)[:40] + (" [broken]" if status == "broken" else "")


def _size_against_speed(runs: Sequence[Run], canvas: Canvas) -> Iterator[Plot]:
    def size(scheme: Scheme) -> float:
        return scheme.size("public_key") + scheme.size("output")

    drawn = [
        s for s in _schemes(runs) if {"sign", "open"} <= s.times.keys() and np.isfinite(size(s))
    ]
    if not drawn:
        return
    figure = canvas.figure(1.5 * canvas.width if canvas.is_narrow else 0.5 * canvas.width)
    panels = figure.subplots(2, 1) if canvas.is_narrow else figure.subplots(1, 2)
    labels = []
    for axes, operation in zip(panels, ("sign", "open"), strict=True):

        def place(scheme: Scheme, operation: str = operation) -> tuple[float, float]:
            return size(scheme), canvas.time(scheme.figures[operation])

        for status, (colour, marker) in _STATUS_STYLES.items():
            if points := [place(s) for s in drawn if s.status == status]:
                style = {"c": colour, "marker": marker, "zorder": 2 + (status == "standard")}
                axes.scatter(*zip(*points, strict=True), s=14, label=status, **style)
        best = sorted(scheme_comparison.front(drawn, place), key=place)
        if sound := [place(s) for s in best if not s.handicaps]:
            line = {"color": "#333", "linewidth": 0.8, "label": "Pareto front"}
            axes.step(*zip(*sound, strict=True), where="post", **line)
        time = f"{cells.spoken(operation)}, {canvas.unit_name(runs[0])}"
        axes.set(xlabel="public key + signature, bytes", ylabel=time)
        axes.set(xscale="log", yscale="log", xmargin=0.12, ymargin=0.1)
        _logarithmic(axes, "x")
        _logarithmic(axes, "y")
        rest = [s for s in drawn if not any(s is other for other in best)]
        few = len(drawn) <= 2 * _MOST_ROWS
        named = best + [s for s in rest if few or (s.on_front and s.status != "superseded")]
        labels.append((axes, named, [place(s) for s in named], [place(s) for s in drawn]))
    legend = labels[0][0].get_legend_handles_labels()
    figure.legend(*legend, loc="outside upper center", ncols=3 if canvas.is_narrow else 6)
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    for axes, named, points, obstacles in labels:
        texts = [printable(s.record.primitive)[:40] for s in named]
        label_points(axes, points, texts, [_STATUS_STYLES[s.status][0] for s in named], obstacles)
    caption = "Size against speed, with the front of the unbroken, stateless post-quantum schemes."
    yield Plot("size-speed", caption, figure)


def _ranges(ratios: Ratios, axis_label: str, canvas: Canvas) -> Figure:
    """A row for each name, with the geometric mean and the range of each of its groups."""
    groups = list(dict.fromkeys(group for row in ratios.values() for group in row))
    figure = canvas.figure(1 + 0.075 * (len(groups) + 1) * len(ratios))
    axes = figure.subplots()
    for index, group in enumerate(groups):
        colour, marker = _SERIES_STYLES[index % len(_SERIES_STYLES)]
        offset = (index - (len(groups) - 1) / 2) / (len(groups) + 1)
        rows = {y + offset: row[group] for y, row in enumerate(ratios.values()) if group in row}
        axes.hlines(list(rows), [*map(min, rows.values())], [*map(max, rows.values())], colour)
        means = [stats.geometric_mean(values) for values in rows.values()]
        axes.scatter(means, list(rows), c=colour, marker=marker, s=14, label=cells.spoken(group))
    axes.axvline(1, color="#333", linewidth=0.8)
    _name_rows(axes, list(ratios), canvas)
    axes.figure.supxlabel(axis_label, fontsize=8)
    _logarithmic(axes, "x", "×")
    figure.legend(loc="outside upper center", ncols=len(groups))
    return figure


def _name_rows(axes: Axes, names: Sequence[str], canvas: Canvas) -> None:
    lines = [textwrap.fill(name, 20 if canvas.is_narrow else 60) for name in names]
    axes.set_yticks(range(len(names)), lines, fontsize=7, linespacing=0.9)
    axes.set_ylim(len(names) - 0.5, -0.5)
    for label in axes.get_yticklabels():
        label.set_color(RED if "[broken]" in label.get_text() else "black")


def _measured(runs: Sequence[Run]) -> list[Run]:
    """SUPERCOP runs one directory after another, so its figures make no ratios."""
    return [run for run in runs if run.origin == "measured"]


def _kind(primitive: str) -> str:
    """A row stands for the sets of one kind."""
    return _marked(*catalog.kind(primitive))


def _by_variant(runs: Sequence[Run], canvas: Canvas) -> Iterator[Plot]:
    ratios: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for (primitive, operation), entries in (
        r for run in _measured(runs) for r in run_summary.races(run).items()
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
        yield Plot("variants", caption, _ranges(ratios, "speed-up over ref", canvas))


def _against_peers(runs: Sequence[Run], canvas: Canvas) -> Iterator[Plot]:
    ratios = {
        f"{_marked(kind, status)}, {printable(variant)}": {
            operation: list(by_set.values()) for operation, by_set in by_operation.items()
        }
        for (kind, status, variant), by_operation in peer_speedups.by_kind(_measured(runs)).items()
    }
    if ratios:
        caption = "Our widest variant against the fastest peer: geometric mean and range over sets."
        yield Plot("peers", caption, _ranges(ratios, "speed-up over the fastest peer", canvas))


def _against_papers(runs: Sequence[Run], canvas: Canvas) -> Iterator[Plot]:
    ratios: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    runs = [run for run in _measured(runs) if run.unit != "ns"]  # the papers count cycles
    for identifier in table_language.table_files():
        for query, printed, ours in papers.timings(identifier, runs):
            known = catalog.all_sets().get(query.primitives[0])
            if known and query.operation in scheme_comparison.OPERATIONS:
                ratios[_marked(identifier, known.status)][query.operation].append(printed / ours)
    if ratios:
        caption = (
            "The papers' printed times over ours: geometric mean and range over the rows. The "
            "machines differ, so this shows a scale and not a speed-up."
        )
        yield Plot("papers", caption, _ranges(ratios, "printed figure / our figure", canvas))


def _signing_times(runs: Sequence[Run], canvas: Canvas) -> Iterator[Plot]:
    """One scheme of each kind: the one with the most samples."""
    signing = sorted(
        (s for s in _schemes(runs) if "sign" in s.series),
        key=lambda s: len(s.series["sign"].samples),
    )
    chosen = list({_kind(s.record.primitive): s for s in signing}.values())[-_MOST_ROWS:]
    chosen = [s for s in chosen if len(s.series["sign"].samples) >= 20]
    if not chosen:
        return
    figure = canvas.figure(0.7 + 0.3 * len(chosen))
    axes = figure.subplots()
    edges = np.linspace(0, 4, 81)
    for row, scheme in enumerate(chosen):
        samples = np.concatenate(
            [*stats.undisturbed(scheme.series["sign"], for_mean=True).values()]
        )
        counts, _ = np.histogram(np.minimum(samples / max(samples.mean(), 1), 4), edges)
        base, colour = row + 0.4, _STATUS_STYLES[scheme.status][0]
        axes.stairs(
            base - 0.85 * counts / counts.max(), edges, baseline=base, fill=True, color=colour
        )
    _name_rows(axes, [_marked(s.record.primitive, s.status) for s in chosen], canvas)
    axes.set(xlabel="signing time / its mean", xlim=(0, 4))
    yield Plot(
        "signing-times", "How signing times are distributed. The last bin takes the rest.", figure
    )


def _by_length(runs: Sequence[Run], canvas: Canvas) -> Iterator[Plot]:
    curves: dict[tuple[str, str], dict[int, float]] = defaultdict(dict)
    timed = (
        (record.primitive, _marked(record.primitive, record.status), *series.key)
        for run in runs
        for record, series in run.measured()
    )
    for primitive, name, operation, length in dict.fromkeys(timed):
        if length and operation in ("open", "hash"):
            best = figures.choose(runs, primitive, operation, length)
            curves[operation, name] |= {length: canvas.time(best)} if best else {}
    drawn = [(key, curve) for key, curve in curves.items() if len(curve) > 1][:_MOST_ROWS]
    if not drawn:
        return
    figure = canvas.figure(2.2 + 0.13 * len(drawn) if canvas.is_narrow else 0.45 * canvas.width)
    axes = figure.subplots()
    for index, ((operation, name), curve) in enumerate(drawn):
        style = "--" if operation == "hash" else "-"
        points = zip(*sorted(curve.items()), strict=True)
        axes.plot(
            *points,
            style,
            marker="os"[index // 10],
            markersize=3,
            label=f"{cells.spoken(operation)}: {name}",
        )
    axes.set(xlabel="message, bytes", ylabel=canvas.unit_name(runs[0]))
    _logarithmic(axes, "x")
    _logarithmic(axes, "y")
    figure.legend(loc="outside lower center" if canvas.is_narrow else "outside right upper")
    caption = f"Cost by message length, of the fastest implementation; {runs[0].origin}."
    yield Plot("lengths", caption, figure)


_PLOTS = {
    "size-speed": _size_against_speed,
    "signing-times": _signing_times,
    "variants": _by_variant,
    "peers": _against_peers,
    "papers": _against_papers,
    "lengths": _by_length,
}
