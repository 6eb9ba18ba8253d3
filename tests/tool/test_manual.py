"""The manual's links lead somewhere, its commands stand alone, and its guide runs as written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from sigcycles.cli import cli
from support import ROOT
from toy import write_toy

PAGES = [ROOT / "README.md", ROOT / "results/README.md", *sorted(ROOT.glob("docs/*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^)# ]*)#?([^) ]*)\)", page.read_text()):
        target = page.parent / (name or page.name)
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


@pytest.mark.parametrize("name", cli.commands)
def test_each_help_has_a_whole_summary_and_an_example(name):
    command = cli.commands[name]
    assert command.get_short_help_str(70).endswith(".")
    assert not command.get_short_help_str(70).endswith("...")
    assert f"sigcycles {name} " in command.help.partition("Example")[2]


def test_a_scheme_of_ones_own_gets_into_a_table(tmp_path):
    write_toy(tmp_path / "mine")
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/your-scheme.md").read_text(), re.DOTALL)
    script = "".join(blocks).replace(" --out run.json", " --rounds 1 --out run.json")
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)
    assert "myscheme" in (tmp_path / "table.tex").read_text()
    assert (tmp_path / "size-speed.pdf").exists()
