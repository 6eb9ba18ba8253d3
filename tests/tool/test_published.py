"""What the project publishes agrees with its result files and with the sources that ship."""

from sigcycles.reporting import peer_speedups
from sigcycles.reporting.render import as_markdown
from sigcycles.runs import results
from support import ROOT

RESULTS = ROOT / "results"


def test_the_headline_is_what_the_result_files_give_today():
    runs = [results.load(path) for path in results.below(RESULTS / "runs")]
    headline = peer_speedups.headline(runs)
    assert headline.rows
    assert as_markdown(headline) in (ROOT / "README.md").read_text(), "run `make report`"


def test_no_figure_is_from_an_edited_tree():
    for path in results.below(RESULTS / "runs"):
        assert not results.load(path).revision.endswith("-dirty"), path.name


def test_the_results_stay_under_15_megabytes():
    assert sum(path.stat().st_size for path in RESULTS.rglob("*") if path.is_file()) < 15e6
