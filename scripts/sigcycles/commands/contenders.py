"""Which of others' implementations the patterns on a command line choose."""

from collections.abc import Collection, Sequence

from sigcycles.errors import Error, unknown
from sigcycles.sources import catalog, facts
from sigcycles.sources.catalog import ParameterSet
from sigcycles.sources.patterns import matching


def select(
    patterns: Sequence[str], others: Collection[str], also: Sequence[ParameterSet] = ()
) -> tuple[list[ParameterSet], set[str]]:
    """Our sets that the patterns stand for, and those of the `others`, which are primitives that
    we may lack. A pattern must match one or the other."""
    known = {s.name for s in (*catalog.all_sets().values(), *also)}
    names = [facts.of(name).names for name in {*others} - known]
    ours, chosen = [], set()
    for pattern in patterns:
        chosen |= (matched := {each.name for each in matching(pattern, names)})
        try:
            catalog.select([pattern], experiments_too=True, also=also)
            ours.append(pattern)
        except Error:
            if not matched and not names:
                raise
            if not matched:
                raise unknown("pattern", pattern, {*known, *others}) from None
    sets = catalog.select(ours, experiments_too=True, also=also) if ours else []
    return sets, chosen | {s.name for s in sets}
