"""What `bench` records and how it copes. No test here depends on how fast anything is."""

import random
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from sigcycles.runs import results, stats
from sigcycles.runs.results import Series, Turn
from support import sigcycles
from toy import write_toy

WHEN_TIMED = "if ((size_t)m % 64 == 0) "  # the checks never use an aligned buffer


def test_the_result_file_says_how_it_was_made(tmp_path):
    toy = write_toy(tmp_path / "toy")
    arguments = "sha256", "--variant", "ref", "--impl", toy, "--impl-flags", f"-I{tmp_path}"
    done = sigcycles("bench", *arguments, "--rounds", 7, "--length", 59, "--length", 0)
    assert done.returncode == 0
    run = results.load(results.latest())
    ours, theirs = run.records
    assert run.complete
    assert (run.counter, run.unit) in {
        ("rdtsc", "ticks"),
        ("rdpmc", "cycles"),
        ("clock_gettime", "ns"),
    }
    assert all([run.machine.cpu, run.revision, ours.compiler_version, ours.code_bytes])
    assert "-O3" in ours.flags
    assert 0 < ours.stack_bytes["hash"] < 4096
    assert theirs.sizes == {"public_key": 8, "secret_key": 8, "output": 8}
    assert [s.key for s in ours.series] == [("hash", 59), ("hash", 0), ("lanes", None)]
    assert {tuple(t.round for t in s.turns) for _, s in run.measured()} == {tuple(range(7))}
    assert {s.keys for s in theirs.series if s.operation != "keypair"} == {17}
    text = results.latest().read_text()
    assert not [
        s for s in (str(tmp_path), str(Path.home()), f'"{socket.gethostname()}"') if s in text
    ]
    assert "sha256 [standard]" in done.stdout


def test_keys_rotate_and_no_input_comes_twice_in_a_row(tmp_path):
    repeats = "{{ static word last; if (last == *(word *){}) abort(); last = *(word *){}; }}".format
    faults = {"sign": WHEN_TIMED + repeats("m", "m") + WHEN_TIMED + repeats("sk", "sk")}
    toy = write_toy(tmp_path / "toy", **faults, open=WHEN_TIMED + repeats("sm", "sm"))
    assert sigcycles("bench", "--impl", toy, "--rounds", 3).returncode == 0
    assert "crashed" in sigcycles("bench", "--impl", toy, "--rounds", 3, "--warm-key").stderr


def test_all_contenders_open_under_as_many_keys_as_the_slowest(tmp_path):
    third_key = """{ static word seen[2]; word key = *(word *)pk; int i = 0;
        while (i < 2 && seen[i] && seen[i] != key) i++;
        if (i == 2) abort(); seen[i] = key; }"""
    quick = write_toy(tmp_path / "crypto_sign/toy/quick", open=WHEN_TIMED + third_key)
    write_toy(tmp_path / "crypto_sign/toy/slow", sign=WHEN_TIMED + "usleep(300000);")
    assert sigcycles("bench", "--impl", tmp_path, "--op", "open", "--rounds", 2).returncode == 0
    opened = [series for _, series in results.load(results.latest()).measured()]
    assert max(series.keys for series in opened) == 2
    assert all(2 <= series.signatures < 64 for series in opened)  # the quick one holds 64
    assert "crashed" in sigcycles("bench", "--impl", quick, "--op", "open", "--rounds", 2).stderr


def test_whatever_fails_gets_no_figure_and_the_rest_are_timed(tmp_path):
    primitive = tmp_path / "crypto_sign" / "toy"
    write_toy(primitive / "good")
    write_toy(primitive / "broken", sign="not C;")
    write_toy(primitive / "forges", open="valid = 1;")
    write_toy(primitive / "latecrash", sign=WHEN_TIMED + "abort();")
    write_toy(primitive / "latehang", open=WHEN_TIMED + "pause();")
    done = sigcycles("bench", "--impl", tmp_path, "--timeout", 2, "--rounds", 2)
    records = results.load(results.latest()).records
    assert done.returncode == 1
    assert "4 of 5 implementations failed" in done.stderr
    assert [record.implementation for record in records if record.series] == ["good"]
    assert [record.reason.split(":")[0] for record in records if record.verdict == "fails"] == [
        "does not build",
        "crypto_sign_open accepts a forgery",
        "sign",
        "open",
    ]


def test_an_interrupted_run_keeps_its_samples_and_resumes(tmp_path):
    out, started = tmp_path / "run.json", tmp_path / "started"
    mark = f'{{ static int n; if (++n == 100) fclose(fopen("{started}", "w")); usleep(1000); }}'
    arguments = ["bench", "--impl", write_toy(tmp_path / "toy", sign=WHEN_TIMED + mark)]
    arguments += ["--out", out, "--rounds", "100", "--budget", "200"]
    with subprocess.Popen([sys.executable, "-m", "sigcycles", *arguments]) as process:
        while not started.exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 130
    before = results.load(out)
    assert not before.complete

    assert "another method" in sigcycles(*arguments, "--resume", "--warm-key").stderr
    assert results.load(out) == before
    assert sigcycles(*arguments, "--resume").returncode == 0
    (_, kept), *_ = before.measured()
    (_, whole), *_ = results.load(out).measured()
    assert 0 < len(kept.turns) < 100
    assert whole.turns[: len(kept.turns)] == kept.turns
    assert [turn.round for turn in whole.turns] == list(range(100))


def test_the_budget_cuts_a_slow_run_short(tmp_path):
    toy = write_toy(tmp_path / "toy", sign=WHEN_TIMED + "usleep(200000);")
    sigcycles("bench", "--impl", toy, "--op", "sign", "--budget", 1, "--rounds", 1000)
    ((_, series),) = results.load(results.latest()).measured()
    assert len(series.samples) <= 6


def series_of(rounds, **fields):
    return Series("sign", turns=[Turn(i, 1.0, samples) for i, samples in rounds.items()], **fields)


def test_pairing_sees_through_a_clock_that_drifts():
    rng = random.Random(0)
    drift = [rng.uniform(1, 2) for _ in range(20)]

    def timed(cost):
        noisy = [[round(cost * d * rng.uniform(0.98, 1.02)) for _ in range(9)] for d in drift]
        return series_of(dict(enumerate(noisy)))

    ratio = stats.speedup(timed(10_000), timed(11_000))
    assert 1.08 < ratio.interval[0] <= ratio.value <= ratio.interval[1] < 1.12


def test_only_shared_rounds_count_and_few_give_no_interval():
    ratio = stats.speedup(series_of({0: [10], 1: [10]}), series_of({1: [30], 2: [999]}))
    assert (ratio.value, ratio.interval) == (3, None)
    assert stats.speedup(series_of({0: [1]}), series_of({1: [1]})) is None


def test_retrying_schemes_are_compared_by_mean_and_batches_by_item():
    retrying = series_of({0: [10, 10, 100]}, by_mean=True)
    assert stats.typical(retrying) == 40
    assert stats.speedup(retrying, series_of({0: [20]})).value == pytest.approx(0.5)
    assert stats.speedup(series_of({0: [80]}, items=8), series_of({0: [20]})).value == 2


def test_openssl_joins_a_run():
    arguments = "sha512", "ed25519", "mldsa44", "--variant", "ref", "--peers", "--rounds", 1
    done = sigcycles("bench", *arguments)
    records = {r.primitive: r for r in results.load(results.latest()).records if not r.variant}
    assert done.returncode == 0
    if records["ed25519"].verdict == "skipped":
        pytest.skip(records["ed25519"].reason)
    assert [records[name].verdict for name in ("sha512", "ed25519")] == ["ok", "ok"]
    assert records["mldsa44"].series or "needs OpenSSL 3.5" in records["mldsa44"].reason


def test_without_openssl_its_wrappers_are_skipped_with_the_reason(tmp_path):
    (tmp_path / "openssl").mkdir()
    (tmp_path / "openssl" / "crypto.h").write_text("#error absent")
    arguments = "sha512", "--variant", "ref", "--peers", "--cc", f"cc -I{tmp_path}"
    done = sigcycles("check", *arguments)
    assert "OpenSSL 3 or later is not installed" in done.stdout
    assert done.stdout.endswith("1 passed, 0 failed, 1 skipped\n")
