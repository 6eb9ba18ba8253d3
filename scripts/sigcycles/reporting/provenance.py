"""Where figures come from, in one phrase for each machine."""

import re
import statistics
from collections.abc import Iterable, Sequence

from sigcycles.runs import cpu_names, results, units
from sigcycles.runs.results import Record, Run


def origins(runs: Sequence[Run]) -> list[str]:
    return [_origin(group) for group in results.by_machine([r for r in runs if any(r.measured())])]


def provenances(runs: Sequence[Run]) -> list[str]:
    return [f"{phrase[0].upper()}{phrase[1:]}." for phrase in origins(runs)]


def compiler_of(record: Record) -> str:
    """Such as gcc 12.2.0."""
    numbers = re.findall(r"\d+\.\d+(?:\.\d+)?", record.compiler_version)
    return " ".join([record.compiler.partition(" ")[0], *numbers[-1:]])


def _all(values: Iterable[object]) -> str:
    return ", ".join(dict.fromkeys(map(str, values)))


def _origin(runs: Sequence[Run]) -> str:
    run, machine = runs[0], runs[0].machine
    name = cpu_names.name(machine)
    facts = [machine.cpu if name != machine.cpu else machine.architecture]
    facts += ["virtualised"] if machine.virtualised else []
    facts += [] if machine.boost is None else ["boost on" if machine.boost else "boost off"]
    facts += sorted({f"core {run.core}" for run in runs if run.core is not None})
    dates = sorted({run.date[:10] for run in runs})
    when = " to ".join(dict.fromkeys([dates[0], dates[-1]]))
    where = f"{name} ({', '.join(facts)}) in {_counter(runs)}"
    revisions = _all(run.revision for run in runs)
    if run.origin == "imported":
        return f"imported from {revisions} on {where}, {when}"
    compilers = _all(compiler_of(record) for run in runs for record, _ in run.measured())
    keys = _all("one warm key" if run.method.keys == 1 else _rotation(run) for run in runs)
    return f"measured on {where}; {compilers}; {keys}; revision {revisions}, {when}"


def _rotation(run: Run) -> str:
    """A file that names no core is from a release whose slow schemes got fewer."""
    return f"{'up to ' if run.core is None else ''}{run.method.keys} keys"


def _counter(runs: Sequence[Run]) -> str:
    text = " ".join(filter(None, [runs[0].counter, units.name(runs[0].unit)]))
    if runs[0].unit != "ticks":
        return text
    if frequencies := [run.per_second for run in runs if run.per_second]:
        text += f" of {statistics.median(frequencies) / 1e9:.2f} GHz"
    turns = (turn for run in runs for _, series in run.measured() for turn in series.turns)
    if rates := sorted(turn.per_cycle for turn in turns if turn.per_cycle):
        low, high = rates[len(rates) // 10], rates[len(rates) * 9 // 10]
        text += f" ({low:.2f} to {high:.2f} per core cycle)"
    return text
