"""Compiling LaTeX as an author would."""

import re
import shutil
import subprocess

import pytest


def tool(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def complaints(folder, tables, packages="booktabs,longtable"):
    """What pdfLaTeX finds too wide, too tall or wrong about these tables in an article."""
    body = "\n\\clearpage\n".join(tables)
    start = rf"\documentclass{{article}}\usepackage{{{packages}}}\begin{{document}}"
    (folder / "paper.tex").write_text(f"{start}\n{body}\n\\end{{document}}\n")
    for _ in range(2):  # a longtable learns its widths in the first pass
        subprocess.run(
            [tool("pdflatex"), "-interaction=batchmode", "paper.tex"],
            cwd=folder,
            capture_output=True,
        )
    log = (folder / "paper.log").read_text(errors="replace")
    assert (folder / "paper.pdf").exists()
    return re.findall(r"^(?:! |Overfull|.*Float too large|.*multiply.defined).*", log, re.MULTILINE)
