"""FIPS 204 as it is written, with none of the shortcuts of the C."""

import dataclasses
import hashlib
import itertools

import numpy as np
import pytest

from lattice.lattice_model import DilithiumRing, N, centred, fields, pack, product
from sigcycles.sources import catalog


def h(data, length):
    return hashlib.shake_256(data).digest(length)


@dataclasses.dataclass
class Attempt:
    """`excess` says by how much each test fails: 1 is the least failure, 0 the narrowest pass."""

    signature: bytes | None
    c: np.ndarray
    excess: dict


@dataclasses.dataclass
class MlDsa(DilithiumRing):
    rows: int
    columns: int
    eta: int
    weight: int
    max_hints: int
    gamma1: int
    gamma2: int
    c_tilde_bytes: int

    digest_bytes = mask_seed_bytes = 64

    def __post_init__(self):
        self.beta = self.weight * self.eta
        self.intervals = (self.q - 1) // (2 * self.gamma2)
        self.small_bits, self.z_bits = (2 * self.eta).bit_length(), self.gamma1.bit_length()
        self.t0_offset = 128 + 32 * self.small_bits * (self.rows + self.columns)

    def small(self, stream):
        b = fields(stream, 4)
        return (2 - b[b < 15] % 5 if self.eta == 2 else 4 - b[b < 9])[:N]

    def mask(self, stream):
        return self.gamma1 - fields(stream, self.z_bits)[:N]

    def times(self, a, vector):
        return self.inverse_ntt((a * self.ntt(vector)).sum(axis=1))

    def keys_from(self, rho, key, small):
        s1, s2 = small[: self.columns], small[self.columns :]
        t = (self.times(self.matrix(rho), s1) + s2) % self.q
        t0 = centred(t, 2**13)
        pk = rho + pack((t - t0) >> 13, 10)
        secrets = pack(self.eta - small, self.small_bits) + pack(2**12 - t0, 13)
        return pk, rho + key + h(pk, 64) + secrets

    def keypair(self, seed):
        """Algorithm 6."""
        seeds = h(seed + bytes([self.rows, self.columns]), 128)
        streams = (h(seeds[32:96] + bytes([n, 0]), 800) for n in range(self.columns + self.rows))
        return self.keys_from(seeds[:32], seeds[96:], np.array([*map(self.small, streams)]))

    def attempts(self, sk, mu, rnd=bytes(32)):
        """Algorithm 7, which ends at the first attempt with a signature."""
        small = self.eta - fields(sk[128 : self.t0_offset], self.small_bits).reshape(-1, N)
        t0 = 2**12 - fields(sk[self.t0_offset :], 13).reshape(-1, N)
        a, seed, q = self.matrix(sk[:32]), h(sk[32:64] + rnd + mu, 64), self.q
        for kappa in itertools.count(0, self.columns):
            nonces = ((kappa + r).to_bytes(2, "little") for r in range(self.columns))
            y = np.array([self.mask(h(seed + nonce, 640)) for nonce in nonces])
            w = self.times(a, y)
            c_tilde = h(mu + self.encode_w1(self.split(w)[0]), self.c_tilde_bytes)
            c = self.sample_in_ball(c_tilde)
            cs1, cs2, ct0 = (
                np.array([product(c, p) for p in vector])
                for vector in (small[: self.columns], small[self.columns :], t0)
            )
            z, (r1, r0) = y + cs1, self.split((w - cs2) % q)
            hint = r1 != self.split((w - cs2 + ct0) % q)[0]
            excess = {
                "z": abs(z).max() + 1 - (self.gamma1 - self.beta),
                "r0": abs(r0).max() + 1 - (self.gamma2 - self.beta),
                "ct0": abs(ct0).max() + 1 - self.gamma2,
                "hints": hint.sum() - self.max_hints,
            }
            if max(excess.values()) <= 0:
                positions = [np.flatnonzero(row).tolist() for row in hint]
                yield Attempt(c_tilde + self.encode_z(z) + self.encode_hint(positions), c, excess)
                return
            yield Attempt(None, c, excess)

    def sign(self, sk, framed, rnd=bytes(32)):
        return [*self.attempts(sk, h(sk[64:128] + framed, 64), rnd)][-1].signature

    def encode_z(self, z):
        return pack(self.gamma1 - z, self.z_bits)


SCHEMES = {
    "mldsa44": MlDsa(4, 4, 2, 39, 80, 2**17, 95232, 32),
    "mldsa65": MlDsa(6, 5, 4, 49, 55, 2**19, 261888, 48),
    "mldsa87": MlDsa(8, 7, 2, 60, 75, 2**19, 261888, 64),
}
CASES = [
    pytest.param(name, v, id=f"{name}-{v}", marks=pytest.mark.xdist_group(f"{name}-{v}"))
    for name in SCHEMES
    for v in catalog.all_sets()[name].variants()
]
EVERY = pytest.mark.parametrize(("name", "variant"), CASES)
