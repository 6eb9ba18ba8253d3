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
    parser.addoption(
        "--complete",
        action="store_true",
        help="fail a test that lacks its outside data or a tool, as CI does",
    )


def pytest_collection_modifyitems(config, items):
    left_out = set() if config.getoption("--all") else {"exhaustive"}
    if not (config.getoption("--complete") or support.VECTORS.is_dir()):
        left_out.add("outside")
    deselected = [item for item in items if any(map(item.get_closest_marker, left_out))]
    config.hook.pytest_deselected(items=deselected)
    items[:] = [item for item in items if not any(map(item.get_closest_marker, left_out))]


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
