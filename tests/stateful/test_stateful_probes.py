"""The probes of height 20 take minutes: they run only on request, and show their progress."""

import os

import pytest

from sigcycles.building import build
from sigcycles.measuring import worker
from sigcycles.reporting import papers
from sigcycles.runs import results
from sigcycles.sources import catalog
from support import compiler, runnable, sigcycles, widest

NAME = "k2snmss4"


def test_an_ordinary_run_leaves_them_out(tmp_path):
    out = tmp_path / "run.json"
    done = sigcycles("bench", NAME, "--variant", widest(NAME), "--rounds", 1, "--out", out)
    assert done.returncode == 0
    measured = {series.operation for _, series in results.load(out).measured()}
    assert measured == {"keypair", "sign", "open", "sign-bds"}


def test_the_table_asks_for_them_and_for_no_taller_set():
    asked = {(q.primitive, q.operation) for q in papers.lacking("k2sn-1", [])}
    sets = catalog.select(["k2snmss10", "xmsssha210512"])
    assert asked == {(s.name, probe) for s in sets for probe in s.on_request}


def test_progress_is_passed_on(monkeypatch):
    def stop(line):
        raise InterruptedError(line)

    monkeypatch.setattr(worker, "REPORT_SECONDS", 0.05)
    built = build.build(runnable(NAME, widest(NAME)), compiler())
    child = worker.Worker(
        built, keys=1, core=max(os.sched_getaffinity(0)), timeout=600, report=stop
    )
    try:
        with pytest.raises(InterruptedError, match=r"^Key generation: \d+%$"):
            child.take_turn("h20-keygen", 0, keys=2, most=1, seconds=1)
    finally:
        child.close()
