"""The report, as a reader uses it in a real browser."""

import itertools
import re
import subprocess

import pytest
from playwright.sync_api import sync_playwright

from made_up import run_with, scheme
from sigcycles.reporting import plots
from sigcycles.runs import results
from sigcycles.runs.results import Machine
from support import sigcycles
from typesetting import complaints, tool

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

OTHER = run_with(
    [scheme("slhdsa128fsha2", "standard", 17088, 32, 4000)], Machine("Other", "y", None, None, None)
)
RUN.per_second = OTHER.per_second = 1e9
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    results.save(RUN, folder / "run.json")
    results.save(OTHER, folder / "other.json")
    assert sigcycles("report", folder, "--out", folder).returncode == 0
    return folder


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=tool("chromium"), args=QUIET)


@pytest.fixture
def page(browser, folder):
    page, errors = browser.new_page(has_touch=True), []
    page.on("pageerror", errors.append)
    page.goto((folder / "index.html").as_uri())
    yield page
    assert (errors, page.title()) == ([], "sigcycles report")
    page.close()


def column(page, number=1):
    return page.locator(f"#schemes tbody td:nth-child({number})").all_text_contents()


def box(page, head):
    return page.locator("#schemes").get_by_label(f"Filter {head}", exact=True)


def test_the_page_is_offline_and_each_plot_is_also_a_file(folder):
    assert not re.search(r'(src|href)="(?!data:|#)', (folder / "index.html").read_text())
    names = ["size-speed", "signing-times", "variants", "peers", "papers", "lengths"]
    files = {f"{name}.{kind}" for name in names for kind in ("svg", "pdf")}
    assert {path.name for path in (folder / "plots/model-cpu").iterdir()} == files


def test_numbers_sort_as_numbers(page):
    head = page.locator("#schemes").get_by_role("button", name=re.compile("^sign( |$)"))
    head.click()
    assert (column(page)[0], column(page)[-1]) == (HOSTILE, "unsafe")
    head.click()
    assert column(page)[0] == "unsafe"


def test_filters_go_by_column_and_the_plots_follow(page):
    box(page, "scheme").fill("SLH-DSA")
    assert (column(page), page.locator(".point").count()) == (["slhdsa128fsha2"], 2)
    box(page, "bytes signature").fill("<8000")
    assert "Nothing matches" in page.locator("#schemes").inner_text()
    box(page, "scheme").fill("")
    assert len(column(page)) == 10
    page.get_by_label("Status", exact=False).first.select_option("sound")
    assert "unsafe" not in column(page)


def test_choices_survive_reload_and_back(page):
    everything = column(page)
    page.select_option("[name=status]", "standard")
    box(page, "scheme").press_sequentially("nothing")
    page.reload()
    assert (column(page), box(page, "scheme").input_value()) == ([], "nothing")
    page.go_back()
    assert (column(page), page.input_value("[name=status]")) == (["slhdsa128fsha2"], "standard")
    page.go_back()
    assert column(page) == everything


def test_two_machines_and_two_units(page):
    page.select_option("[name=other]", "other")
    assert [column(page, n)[0] for n in (6, 7)] == ["9.001", "4.001"]
    page.select_option("[name=unit]", "cycles")
    assert column(page, 6)[0] == "9,001"


def test_a_point_names_itself_on_hover_and_on_tap(page):
    page.select_option("[name=status]", "broken")
    for act in (page.locator(".point").first.hover, page.locator(".point").last.tap):
        page.mouse.move(0, 0)
        assert page.get_by_role("tooltip").count() == 0
        act()
        assert page.get_by_role("tooltip").inner_text().startswith("unsafe (broken)")


def test_a_table_is_taken_away_as_it_is_filtered(page, tmp_path):
    def taken(kind):
        with page.expect_download() as download:
            page.locator("#schemes").get_by_role("button", name=kind).click()
        return download.value.path().read_text()

    assert [line for line in complaints(tmp_path, [taken("LaTeX")]) if line[0] == "!"] == []
    page.select_option("[name=status]", "superseded")
    assert complaints(tmp_path, [taken("LaTeX")]) == []
    page.select_option("[name=status]", "")
    box(page, "scheme").fill("unsafe")
    assert taken("CSV").splitlines()[1:] == [
        "unsafe,broken,128,100.001,100.001,100.001,33,400000,32,stateless,avx2"
    ]


def test_on_a_phone_the_name_stays_in_view_and_plots_stack(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.locator("#schemes .scroll").evaluate("node => node.scrollLeft = 500")
    assert 0 <= page.locator("#schemes tbody td").first.bounding_box()["x"] < 30
    upper, lower = (plot.bounding_box() for plot in page.locator("#scatter svg").all())
    assert upper["y"] + upper["height"] <= lower["y"] + 1
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_printing_drops_no_row(page, tmp_path):
    page.set_viewport_size({"width": 1000, "height": 200})
    page.pdf(path=tmp_path / "page.pdf")
    text = subprocess.check_output([tool("pdftotext"), tmp_path / "page.pdf", "-"], text=True)
    assert all(name in text for name in ("crowded7", "unsafe", "stateless", "256s simple"))


def test_no_two_point_labels_overlap():
    figure = next(plots.all_plots([RUN], [])).figure
    for axes in figure.axes:
        boxes = [text.get_window_extent() for text in axes.texts]
        assert len(boxes) >= 2
        assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
