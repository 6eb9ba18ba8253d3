import re

import pytest
from hypothesis import settings

import support

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

# With --complete, a test may skip only for these reasons.
EXPECTED_SKIPS = r"this CPU lacks|is too slow to have a checksum"


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the exhaustive tests")
    parser.addoption("--slow", action="store_true", help="run the slow tests, and only those")
    parser.addoption(
        "--complete",
        action="store_true",
        help="fail a test that lacks its outside data or a tool, as CI does",
    )


def tier(item):
    """An exhaustive test of a set that is itself exhaustive counts as slow."""
    exhaustive = len([*item.iter_markers("exhaustive")])
    if exhaustive > 1 or item.get_closest_marker("slow"):
        return "slow"
    return "exhaustive" if exhaustive else "ordinary"


def pytest_collection_modifyitems(config, items):
    tiers = {"ordinary", "exhaustive"} if config.getoption("--all") else {"ordinary"}
    tiers = {"slow"} if config.getoption("--slow") else tiers
    with_outside = config.getoption("--complete") or support.VECTORS.is_dir()

    def is_chosen(item):
        return tier(item) in tiers and (with_outside or not item.get_closest_marker("outside"))

    config.hook.pytest_deselected(items=[item for item in items if not is_chosen(item)])
    items[:] = filter(is_chosen, items)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--complete"):
        reason = report.longrepr[2]
        if not re.search(EXPECTED_SKIPS, reason):
            report.outcome, report.longrepr = "failed", f"Not expected with --complete: {reason}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    support.may_read_outside = item.get_closest_marker("outside") is not None
    return (yield)


@pytest.fixture(autouse=True)
def _own_runs_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SIGCYCLES_RUNS", str(tmp_path / "runs"))
