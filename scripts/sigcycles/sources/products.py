"""The [product] of a sets.toml: one set for every choice of a value on each axis."""

import functools
import itertools
import math
from collections.abc import Mapping
from typing import Any

import msgspec

from sigcycles.sources.layers import merge

Fields = dict[str, Any]
Variables = dict[str, int | str]


class Product(msgspec.Struct, forbid_unknown_fields=True):
    """In `name` and in every string of `fields`, {x} stands for the variable x. A string that then
    begins with "=" is a number: a sum of products of powers, such as "= 4 + 2 ^ h * n"."""

    name: str
    # A value sets the variable that is named like its axis, or is a table of several variables.
    axes: dict[str, list[int | str | Variables]]
    fields: Fields
    unlisted: Fields = {}  # more fields, for a set that has no entry under [sets]

    def with_entries(self, entries: Mapping[str, Fields]) -> dict[str, Fields]:
        """The product's sets, each completed by its entry, and then the entries that remain."""
        choices = [
            [value if isinstance(value, dict) else {axis: value} for value in values]
            for axis, values in self.axes.items()
        ]
        sets = {}
        for choice in itertools.product(*choices):
            variables = merge(*choice)
            name = _filled(self.name, variables)
            sets[name] = merge(_filled(self.fields, variables), entries.get(name, self.unlisted))
        return sets | {name: fields for name, fields in entries.items() if name not in sets}


def _filled(value: Any, variables: Variables) -> Any:
    if isinstance(value, dict):
        return {key: _filled(item, variables) for key, item in value.items()}
    if isinstance(value, list):
        return [_filled(item, variables) for item in value]
    if not isinstance(value, str):
        return value
    try:
        text = value.format_map(variables)
        return _number(text[1:], variables) if text.startswith("=") else text
    except (KeyError, ValueError) as error:
        raise ValueError(f"{value!r} cannot be filled in: {error}") from error


def _number(formula: str, variables: Variables) -> int:
    def power(text: str) -> int:
        numbers = (int(variables.get(word.strip(), word)) for word in text.split("^"))
        return functools.reduce(pow, numbers)

    return sum(math.prod(map(power, term.split("*"))) for term in formula.split("+"))
