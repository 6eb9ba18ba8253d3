"""One measurement gives one figure, and disturbed samples stay out of it."""

import csv
import io
import os
import random
import statistics
import subprocess
import sys
from pathlib import Path

import pytest

from made_up import record_of, run_with, scheme
from sigcycles.reporting import papers, scheme_comparison
from sigcycles.reporting.table_cells import evaluate
from sigcycles.reporting.table_language import Query
from sigcycles.runs import results, stats
from sigcycles.runs.results import Series, Turn
from support import outside, sigcycles
from toy import WHEN_TIMED, write_toy

ATTEMPT = 1000


def attempts(count, chance, seed=0):
    """The times of signing whose attempts each succeed with that chance."""
    rng = random.Random(seed)
    return [
        ATTEMPT * next(n for n in range(1, 9999) if rng.random() < chance) for _ in range(count)
    ]


def signing(samples, interrupted=None, by_mean=True):
    return Series(
        "sign", 59, by_mean=by_mean, turns=[Turn(0, 1.0, samples, interrupted=interrupted)]
    )


def compared(*arguments):
    done = sigcycles("compare", *arguments, "--format", "csv")
    return {row["primitive"]: row for row in csv.DictReader(io.StringIO(done.stdout))}


@pytest.mark.parametrize("chance", [0.9, 0.37, 0.15, 0.02])
@pytest.mark.parametrize("interrupted", [None, []])
def test_a_geometric_tail_keeps_its_mean(chance, interrupted):
    samples = attempts(8000, chance)
    summary = stats.summarise(signing(samples, interrupted))
    assert (summary.mean, summary.disturbed) == (pytest.approx(statistics.mean(samples)), 0)


def test_an_unwatched_outlier_leaves_the_mean_and_does_not_move_the_median():
    honest = attempts(45, 0.2)
    summary = stats.summarise(signing([*honest, *[200 * ATTEMPT] * 3]))
    assert (summary.mean, summary.count, summary.disturbed) == (statistics.mean(honest), 45, 3)
    assert summary.median == statistics.median([*honest, *[200 * ATTEMPT] * 3])


def test_a_rare_interruption_is_left_out_however_small():
    summary = stats.summarise(signing([100] * 99 + [150], [(99, 40)]))
    assert (summary.mean, summary.count, summary.disturbed) == (100, 99, 1)


def test_frequent_interruptions_do_not_cut_off_the_tail():
    honest, rng = attempts(4000, 0.2), random.Random(1)
    hit = {i for i, time in enumerate(honest) if rng.random() < time / (20 * ATTEMPT)}
    samples = [time + 50_000 * (i in hit) for i, time in enumerate(honest)]
    summary = stats.summarise(signing(samples, [(i, 50_000) for i in hit]))
    assert statistics.mean(t for i, t in enumerate(honest) if i not in hit) < 0.85 * summary.mean
    assert (summary.mean, summary.corrected) == (pytest.approx(statistics.mean(honest)), True)


def bench_beside_a_neighbour(toy, *options):
    core = max(os.sched_getaffinity(0))
    spin = f"import os\nos.sched_setaffinity(0, [{core}])\nwhile True: pass"
    with subprocess.Popen([sys.executable, "-c", spin]) as neighbour:
        try:
            return sigcycles("bench", "--impl", toy, "--core", core, *options)
        finally:
            neighbour.kill()


SLOW_TO_PREPARE = """
#include <time.h>
#include "probe.h"
static void work(clock_t time) { for (clock_t end = clock() + time; clock() < end;); }
static void prepare(void) { work(CLOCKS_PER_SEC / 5); }
static void run(void) { work(CLOCKS_PER_SEC / 500); }
const struct probe probes[] = {{"brief", prepare, run, 0, 1, 1}, {0}};
"""


def test_time_lost_while_a_probe_prepares_is_not_taken_off_its_sample(tmp_path):
    toy = write_toy(tmp_path / "toy")
    (toy / "sign.c").write_text((toy / "sign.c").read_text() + SLOW_TO_PREPARE)
    bench_beside_a_neighbour(toy, "--op", "brief", "--rounds", 1, "--budget", 0.1)
    [series] = results.load(results.latest()).records[0].series
    assert min(stats.undisturbed(series, for_mean=True)[0]) > 0


def test_the_driver_sees_a_neighbour_on_its_core_and_not_a_sleep(tmp_path):
    work = "for (clock_t end = clock() + CLOCKS_PER_SEC / 50; clock() < end;);"
    toy = write_toy(tmp_path / "toy", sign=WHEN_TIMED + work, open=WHEN_TIMED + "usleep(2000);")
    (toy / "sign.c").write_text("#include <time.h>\n" + (toy / "sign.c").read_text())
    done = bench_beside_a_neighbour(toy, "--rounds", 2)
    run = results.load(results.latest())
    _, signed, opened = run.records[0].series
    assert stats.summarise(opened).disturbed == 0
    if run.counter != "rdpmc":  # which does not count a neighbour's cycles in the first place
        assert stats.summarise(signed).disturbed > len(signed.samples) / 2
        assert stats.summarise(signed).mean < 0.8 * statistics.mean(signed.samples)
        assert "Interrupted samples" in done.stdout


@pytest.mark.outside
def test_supercops_interruptions_stay_out_of_the_mean(tmp_path):
    sigcycles("import", outside("supercop-data/dilithium3-20260330.data"), "--out", tmp_path)
    assert 150_000 < float(compared(tmp_path)["dilithium3"]["sign mean"]) < 200_000
    assert "Interrupted samples, left out: 3." in sigcycles("compare", tmp_path).stdout


@pytest.mark.parametrize("order", [1, -1])
def test_every_command_takes_the_best_founded_run(order, tmp_path):
    name = "sphincss128shake256simpler3"
    for number, samples in enumerate([[200], [245] * 8, [337]][::order]):
        record = record_of(name, "avx512", [signing(samples, by_mean=False)])
        results.save(run_with([record]), tmp_path / f"{number}.json")
    assert compared(tmp_path)[name]["sign median"] == "245"
    table = sigcycles("table", "sphincs-6.4", tmp_path, "--format", "csv", "--measured-only")
    assert next(csv.DictReader(io.StringIO(table.stdout)))["sign ours"] == "245"


def test_a_figure_that_rests_on_too_little_is_marked_in_every_format(tmp_path):
    results.save(run_with([record_of("skcn", "ref", [signing([777] * 3)])]), tmp_path / "r.json")
    for command in (["compare"], ["table", "skcn-4"]):
        for style in ("text", "md", "tex"):
            assert "777?" in sigcycles(*command, tmp_path, "--format", style).stdout
        assert "too few samples" in sigcycles(*command, tmp_path, "--format", "csv").stdout
    row = compared(tmp_path, "--columns", "sign", "--spread")["skcn"]
    assert (row["sign"], row["sign count"], row["sign spread"]) == ("777", "3", "0")


@pytest.mark.parametrize("origin", ["measured", "imported"])
@pytest.mark.parametrize(
    ("name", "chance", "by_mean"),
    [("theirs", 0.5, True), ("theirs", 1, False), ("dilithium2", 1, True), ("sha256", 0.5, False)],
)
def test_one_rule_says_who_retries(name, chance, by_mean, origin, tmp_path):
    run = run_with([record_of(name, None, [signing(attempts(48, chance), by_mean=False)])])
    run.origin = origin
    results.save(run, tmp_path / "run.json")
    assert results.load(tmp_path / "run.json").records[0].series[0].by_mean == by_mean


def test_a_stateful_scheme_signs_with_its_traversal_and_says_so(tmp_path):
    record = scheme("xmsssha210512", "standard", 9092, 132, 100)
    results.save(run_with([record]), tmp_path / "run.json")
    assert "101§" in sigcycles("compare", tmp_path).stdout
    record.series.append(Series("sign-bds", by_mean=True, turns=[Turn(0, 1.0, [1000] * 30)]))
    results.save(run_with([record]), tmp_path / "run.json")
    row = compared(tmp_path)["xmsssha210512"]
    assert (row["sign mean"], row["signatures per key"]) == ("1000", "1024")
    assert "stateful key" in sigcycles("compare", tmp_path).stdout


def test_a_yardstick_or_a_stateful_scheme_displaces_only_its_like():
    better = [scheme(name, "standard", 10, 10, 10) for name in ("ed25519", "xmsssha210512")]
    (field,) = scheme_comparison.fields([run_with([*better, scheme("x", "research", 99, 99, 99)])])
    assert all(each.on_front for each in field.schemes)


@pytest.mark.parametrize(
    ("unit", "per_second", "text"),
    [
        ("ticks", 2e9, "34.0"),
        ("cycles", 4e9, "17.0"),
        ("ns", None, "68.0"),
        ("ticks", None, "68,000 ticks"),
    ],
)
def test_times_are_converted_by_the_runs_own_counter(unit, per_second, text):
    run = run_with([record_of("ksnots", "ref", [signing([68_000] * 9, by_mean=False)])])
    run.unit, run.per_second = unit, per_second
    grid = papers.fill("k2sn-4", [run])
    assert grid.rows[1][2].text == text
    assert any("no frequency" in note for note in grid.notes) == text.endswith("ticks")


def test_a_file_of_the_first_release_keeps_its_medians():
    """The medians are those that the first release gave for this file."""
    run = results.load(Path(__file__).parents[1] / "released" / "result-v1.json")
    query = {"primitive": "skcn", "variant": "avx2", "statistic": "median"}
    medians = [evaluate(Query(operation=op, **query), [run]) for op in ("keypair", "sign", "open")]
    assert medians == [66627.5, 147833.5, 56240.0]
