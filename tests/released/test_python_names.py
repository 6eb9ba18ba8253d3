"""Programs written against the first release's Python keep working."""

import importlib
import inspect
from pathlib import Path

import pytest

# A line for each module: its public names, with the parameters of those that are functions.
RELEASED = [
    line.split() for line in Path(__file__).with_name("python_names.txt").read_text().splitlines()
]


def member(owner, name):
    if hasattr(owner, name):
        return getattr(owner, name)
    return owner.__dataclass_fields__[name]


@pytest.mark.parametrize("line", RELEASED, ids=lambda line: line[0])
def test_every_public_name_is_there_and_takes_its_arguments(line):
    for entry in line[1:]:
        path, is_function, listed = entry.removesuffix(")").partition("(")
        found = importlib.import_module(line[0])
        for name in path.split("."):
            found = member(found, name)
        if is_function:
            positional, _, named = listed.partition("*")
            arguments = ["self"] * ("." in path) + [a for a in positional.split(",") if a]
            keywords = {name: name for name in named.split(",") if name}
            bound = inspect.signature(found).bind(*arguments, **keywords).arguments
            assert [name for name, value in bound.items() if name != value] == [], entry


def test_an_alias_is_the_module_itself():
    from sigcycles import catalog
    from sigcycles.sources import catalog as moved

    assert catalog is moved
