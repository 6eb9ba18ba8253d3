"""The three variants: what each may use, how it is compiled, and whether this CPU runs it."""

import functools
import os
from collections.abc import Iterable
from pathlib import Path

VARIANTS = ("ref", "avx2", "avx512")

# Features are named as the compilers' -m options name them.
# AES-NI is left to the sets that use it, as gcc's -march=haswell does not include it.
_HASWELL = ("avx2", "bmi", "bmi2", "fma", "pclmul")
_SKYLAKE_X = (*_HASWELL, "avx512f", "avx512vl", "avx512bw", "avx512dq")
BASE_FEATURES = {"ref": (), "avx2": _HASWELL, "avx512": _SKYLAKE_X}

# Only avx512 is built for the host: -march=native would put AVX-512 into the other two.
FLAGS = {
    "ref": (),
    "avx2": ("-march=haswell", "-maes", "-mtune=native"),
    "avx512": ("-march=native", "-mtune=native"),
}

_LINUX_NAMES = {"bmi1": "bmi", "pclmulqdq": "pclmul", "sha_ni": "sha"}


def cpuinfo(field: str) -> str | None:
    """A field of the first processor in /proc/cpuinfo."""
    try:
        lines = Path("/proc/cpuinfo").read_text().splitlines()
    except OSError:
        return None
    fields = (line.partition(":") for line in lines)
    return next((value.strip() for key, _, value in fields if key.strip() == field), None)


@functools.cache
def cpu_features() -> frozenset[str]:
    """What the CPU has and Linux has enabled, less what SIGCYCLES_WITHOUT names."""
    flags = (cpuinfo("flags") or "").split()
    hidden = os.environ.get("SIGCYCLES_WITHOUT", "").lower().replace(",", " ").split()
    return frozenset(_LINUX_NAMES.get(flag, flag.replace("_", "")) for flag in flags) - {*hidden}


def why_unrunnable(features: Iterable[str]) -> str | None:
    missing = [feature for feature in features if feature not in cpu_features()]
    return f"this CPU lacks {', '.join(missing)}" if missing else None


def narrower(variant: str) -> tuple[str, ...]:
    """The variant itself, then those that it falls back on, widest first."""
    return VARIANTS[VARIANTS.index(variant) :: -1]
