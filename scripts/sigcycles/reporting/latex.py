"""A grid as LaTeX that fits the text of the article class."""

import math
import re
import unicodedata
from collections.abc import Sequence

from sigcycles.reporting import layout
from sigcycles.reporting.grid import Grid, printable

TEXT_POINTS = 345
_GAP_POINTS = 6
_LINES_IN_A_FLOAT = 48

ESCAPES = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"},
    **{"†": r"\dag{}", "‡": r"\ddag{}", "§": r"\S{}", "≤": r"$\le$", "≥": r"$\ge$", "±": r"$\pm$"},
    **{"×": r"$\times$", "–": "--", "−": "$-$", "′": "$'$", "µ": r"$\mu$", "Δ": r"$\Delta$"},
    **{"δ": r"$\delta$", "λ": r"$\lambda$", "σ": r"$\sigma$", "ω": r"$\omega$", "ß": r"\ss{}"},
    **{"∞": r"$\infty$", "·": r"$\cdot$", "²": r"$^2$", "η": r"$\eta$", "μ": r"$\mu$"},
}
# A little more than each character's points in Computer Modern at \footnotesize.
_CLASSES = {" ,.:;'!|il": 2.9, "-()fjrst": 3.4, "0123456789aceoz/?": 4.3, "bdghknpquvxy": 4.8}
_WIDTHS = {c: points for each, points in (_CLASSES | {"MW": 8.8}).items() for c in each}
_ACCENTS = "\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327"  # those that every font has


def _printed(text: str) -> str:
    """A character that pdfLaTeX would stop at is given by its code."""

    def is_known(character: str) -> bool:
        letter = unicodedata.normalize("NFD", character).rstrip(_ACCENTS)
        return character in ESCAPES or (ord(character) < 0x180 and letter.isascii())

    return "".join(c if is_known(c) else f"(U+{ord(c):04X})" for c in printable(text))


def escaped(text: str) -> str:
    return "".join(ESCAPES.get(character, character) for character in _printed(text))


def _points(text: str) -> float:
    return sum(_WIDTHS.get(character, 7.1) for character in _printed(text))


def as_latex(grid: Grid) -> str:
    """A float, or if that would not fit a page, tables that break across pages."""
    parts = layout.parts(grid, TEXT_POINTS, _GAP_POINTS, _points)
    caption = rf"\caption{{{escaped(grid.title)}}}\label{{tab:{_label(grid)}}}"
    style = rf"\footnotesize\setlength{{\tabcolsep}}{{{_GAP_POINTS // 2}pt}}"
    notes = [rf"\par\noindent {escaped(note)}" for note in grid.notes]
    notes = [r"\raggedright", *notes, r"\par"]
    if _height(grid, parts) <= _LINES_IN_A_FLOAT:
        body = [line for part in parts for line in (*_tabular(part), r"\par\medskip")]
        lines = [r"% Needs \usepackage{booktabs}", r"\begin{table}[htbp]", caption]
        lines += [r"\centering\smallskip", style, *body, *notes, r"\end{table}"]
    else:
        lines = [r"% Needs \usepackage{booktabs,longtable}", r"\begingroup", style]
        lines.append(r"\setlength{\LTcapwidth}{\linewidth}")
        for number, part in enumerate(parts):
            again = rf"\caption[]{{{escaped(grid.title)} (continued)}}"
            lines += [r"\addtocounter{table}{-1}"] if number else []
            lines += [rf"\begin{{longtable}}{{{_alignment(part)}}}"]
            lines += [rf"{again if number else caption}\\", *_heading(part), r"\endfirsthead"]
            lines += [rf"{again}\\", *_heading(part), r"\endhead", r"\bottomrule", r"\endfoot"]
            lines += [*_rows(part), r"\end{longtable}"]
        lines += [*notes, r"\endgroup"]
    return "\n".join(lines) + "\n"


def as_tabular(grid: Grid) -> str:
    """The bare table in one piece, with its title and notes as comments."""
    (whole,) = layout.parts(grid, math.inf, _GAP_POINTS, _points)
    comments = [f"% {printable(text)}" for text in (grid.title, *grid.notes)]
    return "\n".join([r"% Needs \usepackage{booktabs}", *comments, *_tabular(whole)]) + "\n"


def _label(grid: Grid) -> str:
    return "-".join(re.findall("[a-z0-9.]+", (grid.name or grid.title).lower()))


def _height(grid: Grid, parts: Sequence[layout.Part]) -> float:
    """In lines."""
    tables = sum(len(_rows(part)) + 7 for part in parts)
    return tables + sum(math.ceil(len(note) / 85) for note in grid.notes)


def _columns(part: layout.Part) -> list[layout.Column]:
    return [column for group in part for column in group.columns]


def _alignment(part: layout.Part) -> str:
    return "@{}" + "".join("l" if column.is_label else "r" for column in _columns(part)) + "@{}"


def _stack(lines: Sequence[str], side: str) -> str:
    text = r"\\".join(map(escaped, lines))
    return rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{text}\end{{tabular}}" if lines[1:] else text


def _heading(part: layout.Part) -> list[str]:
    above, rules, first = [], [], 1
    for group in part:
        count, edge = len(group.columns), "@{}" if group is part[-1] else ""
        text = rf"\multicolumn{{{count}}}{{c{edge}}}{{{_stack(group.head, 'c')}}}"
        above.append(text if group.head else "")
        rules.append(rf"\cmidrule(l){{{first}-{first + count - 1}}}" if group.head else "")
        first += count
    heads = [_stack(column.head, "l" if column.is_label else "r") for column in _columns(part)]
    groups = [" & ".join(above) + r" \\", "".join(rules)] if any(above) else []
    return [r"\toprule", *groups, " & ".join(heads) + r" \\", r"\midrule"]


def _rows(part: layout.Part) -> list[str]:
    return [
        " & ".join(escaped(cell[line]) if line < len(cell) else "" for cell in cells) + r" \\"
        for cells in zip(*(column.cells for column in _columns(part)), strict=True)
        for line in range(max(map(len, cells)))
    ]


def _tabular(part: layout.Part) -> list[str]:
    body = [*_heading(part), *_rows(part), r"\bottomrule"]
    return [rf"\begin{{tabular}}{{{_alignment(part)}}}", *body, r"\end{tabular}"]
