"""Known answers, and both sides of every check that honest signatures never come near."""

import ctypes
import hashlib

import numpy as np
import pytest

from k2snmss import k2sn_model as model
from k2snmss.k2sn_model import output
from sigcycles.measuring.check import check
from sigcycles.sources import catalog
from stateful.stateful_api import Key, assert_stateful_answers
from support import (
    ShakeStream,
    assert_known_answer,
    cases,
    compiler,
    load,
    runnable,
    vectors,
    widest,
)

TREE = pytest.mark.parametrize(("name", "variant"), cases("k2snmss4"))
ONCE = pytest.mark.parametrize(("name", "variant"), cases("ksnots"))
MESSAGE = b"a message"


def known(name):
    found = [case for case in vectors("k2snmss.json") if case["primitive"] == name]
    assert found
    return found


@pytest.mark.outside
@pytest.mark.parametrize(("name", "variant"), cases("ksnots", "k2snmss[24]", "k2snmss10"))
def test_outside_vectors(name, variant):
    for case in known(name):
        assert_known_answer(load(name, variant), case)


@pytest.mark.outside
@TREE
@pytest.mark.parametrize("height", [2, 4, pytest.param(10, marks=pytest.mark.exhaustive)])
def test_outside_vectors_for_every_leaf(name, variant, height):
    for case in known(f"k2snmss{height}"):
        assert_stateful_answers(load(name, variant), case, height)


@pytest.mark.outside
@pytest.mark.parametrize(
    ("height", "leaves"),
    [
        (10, 2**10),
        pytest.param(16, 2**16, marks=pytest.mark.slow),
        pytest.param(20, 1025, marks=pytest.mark.slow),
    ],
)
def test_outside_vectors_of_tall_trees(height, leaves):
    library = load("k2snmss4", widest("k2snmss4"))
    assert_stateful_answers(library, known(f"k2snmss{height}")[0], height, leaves)


def test_own_checksum_at_height_10():
    outcome = check(runnable("k2snmss10", widest("k2snmss10")), compiler())
    assert (outcome.verdict, outcome.reason) == ("ok", "")


def test_the_family_is_marked_broken_and_claims_no_level():
    sets = catalog.select(["k2snmss"], named_only_too=True)
    assert {(s.status, s.level) for s in sets} == {("broken", None)}


def fitting(sigma):
    """The values of a KSN-OTS key under which `sigma` meets the equation, and those chosen."""
    digest = hashlib.sha256(bytes(40) + MESSAGE).digest()
    chosen = model.subset(int.from_bytes(digest, "little"))
    values = np.full((262, 64), 256)
    values[chosen[1]] = 0
    values[0] = (model.gswifft(model.derived_key(bytes(40), 0, 0), sigma) + 129) % 257
    return [model.pack(y) for y in values], chosen


def accepted(library, sigma, values):
    return library.open(bytes(sigma) + MESSAGE, bytes(40) + b"".join(values)) == MESSAGE


@ONCE
def test_the_norm_is_bounded_by_131(name, variant):
    library = load(name, variant)
    for position in 0, 31, 32, 500, 1023:
        for count in 0, 127, 128, 131, 132, 255:
            sigma = [131] * position + [count] + [131] * (1023 - position)
            assert accepted(library, sigma, fitting(sigma)[0]) == (count <= 131)


@ONCE
def test_every_coordinate_of_the_equation_is_exact(name, variant):
    library, sigma = load(name, variant), [3] * 1024
    values, _ = fitting(sigma)
    for j in range(64):
        for error in np.eye(64, dtype=int)[j], np.roll([1, -1] + [0] * 62, j):
            wrong = model.pack((model.unpack(values[0]) + error) % 257)
            assert not accepted(library, sigma, [wrong, *values[1:]])


def spelled_257(j):
    """Zero in every coordinate, but not in its packed form."""
    return bytes(j) + b"\1" + bytes(63 - j) + (1 << j).to_bytes(8, "little")


@ONCE
def test_values_must_be_canonical_whether_chosen_or_not(name, variant):
    library, sigma = load(name, variant), [3] * 1024
    values, chosen = fitting(sigma)
    others = sorted({*range(262)} - {*chosen})
    for place in chosen[1], others[0], others[-1]:
        assert accepted(library, sigma, [*values[:place], bytes(72), *values[place + 1 :]])
        for j in range(64):
            changed = [*values[:place], spelled_257(j), *values[place + 1 :]]
            assert not accepted(library, sigma, changed)


def accepted_with_path(library, index, path):
    """Under the root that this path leads to, so that only the path's own checks can fail."""
    secret, seeds = bytes(40), bytes(range(80))
    one_leaf = ctypes.byref(ctypes.c_uint32(index)), ctypes.c_size_t(1)
    node = output(library, "mss_leaves", 72, secret + bytes(72) + seeds, *one_leaf)
    for z, sibling in enumerate(path):
        children = (sibling, node) if index >> z & 1 else (node, sibling)
        node = output(library, "node_hash", 72, seeds, index >> z + 1, 513 + z, *children)
    keys, length = secret + node + seeds, ctypes.c_size_t(len(MESSAGE))
    part = output(library, "mss_sign_once", 19891, None, keys, index, MESSAGE, length)
    return library.open(part + b"".join(path) + MESSAGE, node + seeds) == MESSAGE


@TREE
def test_the_index_and_the_path_are_checked(name, variant):
    library, path = load(name, variant), [model.pack(np.full(64, 256))] * 4
    verdicts = [accepted_with_path(library, index, path) for index in (0, 15, 16, 2**24 - 1)]
    assert verdicts == [True, True, False, False]
    for z in range(4):
        assert not accepted_with_path(library, 5, [*path[:z], spelled_257(21 * z), *path[z + 1 :]])


@TREE
def test_the_adapter_gives_the_first_stateful_signature(name, variant):
    library = load(name, variant)
    key = Key.generate(library, 4, b"adapter")
    library.draw_from(ShakeStream(b"adapter"))
    pk, sk = library.keypair()
    assert (pk, library.sign(MESSAGE, sk)) == (key.pk, key.sign(MESSAGE) + MESSAGE)
    assert library.open(key.sign(MESSAGE) + MESSAGE, pk) == MESSAGE
