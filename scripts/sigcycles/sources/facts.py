"""What is known of a primitive by its name, whoever implements it."""

import fnmatch
import functools

import msgspec

from sigcycles.files import PACKAGE, read_toml
from sigcycles.sources import catalog, peer_sets
from sigcycles.sources.catalog import Status
from sigcycles.sources.patterns import Names


class Facts(msgspec.Struct, frozen=True):
    """None stands for not known."""

    names: Names
    status: Status | None = None
    level: int | None = None
    retries: bool | None = None
    signatures: int | None = None  # that a stateful key may make
    classical: bool = False


class _Scheme(msgspec.Struct, forbid_unknown_fields=True):
    """others.toml explains the fields."""

    match: list[str]
    status: Status | None = None
    retries: bool | None = None
    classical: bool = False
    signatures: int | None = None
    levels: dict[str, int] = {}


@functools.cache
def _others() -> dict[str, _Scheme]:
    return read_toml(PACKAGE / "sources" / "others.toml", dict[str, _Scheme])


@functools.cache
def of(primitive: str) -> Facts:
    def fits(glob: str) -> bool:
        return fnmatch.fnmatchcase(primitive, glob)

    listed = ((group, s) for group, s in _others().items() if any(map(fits, s.match)))
    group, other = next(listed, (None, _Scheme([])))
    if ours := catalog.measurable().get(primitive) or peer_sets.all_sets().get(primitive):
        names = ours.names._replace(group=ours.group or group)
        return Facts(names, ours.status, ours.level, ours.retries, ours.signatures, other.classical)
    level = next((bits for glob, bits in other.levels.items() if fits(glob)), None)
    names = Names(primitive, group=group)
    return Facts(names, other.status, level, other.retries, other.signatures, other.classical)
