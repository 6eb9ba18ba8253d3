"""Tables and plots of the user's choosing, and all of a paper's tables at once."""

import csv
import io
import itertools
import re
import subprocess

import pytest

from made_up import run_with, scheme
from sigcycles.reporting import addition_chains, table_language
from sigcycles.runs import results
from sigcycles.runs.results import Machine
from support import sigcycles
from typesetting import tool

ICE_LAKE = Machine("A Xeon", "x86_64, family 6, model 106, stepping 6", None, None, None)
ZEN_3 = Machine("An EPYC", "x86_64, family 25, model 1, stepping 1", None, None, None)


@pytest.fixture
def folder(tmp_path):
    def save(name, machine, per_second, *records, origin="measured"):
        run = run_with([*records], machine)
        run.per_second, run.origin = per_second, origin
        results.save(run, tmp_path / "results" / name)

    fast, slow = (
        scheme("mldsa44", None, 2420, 1312, t, variant=v) for t, v in ((999, "avx2"), (3999, "ref"))
    )
    save("ice/a.json", ICE_LAKE, 2e9, fast, slow, scheme("slhdsa256ssha2", None, 29792, 64, 49_999))
    save("zen/deeper/b.json", ZEN_3, 4e9, scheme("mldsa44", None, 2420, 1312, 999))
    packed = Machine("GenuineIntel-000606a6", "amd64", None, None, None)
    save(
        "c.json",
        packed,
        2e9,
        scheme("falcon512dyn", None, 666, 897, 7999, variant=None),
        origin="imported",
    )
    (tmp_path / "results/zen/other.json").write_text("{}")
    return tmp_path / "results"


def rows(*arguments):
    done = sigcycles(*arguments, "--format", "csv")
    assert done.returncode == 0, done.stderr
    return list(csv.DictReader(io.StringIO(done.stdout)))


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ("--only ML-DSA --only falcon*", ["falcon512dyn", "mldsa44", "mldsa44"]),
        ("--level 5", ["slhdsa256ssha2"]),
        ("--level 2 --status standard", ["mldsa44", "mldsa44"]),
        ("--only =mldsa44 --each-variant", ["mldsa44"] * 3),
    ],
)
def test_choosing_schemes(options, names, folder):
    assert sorted(row["primitive"] for row in rows("compare", folder, *options.split())) == names


def test_columns_units_and_a_baseline(folder):
    options = "--columns", "verify,Signature", "--unit", "us", "--baseline", "ML-DSA-44"
    base, other = rows("compare", folder / "ice", *options)
    assert list(other)[-4:] == ["open", "open ratio", "signature", "signature ratio"]
    assert (base["unit"], base["open"], other["open"], other["open ratio"]) == (
        "us",
        "0.5",
        "25",
        "50",
    )


def test_the_released_csv_columns_stay_in_their_places(folder):
    released = "level,primitive,status,front,implementation,machine,origin,unit,keypair median,"
    released += "keypair mean,sign median,sign mean,open median,open mean,public key,secret key,"
    assert ",".join(rows("compare", folder)[0]).startswith(released + "signature,stack,code")


def test_machines_side_by_side_and_origins_together(folder):
    table = rows("compare", folder, "--side-by-side", "--together", "--columns", "open")
    times = {row["primitive"]: list(row.values())[2:] for row in table}
    assert times["mldsa44"] == ["0.5", "0.25"]
    assert times["falcon512dyn"] == ["4.0 †", "not measured"]


def test_another_length(folder):
    assert rows("compare", folder / "ice", "--length", 999)[0]["sign median"] == "not measured"
    assert "nothing was measured at 5 bytes" in sigcycles("compare", folder, "--length", 5).stderr


def test_an_empty_run_is_not_the_latest_and_shipped_results_are_offered(tmp_path):
    results.save(
        run_with([scheme("mine", "no such status", 1, 1, 1)]), tmp_path / "runs/run-1.json"
    )
    results.save(run_with([]), tmp_path / "runs/run-2.json")
    done = sigcycles("compare")
    assert ("not assessed" in done.stdout, "--shipped" in done.stderr) == (True, True)
    assert "slhdsa128ssha2" in sigcycles("compare", "--shipped", "--only", "slhdsa").stdout
    assert sigcycles("report", "--out", tmp_path / "site").returncode == 0
    assert "Ours:" not in sigcycles("table", "sphincs-6.1", tmp_path / "runs/run-2.json").stdout


OWN = """title = "Mine"
labels = ["scheme"]
columns = [
    { head = "verify", query = { operation = "verify", unit = "us" } },
    { head = "bytes", query = { operation = "signature" } },
]
rows = [
    { label = ["ML-DSA"], query = { primitive = "mldsa44" } },
    { label = ["Falcon"], query = { primitive = "falcon512dyn" } },
]
"""


def test_a_table_of_ones_own(folder):
    (folder / "mine.toml").write_text(OWN.replace("\n", "\r\n"), encoding="utf-8-sig")
    table = rows("table", folder / "mine.toml", folder / "ice", folder / "c.json")
    assert [list(row.values()) for row in table] == [
        ["ML-DSA", "0.5", "2420"],
        ["Falcon", "4.0 †", "666"],
    ]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('unit = "us"', 'unti = "us"', "unknown field `unti`"),
        ('unit = "us"', "scale = 0", "scale"),
        ('unit = "us"', 'variant = "neon"', "no variant 'neon'"),
        ('"mldsa44"', '"mldsa{n}"', "no fill for 'n'"),
        ('["Falcon"]', '["a", "b"]', "does not fit the columns"),
        ("title =", "title", "mine.toml"),
    ],
)
def test_a_fault_in_it_is_named(old, new, cause, folder):
    (folder / "mine.toml").write_text(OWN.replace(old, new))
    done = sigcycles("table", folder / "mine.toml", folder / "ice")
    assert (done.returncode, cause in done.stderr) == (1, True)


def test_a_plot_has_the_chosen_schemes_and_size_and_no_type_3_font(folder):
    command = "plot", "size-speed", folder / "ice", "--only", "ML-DSA", "--size", "3x4in", "--out"
    for kind in ("svg", "png", "pdf", "pdf"):
        assert sigcycles(*command, folder / f"plot.{kind}").returncode == 0
    drawn = (folder / "plot.svg").read_text()
    assert ("mldsa44" in drawn, "slhdsa" in drawn) == (True, False)
    assert 'width="216pt" height="288pt"' in drawn
    fonts = subprocess.check_output([tool("pdffonts"), folder / "plot.pdf"], text=True)
    assert ("TrueType" in fonts, "Type 3" in fonts) == (True, False)
    assert "needs a race" in sigcycles("plot", "peers", folder, "--out", folder).stderr


def is_a_chain(numbers):
    sums = ({a + b for a in numbers[:i] for b in numbers[:i]} for i in itertools.count(1))
    return numbers[0] == 1 and all(
        n in earlier for n, earlier in zip(numbers[1:], sums, strict=False)
    )


def test_the_addition_chains_are_chains_and_ours_are_the_shortest():
    for row in table_language.load("mqsoft-25")[1].rows:
        printed, ours = (
            [*map(int, row.paper[0].split(","))],
            addition_chains.shortest(row.query["of"]),
        )
        assert (is_a_chain(printed), is_a_chain(ours)) == (True, True)
        assert printed[-1] == ours[-1] == int(row.label[0]) - 1
        assert len(ours) <= len(printed) == row.paper[1] + 1
        assert (row.paper[3] == "yes") == (addition_chains.binary_length(ours[-1]) == row.paper[1])
    # The least numbers that need 1, 2, ... steps, from Knuth's section 4.6.3.
    lengths = [len(addition_chains.shortest(n)) - 1 for n in range(1, 128)]
    assert [lengths.index(steps) + 1 for steps in range(1, 11)] == [
        2,
        3,
        5,
        7,
        11,
        19,
        29,
        47,
        71,
        127,
    ]


def test_reproduce_fills_what_this_cpu_can_and_measures_nothing_twice(tmp_path):
    first = sigcycles("reproduce", "SKCN", "--out", tmp_path)
    assert first.returncode == 0
    assert re.match(r"\d+ tables; measuring should take", first.stderr)
    assert {path.suffix for path in tmp_path.glob("tables/skcn-4.*")} == {".md", ".csv", ".tex"}
    table = (tmp_path / "tables/skcn-4.md").read_text().splitlines()
    gaps = [line for line in table if "| not measured" in line]
    assert [line for line in gaps if ", ref" in line or "avx" not in line] == []
    assert (tmp_path / "index.html").exists()
    again = sigcycles("reproduce", "skcn", "--out", tmp_path)
    assert (again.returncode, "Measuring for" in again.stderr) == (0, False)
    assert "did you mean skcn" in sigcycles("reproduce", "skn", "--out", tmp_path).stderr
