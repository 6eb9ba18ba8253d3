"""The two schemes' definitions in plain arithmetic, and the way to the kernels in C."""

import ctypes
import functools
import hashlib
from pathlib import Path

import numpy as np
import pytest

from support import cases, load

N, ROWS, COLUMNS, WEIGHT, MAX_HINTS = 256, 5, 4, 60, 96
EVERY = pytest.mark.parametrize(("name", "variant"), cases("skcn"))


def library(name, variant):
    return load(name, variant, shim=Path(__file__).with_name("lattice_shim.c"))


def call(name, variant, function, shapes, *arguments):
    """Call shim_FUNCTION(outputs..., arguments...). Arrays of numbers go as int32."""
    outputs = [np.zeros(shape, np.int32) for shape in shapes]
    held = [
        a if isinstance(a, int | bytes) else np.ascontiguousarray(a, np.int32)
        for a in (*outputs, *arguments)
    ]
    passed = [ctypes.c_void_p(a.ctypes.data) if isinstance(a, np.ndarray) else a for a in held]
    library(name, variant).object[f"shim_{function}"](*passed)
    return outputs[0] if len(outputs) == 1 else outputs


def centred(x, modulus):
    """x mod± modulus, in (-modulus/2, modulus/2]."""
    return modulus // 2 - (modulus // 2 - x) % modulus


def pack(values, bits):
    columns = np.ravel(values).astype(np.int64)[:, None] >> np.arange(bits) & 1
    return np.packbits(columns.astype(np.uint8), bitorder="little").tobytes()


def fields(data, bits):
    flat = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
    return flat[: len(flat) // bits * bits].reshape(-1, bits) @ (1 << np.arange(bits))


def brv(i):
    return int(f"{i:08b}"[::-1], 2)


def product(a, b):
    """In Z[x] / (x^N + 1)."""
    full = np.append(np.convolve(np.int64(a), np.int64(b)), 0)
    return full[:N] - full[N:]


def encode_challenge(c):
    signs = sum(int(sign < 0) << k for k, sign in enumerate(c[c != 0]))
    return pack(c != 0, 1) + signs.to_bytes(8, "little")


def encode_hint(positions):
    """From a list of positions for each row, in whatever order they are given."""
    totals = np.cumsum([len(row) for row in positions])
    return b"".join(map(bytes, positions)).ljust(MAX_HINTS, b"\0") + bytes(totals.tolist())


class Scheme:
    @functools.cached_property
    def points(self):
        return [pow(self.zeta, 2 * brv(i) + 1, self.q) for i in range(N)]

    @functools.cached_property
    def _forward(self):
        return np.array([[pow(x, j, self.q) for x in self.points] for j in range(N)])

    @functools.cached_property
    def _inverse(self):
        return np.array([[pow(x, 2 * N - j, self.q) for j in range(N)] for x in self.points])

    def ntt(self, a):
        return np.int64(a) % self.q @ self._forward % self.q

    def inverse_ntt(self, a):
        return np.int64(a) % self.q @ self._inverse % self.q * pow(N, -1, self.q) % self.q

    def matrix(self, rho):
        def entry(i, j):
            return self.residues(hashlib.shake_128(rho + self.matrix_nonce(i, j)).digest(1680))

        return np.array([[entry(i, j) for j in range(COLUMNS)] for i in range(ROWS)])

    def use_hint(self, hint, r):
        high, low = self.con(r)
        return (high + hint * np.where(low > 0, 1, -1)) % self.keys

    def challenge(self, mu, w1):
        stream = hashlib.shake_256(mu + pack(w1, self.keys.bit_length() - 1)).digest(400)
        signs, rest = int.from_bytes(stream[:8], "little"), iter(stream[8:])
        c = np.zeros(N, np.int64)
        for k, i in enumerate(range(N - WEIGHT, N)):
            b = next(byte for byte in rest if byte <= i)
            c[i] = c[b]
            c[b] = 1 - 2 * (signs >> k & 1)
        return c


class Skcn(Scheme):
    q, zeta, eta, d, keys, u = 1952257, 7543, 2, 13, 8, 118
    z_bound, r0_bound, v_bound = 243914, 975184, 122016
    small_bits, mask_seed_bytes, folder = 3, 80, "crypto_sign/skcn/skcn"

    def con(self, r):
        low = centred(8 * r, self.q)
        return (8 * r - low) // self.q % 8, low

    def matrix_nonce(self, i, j):
        return bytes([i + 16 * j])

    def residues(self, stream):
        t = fields(stream, 24)
        spare = (t[:238] >> 21).reshape(34, 7) @ 8 ** np.arange(7)
        candidates = np.concatenate([t[:279] % 2**21, spare, t[279:] % 2**21])
        return candidates[candidates < self.q][:N]

    def small(self, stream):
        t = fields(stream, 4)
        return t[t < 15][:N] % 5 - 2

    def mask(self, stream):
        t = fields(stream, 20)
        return 244031 - t[t < 976126][:N] % 488063

    def encode_z(self, z):
        groups = (self.z_bound - z).reshape(-1, 8)
        return b"".join(
            (u >> 3).astype(">u2").tobytes() + pack(u[::-1] & 7, 3)[::-1] for u in groups
        )


class Dilithium(Scheme):
    q, zeta, eta, d, keys, u = 8380417, 1753, 5, 14, 16, 275
    z_bound, r0_bound, v_bound = 523501, 261613, 261888
    small_bits, mask_seed_bytes, folder = 4, 48, "lib/lattice/q8380417"

    def con(self, r):
        low = centred(r, 523776)
        high = (r - low) // 523776
        return high % 16, low - (high == 16)

    def matrix_nonce(self, i, j):
        return bytes([j, i])

    def residues(self, stream):
        t = fields(stream, 24) % 2**23
        return t[t < self.q][:N]

    def small(self, stream):
        t = fields(stream, 4)
        return 5 - t[t <= 10][:N]

    def mask(self, stream):
        t = fields(stream, 20)
        return 523775 - t[t < 1047551][:N]

    def encode_z(self, z):
        return pack(523775 - z, 20)


SCHEMES = {"skcn": Skcn(), "dilithium3r2": Dilithium()}
