"""What the code on the SHA extensions must keep to in order to be fast."""

import re
import subprocess

import pytest

from sigcycles.building import build
from support import cases, compiler, runnable

OTHER_LINES = [f"{cc} {level}" for cc in ("gcc", "clang") for level in ("-O2", "-Os", "-O")]
LINES = ["gcc", "clang", *(pytest.param(cc, marks=pytest.mark.exhaustive) for cc in OTHER_LINES)]


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize(("name", "variant"), cases("*", variants=["shani"]))
def test_no_function_mixes_them_with_wide_registers(name, variant, line):
    """On Zen 3 a round instruction takes 86 cycles, and not 1, while an upper half is in use."""
    built = build.build(runnable(name, variant), compiler(line))
    listing = ["objdump", "-d", "--no-show-raw-insn", *built.objects]
    functions = re.findall(r"<(\S+)>:\n((?:.+\n)+)", subprocess.check_output(listing, text=True))
    with_sha = {function: code for function, code in functions if "\tsha256" in code}
    assert with_sha
    assert [function for function, code in with_sha.items() if "%ymm" in code] == []
    assert [function for function, code in with_sha.items() if "vzeroupper" not in code] == []
