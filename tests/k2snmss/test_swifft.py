"""The SWIFFT kernels against the formula, on ordinary and on extreme keys and inputs."""

import ctypes
import functools
import random
import re

import numpy as np
import pytest

from k2snmss import k2sn_model as model
from k2snmss.k2sn_model import laid_out, output
from support import ROOT, Fenced, cases, load, vectors

EVERY = pytest.mark.parametrize(("name", "variant"), cases("swifft"))


@functools.cache
def standard_key():
    """From the decimals of pi, by Machin's formula."""
    digits = 4200
    one = 10 ** (digits + 20)

    def arctan_of_inverse(x):
        return sum((-1) ** k * (one // x ** (2 * k + 1)) // (2 * k + 1) for k in range(digits))

    pi = 16 * arctan_of_inverse(5) - 4 * arctan_of_inverse(239)
    triples = [pi * 1000**i // one % 1000 for i in range(1, digits // 3)]
    return np.reshape([d % 257 for d in triples if d < 771][:1024], (16, 64))


def numbers(text):
    return [int(word) for word in text.split()]


def keys():
    rng = np.random.default_rng(1)
    ruling_out_every_factor = np.tile(256 - np.arange(16), (64, 1)).T
    largest_factor_and_bytes = np.vstack([ruling_out_every_factor[:15], np.full(64, 257 - 32)])
    constant = [np.full((16, 64), entry) for entry in (0, 1, 255, 256)]
    drawn = [rng.integers(0, 257, (16, 64)) for _ in range(3)]
    return [*constant, ruling_out_every_factor, largest_factor_and_bytes, *drawn]


def extreme_inputs():
    """Every byte repeated, and the rows that drive one output to either end of its range."""
    rows = [bytes([byte]) * 8 for byte in range(256)]
    for j in range(64):
        rows += [
            model.to_bytes(model.POWERS[:, j] > 128),
            model.to_bytes(model.POWERS[:, j] <= 128),
        ]
    return [row * 16 for row in rows]


@pytest.mark.outside
def test_the_standard_key_is_the_published_one():
    assert standard_key().tolist() == [
        numbers(row) for row in vectors("swifft.json")["standard_key"]
    ]


def test_the_table_of_the_standard_key():
    text = (ROOT / "crypto_hash/swifft/swifft_standard_key.h").read_text()
    words = np.frombuffer(laid_out(load("swifft", "ref"), standard_key()), np.uint32)
    assert [int(word, 16) for word in re.findall("0x[0-9a-f]{8}", text)] == words[:256].tolist()
    assert [int(f) for f in re.findall(r"F\((\d+)\)", text)] == (words[256:] % 256).tolist()


def test_the_scales_of_avx2_keep_products_from_saturating():
    text = (ROOT / "crypto_hash/swifft/avx2/swifft.c").read_text()
    words = re.search(r"define SCALE.*?(0x\w+).*?(0x\w+)", text, re.S).groups()
    scales = b"".join(int(word, 16).to_bytes(8, "little") for word in words)
    unscale = re.search(r"unscale\[16\] = {(.*?)}", text, re.S)[1]
    assert numbers(unscale.replace(",", " ")) == [pow(scale, -1, 257) for scale in scales]
    for j, scale in enumerate(scales):
        sizes = abs((scale * model.POWERS[::8, j] + 128) % 257 - 128)
        assert max(sizes[::2] + sizes[1::2]) <= 127


@pytest.mark.outside
@EVERY
def test_outside_vectors(name, variant):
    library, known = load(name, variant), vectors("swifft.json")
    for case in known["crypto_hash"]:
        assert library.hash(bytes.fromhex(case["msg"])).hex() == case["digest"]
    for case in known["compress"]:
        key = laid_out(library, numbers(case["key"]) if "key" in case else standard_key())
        assert (
            output(library, "swifft", 72, key, bytes.fromhex(case["input"])).hex() == case["packed"]
        )
    for case in known["gswifft"]:
        assert general(library, standard_key(), numbers(case["input"])) == numbers(case["residues"])


def general(library, key, z):
    z = np.array(z)
    top = model.to_bytes(z // 256) if z.max() > 255 else None
    value = output(library, "gswifft", 72, laid_out(library, key), bytes((z % 256).tolist()), top)
    return model.unpack(value).tolist()


@EVERY
def test_every_kernel_follows_the_formula(name, variant):
    library, rng, every_key = load(name, variant), random.Random(2), keys()
    inputs = extreme_inputs() + [rng.randbytes(128) for _ in range(101)]
    for key, other in zip(every_key, every_key[1:] + every_key[:1], strict=True):
        both, expected = laid_out(library, key, other), [model.swifft(key, x) for x in inputs]
        assert [output(library, "swifft", 72, both, x) for x in inputs] == expected
        count = ctypes.c_size_t(len(inputs))
        many = output(library, "swifft_many", 72 * len(inputs), both, b"".join(inputs), count)
        assert many == b"".join(expected)
        for i in range(1, len(inputs), 5):
            two = output(library, "swifft_x2", 144, both, inputs[i] + inputs[i - 1])
            assert two == expected[i] + model.swifft(other, inputs[i - 1])


@EVERY
def test_batches_stay_inside_their_buffers(name, variant):
    library, source, target = load(name, variant), Fenced(1024), Fenced(1024)
    key, data = laid_out(library, standard_key()), random.Random(3).randbytes(1024)
    for count in range(8):
        out, inputs = target.last(72 * count), source.holding(data[: 128 * count])
        library.function("swifft_many")(out, key, inputs, ctypes.c_size_t(count))
        expected = [model.swifft(standard_key(), data[128 * i :][:128]) for i in range(count)]
        assert ctypes.string_at(out, 72 * count) == b"".join(expected)


@EVERY
def test_gswifft_follows_the_formula(name, variant):
    library, rng = load(name, variant), np.random.default_rng(4)
    inputs = [np.full(1024, z) for z in (0, 131, 255, 256, 511)]
    inputs += [rng.integers(0, bound, 1024) for bound in (2, 132, 256, 257, 512)]
    inputs += [255 * np.array(model.bits(x), int) for x in extreme_inputs()[::3]]
    for key in keys():
        for z in inputs:
            assert general(library, key, z) == model.gswifft(key, z).tolist()


@EVERY
def test_padding_at_every_length(name, variant):
    library, data = load(name, variant), random.Random(5).randbytes(170)
    for length in range(len(data)):
        padded = data[:length] + b"\x80" + bytes(-(length + 9) % 56) + length.to_bytes(8, "little")
        state = bytes(72)
        for start in range(0, len(padded), 56):
            state = model.swifft(standard_key(), state + padded[start : start + 56])
        assert library.hash(data[:length]) == state
