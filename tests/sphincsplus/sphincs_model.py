"""SPHINCS+ and SLH-DSA on hashlib, from their specifications. Instead of building whole trees it
follows one signature from its secrets to the root, which is quick enough for every set."""

import hashlib
import hmac

WOTS_HASH, WOTS_PK, TREE, FORS_TREE, FORS_ROOTS, WOTS_PRF, FORS_PRF = range(7)


def mgf1(function, seed, length):
    blocks = (function(seed + i.to_bytes(4)).digest() for i in range(length // 32 + 1))
    return b"".join(blocks)[:length]


class Model:
    """An address is (layer, tree, type, key pair, chain or height, step or index)."""

    def __init__(self, parameters, sk):
        numbers = (parameters.params[f"SPX_{name}"] for name in [*"NHDAK", "FIPS", "ROBUST"])
        self.n, self.h, self.d, self.a, self.k, self.fips, self.robust = numbers
        self.shake = "shake" in parameters.name
        self.long_hash = hashlib.sha512 if self.fips and self.n > 16 else hashlib.sha256
        self.sk_seed, self.sk_prf, self.pk_seed, self.root = self.values(sk)

    def values(self, data):
        return [data[i : i + self.n] for i in range(0, len(data), self.n)]

    def encode(self, address):
        sizes = (4, 12, 4, 4, 4, 4) if self.shake else (1, 8, 1, 4, 4, 4)
        return b"".join(field.to_bytes(size) for field, size in zip(address, sizes, strict=True))

    def thash(self, address, data):
        if self.robust:
            seed = self.pk_seed + self.encode(address)
            mask = (
                hashlib.shake_256(seed).digest(len(data))
                if self.shake
                else mgf1(hashlib.sha256, seed, len(data))
            )
            data = bytes(x ^ y for x, y in zip(data, mask, strict=True))
        if self.shake:
            return hashlib.shake_256(self.pk_seed + self.encode(address) + data).digest(self.n)
        function = hashlib.sha256 if len(data) == self.n else self.long_hash
        block = self.pk_seed.ljust(function().block_size, b"\0")
        return function(block + self.encode(address) + data).digest()[: self.n]

    def prf(self, address):
        if self.fips:
            kind = WOTS_PRF if address[2] == WOTS_HASH else FORS_PRF
            return self.thash((*address[:2], kind, *address[3:]), self.sk_seed)
        data = self.sk_seed + self.encode(address)
        if self.shake:
            return hashlib.shake_256(data).digest(self.n)
        return hashlib.sha256(data).digest()[: self.n]

    def randomizer(self, opt, message):
        if self.shake:
            return hashlib.shake_256(self.sk_prf + opt + message).digest(self.n)
        return hmac.digest(self.sk_prf, opt + message, self.long_hash)[: self.n]

    def choices(self, r, message):
        """The FORS leaves, the bottom tree and its leaf."""
        height = self.h // self.d
        fors, tree, leaf = ((bits + 7) // 8 for bits in (self.k * self.a, self.h - height, height))
        data, length = r + self.pk_seed + self.root + message, fors + tree + leaf
        if self.shake:
            digest = hashlib.shake_256(data).digest(length)
        else:
            seed = (r + self.pk_seed if self.fips else b"") + self.long_hash(data).digest()
            digest = mgf1(self.long_hash, seed, length)
        bits = int.from_bytes(digest[:fors], "big" if self.fips else "little")
        shifts = [8 * fors - self.a * (i + 1) if self.fips else self.a * i for i in range(self.k)]
        return (
            [(bits >> shift) % 2**self.a for shift in shifts],
            int.from_bytes(digest[fors:-leaf]) % 2 ** (self.h - height),
            int.from_bytes(digest[-leaf:]) % 2**height,
        )

    def climb(self, place, node, index, path):
        for height, sibling in enumerate(path, 1):
            pair = sibling + node if index % 2 else node + sibling
            index //= 2
            node = self.thash((*place, height, index), pair)
        return node

    def chain(self, place, digit):
        """The value that is revealed, and the chain's end."""
        values = [self.prf((*place, 0))]
        for step in range(15):
            values.append(self.thash((*place, step), values[-1]))
        return values[digit], values[15]

    def assert_signs(self, signature, message, opt):
        """Only the paths are taken from the signature, and the root vouches for those."""
        given = iter(self.values(signature))

        def take(count):
            return [next(given) for _ in range(count)]

        r = self.randomizer(opt, message)
        assert take(1) == [r]
        chosen, tree, leaf = self.choices(r, message)
        place, roots = (0, tree, FORS_TREE, leaf), b""
        for number, choice in enumerate(chosen):
            index = (number << self.a) + choice
            secret = self.prf((*place, 0, index))
            assert take(1) == [secret]
            roots += self.climb(place, self.thash((*place, 0, index), secret), index, take(self.a))
        node = self.thash((0, tree, FORS_ROOTS, leaf, 0, 0), roots)

        for layer in range(self.d):
            digits = [int(digit, 16) for digit in node.hex()]
            digits += [int(digit, 16) for digit in f"{sum(15 - digit for digit in digits):03x}"]
            chains = [
                self.chain((layer, tree, WOTS_HASH, leaf, number), digit)
                for number, digit in enumerate(digits)
            ]
            assert take(len(chains)) == [revealed for revealed, _ in chains]
            node = self.thash((layer, tree, WOTS_PK, leaf, 0, 0), b"".join(e for _, e in chains))
            node = self.climb((layer, tree, TREE, 0), node, leaf, take(self.h // self.d))
            tree, leaf = divmod(tree, 2 ** (self.h // self.d))
        assert (node, list(given)) == (self.root, [])
