"""The tables behind Haraka, against their definitions."""

import ctypes
import re

from support import ROOT, load


def pi_decimals(count):
    one = 10 ** (count + 20)

    def arctan_of_inverse(x):
        total, term, k = 0, one // x, 1
        while term:
            total += (-1) ** (k // 2) * (term // k)
            term, k = term // x**2, k + 2
        return total

    pi = 4 * (4 * arctan_of_inverse(5) - arctan_of_inverse(239))
    return [pi // 10 ** (count + 20 - place) % 10 for place in range(1, count + 1)]


def test_base_keys_are_the_parities_of_pi():
    text = (ROOT / "crypto_sign/sphincsplus/haraka/haraka_constants.h").read_text()
    keys = bytes.fromhex("".join(re.findall("0x(..)", text)))
    assert [keys[i // 8] >> i % 8 & 1 for i in range(8 * len(keys))] == [
        digit % 2 for digit in pi_decimals(5120)
    ]


def times(a, b):
    product = 0
    for bit in range(8):
        product ^= a if b >> bit & 1 else 0
        a = a << 1 ^ (0x11B if a & 0x80 else 0)
    return product


def s_box(x):
    inverse = next((y for y in range(256) if times(x, y) == 1), 0)
    spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4
    return (spread ^ spread >> 8) & 0xFF ^ 0x63


def aes_round(block, key):
    shifted = [s_box(block[(i + 4 * (i % 4)) % 16]) for i in range(16)]
    mixed = bytearray(key)
    for i in range(16):
        for offset, factor in enumerate((2, 3, 1, 1)):
            mixed[i] ^= times(shifted[i // 4 * 4 + (i + offset) % 4], factor)
    return bytes(mixed)


def test_portable_aes_round_on_every_byte():
    function = load("sphincsf128harakasimple", "ref").function("aes_round")
    keys = bytes(range(100, 164))
    for start in range(0, 256, 64):
        blocks = bytes(range(start, start + 64))
        state = ctypes.create_string_buffer(blocks)
        function(state, 4, keys)
        expected = [aes_round(blocks[i : i + 16], keys[i : i + 16]) for i in range(0, 64, 16)]
        assert state.raw[:64] == b"".join(expected)
