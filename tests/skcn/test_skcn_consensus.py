"""Key consensus: the paper's Theorem 1 and Propositions 1 to 3, for every residue."""

import numpy as np
import pytest

from lattice.lattice_model import N, call, residues
from skcn.skcn_model import EVERY, SCHEMES
from support import cases

SKCN_ONLY = pytest.mark.parametrize(
    ("name", "variant"), [case for case in cases("skcn") if case.values[0] == "skcn"]
)


def errors(largest):
    """For each residue of a piece: both extremes, and something between."""
    between = np.random.default_rng(1).integers(-largest, largest + 1, 256 * N, np.int32)
    return [np.full_like(between, -largest), np.full_like(between, largest), between]


def con(name, variant, r):
    return call(name, variant, "split", [len(r)] * 2, r, len(r))


def of_two(name, variant, function, a, b):
    return call(name, variant, function, [len(a)], a, b, len(a))


@EVERY
def test_con_and_use_hint_follow_their_definitions(name, variant):
    scheme = SCHEMES[name]
    for r in residues(scheme.q):
        assert np.array_equal(con(name, variant, r), scheme.split(r))
        used = of_two(name, variant, "use_hint", np.ones_like(r), r)
        assert np.array_equal(used, scheme.use_hint(1, r))


@SKCN_ONLY
def test_theorem_1_close_values_reach_consensus(name, variant):
    q, k = SCHEMES[name].q, SCHEMES[name].intervals
    distances = errors((q - 1) // (2 * k))
    for r in residues(q):
        key, signal = con(name, variant, r)
        for distance in distances:
            assert np.array_equal(of_two(name, variant, "rec", (r + distance) % q, signal), key)
        too_far = (r + q // (2 * k) + 1) % q
        assert np.all(of_two(name, variant, "rec", too_far, signal) != key)


@EVERY
def test_proposition_1_a_hint_recovers_the_high_bits(name, variant):
    scheme = SCHEMES[name]
    shifts = errors(scheme.v_bound - 1)
    for r in residues(scheme.q):
        high = con(name, variant, r)[0]
        for v in shifts:
            moved, hint = (r + v) % scheme.q, of_two(name, variant, "make_hint", r, v)
            assert np.array_equal(hint, con(name, variant, moved)[0] != high)
            assert np.array_equal(of_two(name, variant, "use_hint", hint, moved), high)


@SKCN_ONLY
def test_proposition_2_any_hint_gives_a_nearby_value(name, variant):
    q, k = SCHEMES[name].q, SCHEMES[name].intervals
    for r in residues(q):
        for hint in (0, 1):
            high = of_two(name, variant, "use_hint", np.full_like(r, hint), r)
            gap = (r - (2 * q * high + k) // (2 * k)) % q
            assert np.minimum(gap, q - gap).max() <= q / k + 1 / 2


@EVERY
def test_proposition_3_a_small_low_part_keeps_the_high_bits(name, variant):
    scheme = SCHEMES[name]
    bound = scheme.q / 2 - scheme.intervals * scheme.u if name == "skcn" else scheme.r0_bound
    shifts = errors(scheme.u)
    for r in residues(scheme.q):
        high, low = con(name, variant, r)
        far_from_an_edge = abs(low) < bound
        for z in shifts:
            changed = con(name, variant, (r - z) % scheme.q)[0] != high
            assert not np.any(changed & far_from_an_edge)
