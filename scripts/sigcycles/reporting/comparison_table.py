"""The table of `compare`, with the columns that the reader chooses."""

import dataclasses
import math
from collections.abc import Sequence
from dataclasses import dataclass

from sigcycles.errors import Error
from sigcycles.reporting import cells
from sigcycles.reporting.grid import Cell, Grid, figure, times
from sigcycles.reporting.provenance import provenances
from sigcycles.reporting.scheme_comparison import FRONT_NOTE, OPERATIONS, SORT_KEYS, Field, Scheme
from sigcycles.runs import figures, units

LABELS = ("level", "status", "front", "implementation")
SIZES = ("public-key", "secret-key", "signature", "stack", "code")
COLUMNS = (*LABELS, *OPERATIONS, *SIZES, "signatures")
_NO_TRAVERSAL = "§"


@dataclass(frozen=True)
class View:
    columns: Sequence[str] = ()  # of COLUMNS; by default all
    unit: str | None = None
    baseline: str | None = None  # a primitive, over whose figures the others are shown
    each_variant: bool = False


def grid(
    field: Field, sort: str = "name", *, detailed: bool = False, view: View | None = None
) -> Grid:
    """By level. In `detailed` form, with both the median and the mean, and with the machine."""
    return side_by_side([field], sort, view or View(), as_data=detailed, detailed=detailed)


def side_by_side(
    fields: Sequence[Field], sort: str, view: View, *, as_data: bool = False, detailed: bool = False
) -> Grid:
    """Each time once for each field. The labels and sizes are those of the first that has them.
    `as_data`, each row names its machine, so that the rows of several can follow each other."""
    unit = view.unit or fields[0].runs[0].unit
    labels = [name for name in LABELS if name in view.columns or not view.columns]
    labels = list(dict.fromkeys([*labels[: "level" in labels], "primitive", "status", *labels]))
    if len(fields) > 1:
        labels = [name for name in labels if name != "front"]
    if view.each_variant:
        labels = list(dict.fromkeys([*labels, "implementation"]))
    labels += ["machine", "origin", "unit"] if as_data and len(fields) == 1 else []
    columns = _columns(fields, view, detailed)

    names = " beside ".join(field.name for field in fields)
    heads = [*labels, *(column.head for column in columns)]
    table = Grid(f"Signatures on {names}, in {units.name(unit)} and bytes", heads, len(labels))
    table.name, table.keys = (
        f"schemes {names}",
        labels.index("implementation" if view.each_variant else "status") + 1,
    )
    table.csv_heads = [*labels, *(column.csv_head for column in columns)]
    table.spare = [] if view.columns else ["code", "stack", "secret key", "signatures per key"]
    table.spare += [] if view.columns or view.each_variant else ["implementation"]
    for row in _rows(fields, sort, view.each_variant):
        present = [scheme for scheme in row if scheme]
        table.rows.append([_label(name, present, unit) for name in labels])
        table.rows[-1] += [
            column.cell(row[column.field] if column.is_time else present[0]) for column in columns
        ]
    if not (detailed or view.columns or any(row[-1] for row in table.rows)):
        table.drop_column(len(heads) - 1)
    table.notes = _notes(fields, view, "front" in labels)
    return table


def _rows(fields: Sequence[Field], sort: str, each_variant: bool) -> list[list[Scheme | None]]:
    rows: dict[tuple[str, str], list[Scheme | None]] = {}
    for index, field in enumerate(fields):
        for scheme in field.schemes:
            key = scheme.record.primitive, scheme.record.implementation if each_variant else ""
            rows.setdefault(key, [None] * len(fields))[index] = scheme

    def order(row: list[Scheme | None]) -> tuple[float, float | str]:
        first = next(scheme for scheme in row if scheme)
        return first.level or math.inf, SORT_KEYS[sort](first)

    return sorted(rows.values(), key=order)


def _label(name: str, schemes: Sequence[Scheme], unit: str) -> str:
    scheme = schemes[0]
    run = next(iter(scheme.figures.values())).run
    return {
        "level": str(scheme.level or "?"),
        "primitive": scheme.record.primitive,
        "status": scheme.status,
        "front": "yes" if scheme.on_front else "",
        "implementation": ", ".join(dict.fromkeys(s.record.implementation for s in schemes)),
        "machine": run.machine.cpu,
        "origin": run.origin,
        "unit": unit,
    }[name]


@dataclass(frozen=True)
class _Column:
    name: str  # of COLUMNS
    head: str
    csv_head: str
    unit: str | None = None
    field: int = 0
    statistic: str | None = None
    over: Scheme | None = None
    marks_origin: bool = False

    @property
    def is_time(self) -> bool:
        return self.name in OPERATIONS

    def cell(self, scheme: Scheme | None) -> Cell:
        if scheme is None or (self.is_time and self.name not in scheme.figures):
            return cells.NOT_MEASURED
        if self.over is not None:
            return self._ratio(scheme, self.over)
        if self.name == "classical":
            return "yes" if scheme.facts.classical else ""
        if not self.is_time:
            size = _size(scheme, self.name)
            return "" if size is None else figure(size)
        measured = scheme.figures[self.name]
        marks = cells.IMPORTED * (self.marks_origin and measured.run.origin == "imported")
        cell = cells.timing(measured, self.unit, self.statistic, marks)
        if self.name == "sign" and scheme.lacks_traversal:
            return dataclasses.replace(cell, text=cell.text + _NO_TRAVERSAL)
        return cell

    def _ratio(self, scheme: Scheme, baseline: Scheme) -> Cell:
        if not self.is_time:
            above, below = _size(scheme, self.name), _size(baseline, self.name)
            return times(above / below) if above and below else ""
        if self.name not in baseline.figures:
            return ""
        both = [each.figures[self.name] for each in (scheme, baseline)]
        return cells.marked(times(scheme.time(self.name) / baseline.time(self.name)), both)


def _size(scheme: Scheme, name: str) -> int | None:
    sizes = scheme.record.sizes
    return {
        "public-key": sizes.get("public_key"),
        "secret-key": sizes.get("secret_key"),
        "signature": sizes.get("output"),
        "stack": scheme.stack,
        "code": scheme.record.code_bytes,
        "signatures": scheme.facts.signatures,
    }[name]


def _columns(fields: Sequence[Field], view: View, detailed: bool) -> list[_Column]:
    columns = []
    names = [name for name in view.columns or COLUMNS if name not in LABELS]
    for name in names:
        title = "signatures per key" if name == "signatures" else name.replace("-", " ")
        is_time = name in OPERATIONS
        for index, field in enumerate(fields if is_time else fields[:1]):
            place = field.name.removesuffix(", measured") if is_time and len(fields) > 1 else ""
            mixed = len({run.origin for run in field.runs}) > 1 and not detailed
            for statistic in ("median", "mean") if detailed and is_time else (None,):
                below = " ".join(filter(None, [place, statistic]))
                compared = view.baseline and name != "signatures"
                head = cells.spoken(title) + (f"\n{below}" if below or compared else "")
                csv_head = f"{title} {below}".strip()
                columns.append(
                    _Column(name, head, csv_head, view.unit, index, statistic, None, mixed)
                )
            if view.baseline and name != "signatures":
                below = f"{place} ratio".strip()
                head, over = f"{cells.spoken(title)}\n{below}", _baseline(field, view.baseline)
                columns.append(_Column(name, head, f"{title} {below}", field=index, over=over))
    if detailed and not view.columns:
        columns.append(_Column("classical", "classical", "classical"))
    return columns


def _baseline(field: Field, primitive: str) -> Scheme:
    candidates = {
        s.record.implementation: s for s in field.schemes if s.record.primitive == primitive
    }
    name = figures.representative({name: scheme.figures for name, scheme in candidates.items()})
    if name is None:
        raise Error(f"the baseline {primitive} has no figure on {field.name}")
    return candidates[name]


def _notes(fields: Sequence[Field], view: View, with_front: bool) -> list[str]:
    schemes = [scheme for field in fields for scheme in field.schemes]
    operations = [name for name in OPERATIONS if name in view.columns or not view.columns]
    shown = [s.figures[name] for s in schemes for name in operations if name in s.figures]
    notes = [
        f"Times are medians for {fields[0].length}-byte messages, or means where signing retries."
    ]
    if view.baseline:
        notes.append(
            f"A ratio is the scheme's figure over that of {view.baseline}: less is better."
        )
    if stateful := {s.record.primitive: s.facts.signatures for s in schemes if s.facts.signatures}:
        counts = ", ".join(f"{name} {count:,}" for name, count in stateful.items())
        notes.append(
            "A stateful key must be stored anew after each signature, and its signing time has the "
            f"tree traversal in it. Signatures that a key may make: {counts}."
        )
    if any(scheme.lacks_traversal for scheme in schemes):
        notes.append(f"{_NO_TRAVERSAL} lacks the traversal, which can cost ten times as much.")
    if classical := dict.fromkeys(s.record.primitive for s in schemes if s.facts.classical):
        notes.append(f"Classical, and only yardsticks, not post-quantum: {', '.join(classical)}.")
    if len({each.run.origin for each in shown}) > 1:
        notes.append(f"{cells.IMPORTED} is imported from SUPERCOP, and was not in the same race.")
    used = list({id(each.run): each.run for each in shown}.values())
    return [*notes, *cells.notes(shown, view.unit), *[FRONT_NOTE] * with_front, *provenances(used)]
