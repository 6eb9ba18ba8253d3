"""SKCN and Dilithium in plain arithmetic."""

import numpy as np
import pytest

from lattice.lattice_model import DilithiumRing, N, Scheme, centred, fields, pack
from support import cases

ROWS, COLUMNS, WEIGHT, MAX_HINTS = 5, 4, 60, 96
EVERY = pytest.mark.parametrize(("name", "variant"), cases("skcn"))


def encode_challenge(c):
    signs = sum(int(sign < 0) << k for k, sign in enumerate(c[c != 0]))
    return pack(c != 0, 1) + signs.to_bytes(8, "little")


class Shape:
    rows, columns, weight, max_hints, digest_bytes = ROWS, COLUMNS, WEIGHT, MAX_HINTS, 48


class Skcn(Shape, Scheme):
    q, zeta, eta, d, intervals, u = 1952257, 7543, 2, 13, 8, 118
    z_bound, r0_bound, v_bound = 243914, 975184, 122016
    small_bits, mask_seed_bytes, folder = 3, 80, "crypto_sign/skcn/skcn"

    def split(self, r):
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


class Dilithium(Shape, DilithiumRing):
    eta, d, intervals, u = 5, 14, 16, 275
    z_bound, r0_bound, v_bound = 523501, 261613, 261888
    small_bits, mask_seed_bytes = 4, 48

    def small(self, stream):
        t = fields(stream, 4)
        return 5 - t[t <= 10][:N]

    def mask(self, stream):
        t = fields(stream, 20)
        return 523775 - t[t < 1047551][:N]

    def encode_z(self, z):
        return pack(523775 - z, 20)


SCHEMES = {"skcn": Skcn(), "dilithium3r2": Dilithium()}
