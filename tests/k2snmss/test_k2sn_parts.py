"""ChaCha20, the cover-free family and the node hash, against their definitions."""

import ctypes
import itertools
import random
import struct

import pytest

from k2snmss import k2sn_model as model
from k2snmss.k2sn_model import output
from support import Fenced, cases, load, vectors

EVERY = pytest.mark.parametrize(("name", "variant"), cases("k2snmss4"))
SEED = bytes(range(100, 140))


def stream(library, seed, number):
    return output(library, "chacha20_init", 128, seed, ctypes.c_uint32(number))


@EVERY
def test_chacha20_gives_the_block_of_rfc_8439(name, variant):
    library = load(name, variant)
    state = stream(library, bytes(range(32)) + bytes.fromhex("0000004a00000000"), 0x09000000)
    block = output(library, "chacha20_blocks", 64, state, 1, ctypes.c_size_t(1))
    assert block.hex().startswith("10f1e7e4d13b5915500fdd1fa32071c4")


@EVERY
def test_chacha20_at_every_count_stays_inside_its_buffers(name, variant):
    library, source, target = load(name, variant), Fenced(4 * 70), Fenced(64 * 70)
    state, first = stream(library, SEED, 7), 2**32 - 20
    counters = [(first + n) % 2**32 for n in range(70)]
    blocks = [model.chacha20(SEED, 7, counter) for counter in counters]
    for count in range(71):
        out, size = target.last(64 * count), ctypes.c_size_t(count)
        library.function("chacha20_blocks")(out, state, ctypes.c_uint32(first), size)
        assert ctypes.string_at(out, 64 * count) == b"".join(blocks[:count])
        backward = source.holding(struct.pack(f"{count}I", *counters[::-1][:count]))
        library.function("chacha20_gather")(out, state, backward, size)
        assert ctypes.string_at(out, 64 * count) == b"".join(blocks[::-1][:count])


def subset(library, rank):
    chosen = output(library, "cover_free_subset", 2 * 131, rank.to_bytes(32, "little"))
    return list(struct.unpack("131H", chosen))


def boundary_ranks():
    """Both sides of a step in the ranking, at every depth. These are what the rare paths take."""
    rng = random.Random(1)
    ranks = [2**bit for bit in range(257)]
    for kept in range(3, 131):
        start = model.subset(rng.getrandbits(255))[:kept]
        ranks.append(model.rank_of([*start, *range(start[-1] + 1, start[-1] + 132 - kept)]))
    return [r for rank in ranks for r in (rank - 1, rank) if 0 <= r < 2**256]


@pytest.mark.parametrize("cc", [None, "gcc -U__SIZEOF_INT128__"])
def test_subsets_are_in_lexicographic_order(cc):
    library, rng = load("ksnots", "ref", cc), random.Random(2)
    for rank in boundary_ranks() + [rng.getrandbits(256) for _ in range(200)]:
        assert subset(library, rank) == model.subset(rank)
    first = itertools.islice(itertools.combinations(range(262), 131), 300)
    assert [subset(library, rank) for rank in range(300)] == [list(chosen) for chosen in first]


@pytest.mark.outside
def test_outside_subsets():
    listed = vectors("k2snmss.json")[0]["intermediates"]["other_subsets"]
    for digest, chosen in listed.items():
        rank = int.from_bytes(bytes.fromhex(digest), "little")
        assert subset(load("ksnots", "ref"), rank) == [int(j) for j in chosen.split()]


@EVERY
def test_each_address_has_its_own_key_and_pad(name, variant):
    library, rng = load(name, variant), random.Random(3)
    seeds, left, right = rng.randbytes(80), rng.randbytes(72), rng.randbytes(72)
    merged = int.from_bytes(left, "little") ^ int.from_bytes(right, "little") << 8 * 56
    for u, v in (0, 1), (0, 2), (1, 1), (5, 261), (2**19 - 1, 513), (0, 532):
        pad = b"".join(model.chacha20(seeds[40:], u, 2 * v + n) for n in range(2))
        x = (merged ^ int.from_bytes(pad, "little")).to_bytes(128, "little")
        expected = model.swifft(model.derived_key(seeds[:40], u, v), x)
        assert output(library, "node_hash", 72, seeds, u, v, left, right) == expected
