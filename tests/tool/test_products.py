"""The [product] of a sets.toml."""

import pytest

from sigcycles.sources.products import Product


def product(**fields):
    axes = {"kind": [{"kind": "a", "n": 3}, {"kind": "b", "n": 5}], "h": [2, 10]}
    return Product("{kind}{h}", axes, fields, unlisted={"tags": ["rare"]})


def test_every_choice_is_a_set_and_entries_complete_them():
    sets = product(size="= 1 + 2 ^ h * n", like=["x{kind}"]).with_entries(
        {"b2": {"like": ["y"]}, "other": {"size": 7}}
    )
    assert sets == {
        "a2": {"size": 13, "like": ["xa"], "tags": ["rare"]},
        "a10": {"size": 3073, "like": ["xa"], "tags": ["rare"]},
        "b2": {"size": 21, "like": ["xb", "y"]},
        "b10": {"size": 5121, "like": ["xb"], "tags": ["rare"]},
        "other": {"size": 7},
    }


@pytest.mark.parametrize("text", ["{absent}", "= 2 * absent", "= kind", "= 2 - h", "{"])
def test_a_string_that_cannot_be_filled_in_is_named(text):
    with pytest.raises(ValueError, match="cannot be filled in") as caught:
        product(size=text).with_entries({})
    assert text in str(caught.value)
