"""The primitives that the wrappers in peers/openssl offer."""

import functools

import msgspec

from sigcycles.files import SOURCES
from sigcycles.sources import catalog
from sigcycles.sources.catalog import ParameterSet

FOLDER = SOURCES / "peers" / "openssl"
_OUR_OWN_FIELDS = ("family", "entry", "uses", "params", "probes", "tags", "needs")


@functools.cache
def all_sets() -> dict[str, ParameterSet]:
    shared = {
        name: {k: v for k, v in msgspec.to_builtins(ours).items() if k not in _OUR_OWN_FIELDS}
        for name, ours in catalog.all_sets().items()
    }
    return {
        s.name: s for s in catalog.read_sets(FOLDER / "sets.toml", {"family": "openssl"}, shared)
    }


def yardsticks() -> list[ParameterSet]:
    """What the pattern `openssl` selects: the well-known schemes that others are held against."""
    ours = catalog.all_sets()
    return [
        s for s in all_sets().values() if s.name not in ours or s.params.get("KIND") == "ML_DSA"
    ]
