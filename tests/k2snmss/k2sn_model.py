"""SWIFFT, ChaCha20 and the cover-free family, straight from their definitions."""

import ctypes
import math
import struct

import numpy as np

REVERSED = [int(f"{p:06b}"[::-1], 2) for p in range(64)]
POWERS = np.array([[pow(42, (2 * j + 1) * k, 257) for j in range(64)] for k in REVERSED])
KEY_BYTES = 1024 + 4 * 64


def bits(data):
    return np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little").astype(int)


def to_bytes(flags):
    return np.packbits(np.asarray(flags, np.uint8), bitorder="little").tobytes()


def gswifft(key, z):
    return (np.reshape(key, (16, 64)) * (np.reshape(z, (16, 64)) @ POWERS)).sum(axis=0) % 257


def pack(y):
    return bytes((y % 256).tolist()) + to_bytes(y == 256)


def unpack(value):
    return np.array(list(value[:64])) + 256 * bits(value[64:72])


def swifft(key, x):
    return pack(gswifft(key, bits(x)))


def chacha20(seed, stream, counter):
    start = struct.unpack(
        "<16I", b"expand 32-byte k" + seed[:32] + struct.pack("<2I", counter, stream) + seed[32:]
    )
    x = list(start)
    for number in range(80):
        i, slant = number % 4, number // 4 % 2
        a, b, c, d = (4 * row + (i + row * slant) % 4 for row in range(4))
        for p, q, r, turn in (a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7):
            x[p] = (x[p] + x[q]) % 2**32
            x[r] ^= x[p]
            x[r] = (x[r] << turn | x[r] >> 32 - turn) % 2**32
    return struct.pack("<16I", *((a + b) % 2**32 for a, b in zip(x, start, strict=True)))


def derived_key(seed, u, v):
    k = b"".join(chacha20(seed, u, 16 * v + n) for n in range(16))
    return np.array(
        [[k[j % 8 * 128 + r // 8 * 64 + j // 8 * 8 + r % 8] for j in range(64)] for r in range(16)]
    )


def subset(rank):
    chosen = []
    for j in range(262):
        holding = math.comb(261 - j, 130 - len(chosen)) if len(chosen) < 131 else 0
        if rank < holding:
            chosen.append(j)
        else:
            rank -= holding
    return chosen


def rank_of(chosen):
    passed = (j for j in range(max(chosen)) if j not in chosen)
    return sum(math.comb(261 - j, 130 - sum(c < j for c in chosen)) for j in passed)


def laid_out(library, *keys):
    """Consecutive, aligned struct swifft_key, made by swifft_key_set."""
    room = ctypes.create_string_buffer(KEY_BYTES * len(keys) + 64)
    made = (ctypes.c_char * (KEY_BYTES * len(keys))).from_buffer(room, -ctypes.addressof(room) % 64)
    for i, key in enumerate(keys):
        entries = np.asarray(key, np.uint16).tobytes()
        library.function("swifft_key_set")(ctypes.byref(made, KEY_BYTES * i), entries)
    return made


def output(library, name, size, *arguments):
    out = ctypes.create_string_buffer(size)
    library.function(name)(out, *arguments)
    return out.raw
