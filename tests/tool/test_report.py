import itertools
import json
import os
import re
import shutil
import subprocess
from urllib.parse import unquote

import pytest

from made_up import run_with, scheme
from sigcycles.reporting import plots
from sigcycles.runs import results
from support import sigcycles

HOSTILE = "<script>document.title='taken'</script>$x^$"
RUN = run_with(
    [
        scheme("slhdsa128fsha2", "standard", 17088, 32, 9000, variant="avx512"),
        scheme("slhdsa128fsha2", "standard", 17088, 32, 90_000, variant="ref"),
        scheme("slhdsa128fsha2", "standard", 17088, 32, 30_000, variant=None),
        scheme("sphincsf128sha256simpler3", "superseded", 17088, 32, 9001, variant="avx512"),
        scheme("unsafe", "broken", 33, 400_000, 100_000),
        scheme(HOSTILE, None, 500, 500, 800),
        *(scheme(f"crowded{i}", "research", 300 - i, 9, 2000 + i) for i in range(8)),
    ]
)
pytestmark = pytest.mark.xdist_group("report")

USE_THE_PAGE = """<script>
const section = document.getElementById("schemes"), input = section.querySelector("input");
const names = (rows) => [...rows].filter((r) => !r.hidden).map((r) => r.cells[1].textContent);
const shown = () => names(section.querySelector("tbody").rows);
const sign = [...section.querySelectorAll("th")].find((head) => head.textContent === "sign");
const seen = {title: document.title, broken: names(section.querySelectorAll("tr.broken"))};
sign.click(); seen.ascending = shown();
sign.click(); seen.descending = shown();
input.value = "STANDARD slh"; input.dispatchEvent(new Event("input")); seen.filtered = shown();
addEventListener("load", () => {
  seen.images = [...document.images].map((image) => image.naturalWidth > 0);
  document.body.textContent = "SEEN" + encodeURIComponent(JSON.stringify(seen)) + "NEES";
});
</script>"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    results.save(RUN, folder / "run.json")
    assert sigcycles("report", folder / "run.json", "--out", folder).returncode == 0
    return folder


def test_the_page_is_offline_and_each_plot_is_also_a_file(folder):
    assert not re.search(r'(src|href)="(?!data:|#)', (folder / "index.html").read_text())
    names = ["size-speed", "signing-times", "variants", "peers", "papers", "lengths"]
    files = {f"{name}.{kind}" for name in names for kind in ("svg", "pdf")}
    assert {path.name for path in (folder / "plots").iterdir()} == files


def test_in_a_browser(folder):
    if not (browser := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    page = folder / "used.html"
    page.write_text((folder / "index.html").read_text().replace("</body>", USE_THE_PAGE))
    options = ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking"]
    options += ["--disable-quic", "--disable-component-update", "--disable-sync"]
    options += [
        f"--user-data-dir={folder}/profile",
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
    ]
    dom = subprocess.check_output(
        [browser, *options, "--dump-dom", page.as_uri()], text=True, timeout=120
    )
    seen = json.loads(unquote(re.search("SEEN(%.*)NEES", dom)[1]))
    assert seen["title"] == "sigcycles report"
    assert seen["ascending"][0] == HOSTILE
    assert seen["ascending"][-1] == seen["descending"][0] == "unsafe"
    assert (seen["filtered"], seen["broken"]) == (["slhdsa128fsha2"], ["unsafe"])
    assert seen["images"] == [True] * 6


def test_no_two_point_labels_overlap():
    figure = next(plots.all_plots([RUN], [])).figure
    for axes in figure.axes:
        boxes = [text.get_window_extent() for text in axes.texts]
        assert len(boxes) >= 2
        assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
