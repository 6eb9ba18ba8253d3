"""Which primitives a PATTERN on the command line stands for."""

import fnmatch
import re
from collections.abc import Sequence
from typing import NamedTuple


class Names(NamedTuple):
    """What people call one primitive."""

    name: str
    family: str = ""
    group: str | None = None  # "SLH-DSA-SHA2"
    aliases: tuple[str, ...] = ()  # "SLH-DSA-SHA2-128s"


def matching(pattern: str, candidates: Sequence[Names]) -> set[Names]:
    """A family, a name or a glob; failing that, a group or a standard's name, or their first
    words. `=NAME` is that primitive alone. Letter case never matters."""
    pattern = pattern.lower()
    if pattern.startswith("="):
        return {names for names in candidates if names_in_full(pattern, names)}
    exact = {n for n in candidates if pattern == n.family or fnmatch.fnmatchcase(n.name, pattern)}
    return exact or {names for names in candidates if _is_called(pattern, names)}


def names_in_full(pattern: str, names: Names) -> bool:
    spellings = {_letters(name) for name in (names.name, *names.aliases)}
    return not _is_glob(pattern) and _letters(pattern) in spellings


def _is_called(pattern: str, names: Names) -> bool:
    spoken = [name.lower() for name in (names.name, names.group or "", *names.aliases) if name]
    if _is_glob(pattern):
        return any(fnmatch.fnmatchcase(name, pattern) for name in spoken)
    words = (re.findall("[a-z0-9]+", name) for name in spoken)
    beginnings = {"".join(each[:count]) for each in words for count in range(1, len(each) + 1)}
    return _letters(pattern) in beginnings


def _is_glob(pattern: str) -> bool:
    return any(character in pattern for character in "*?[")


def _letters(name: str) -> str:
    return re.sub(r"[-_+=\s]", "", name.lower())
