"""audits.json: which directories passed which timing audits. The constant-time claim of an
exported directory is made from it, and lapses when any of the directory's files changes."""

from pathlib import Path

import msgspec

from sigcycles.files import SOURCES, write_atomically
from sigcycles.sources.assemble import source_digest
from sigcycles.sources.variants import DECLARED

PATH = SOURCES / "audits.json"
KINDS = ("constant-time", "division")
SHIPPED_LEVEL = "-O3"


class Entry(msgspec.Struct):
    source: str
    compilers: list[str] = []  # their versions
    passed: dict[str, list[str]] = {}  # the compiler lines, by kind of audit
    failed: dict[str, list[str]] = {}


def load(path: Path = PATH) -> dict[str, Entry]:
    """By PRIMITIVE/VARIANT."""
    return msgspec.json.decode(path.read_bytes(), type=dict[str, Entry])


def needed_lines(kind: str, variant: str) -> set[str]:
    """MemorySanitizer, which stands in where valgrind cannot run, is clang's alone."""
    both = kind == "division" or DECLARED[variant].valgrind
    return {f"{make} {SHIPPED_LEVEL}" for make in (["gcc", "clang"] if both else ["clang"])}


def claims_constant_time(primitive: str, variant: str, path: Path = PATH) -> bool:
    entry = load(path).get(f"{primitive}/{variant}")
    return (
        entry is not None
        and entry.source == source_digest(primitive, variant)
        and not any(entry.failed.values())
        and all(needed_lines(kind, variant) <= {*entry.passed.get(kind, ())} for kind in KINDS)
    )


def note(
    primitive: str, variant: str, kind: str, line: str, version: str, ok: bool, path: Path = PATH
) -> None:
    entries, source = load(path), source_digest(primitive, variant)
    entry = entries.get(name := f"{primitive}/{variant}")
    if entry is None or entry.source != source:
        entry = entries[name] = Entry(source)
    entry.compilers = sorted({*entry.compilers, version})
    for lines, belongs in ((entry.passed, ok), (entry.failed, not ok)):
        if kept := sorted({*lines.pop(kind, ())} - {line} | ({line} if belongs else set())):
            lines[kind] = kept
    rows = (
        msgspec.json.encode({name: entries[name]}, order="sorted")[1:-1] for name in sorted(entries)
    )
    write_atomically(path, b"{\n" + b",\n".join(rows) + b"\n}\n")
