"""XMSS from RFC 8391 and NIST SP 800-208, on hashlib: one leaf at a time, and slowly."""

import hashlib
import struct

F, H, H_MSG, PRF, PRF_KEYGEN = range(5)
CHAIN, L_TREE, TREE = range(3)

# By hash and bits: the identifier of height 10, and the bytes of a function's number.
INSTANCES = {
    ("sha2", 256): (0x01, 32),
    ("sha2", 512): (0x04, 64),
    ("sha2", 192): (0x0D, 4),
    ("shake256", 256): (0x10, 32),
    ("shake256", 192): (0x13, 4),
}


def address(kind, leaf, major, minor, key_or_mask):
    return struct.pack(">12x5I", kind, leaf, major, minor, key_or_mask)


def xor(x, y):
    return bytes(a ^ b for a, b in zip(x, y, strict=True))


class Xmss:
    def __init__(self, function, bits, public_seed):
        self.function, self.n, self.seed = function, bits // 8, public_seed
        self.first_identifier, self.padding = INSTANCES[function, bits]
        self.chains = 2 * self.n + 3

    def hash(self, number, key, data):
        data = number.to_bytes(self.padding, "big") + key + data
        if self.function == "shake256":
            return hashlib.shake_256(data).digest(self.n)
        return (hashlib.sha512 if self.n == 64 else hashlib.sha256)(data).digest()[: self.n]

    def masked_hash(self, number, place, *values):
        key, *masks = (
            self.hash(PRF, self.seed, address(*place, i)) for i in range(len(values) + 1)
        )
        return self.hash(number, key, xor(b"".join(values), b"".join(masks)))

    def value(self, secret, leaf, chain, steps):
        x = self.hash(PRF_KEYGEN, secret, self.seed + address(CHAIN, leaf, chain, 0, 0))
        for step in range(steps):
            x = self.masked_hash(F, (CHAIN, leaf, chain, step), x)
        return x

    def leaf(self, secret, leaf):
        nodes, z = [self.value(secret, leaf, chain, 15) for chain in range(self.chains)], 0
        while len(nodes) > 1:
            pairs = [nodes[i : i + 2] for i in range(0, len(nodes), 2)]
            nodes = [
                self.masked_hash(H, (L_TREE, leaf, z, q), *pair) if len(pair) == 2 else pair[0]
                for q, pair in enumerate(pairs)
            ]
            z += 1
        return nodes[0]

    def sign_digest(self, secret, leaf, digest):
        digits = [int(digit, 16) for digit in digest.hex()]
        digits += [int(digit, 16) for digit in f"{sum(15 - digit for digit in digits):03x}"]
        return b"".join(self.value(secret, leaf, *each) for each in enumerate(digits))

    def sign(self, secret, prf_key, index, path, message):
        """The public key to which this path leads, and the signature."""
        root = self.leaf(secret, index)
        for z, sibling in enumerate(path):
            children = (sibling, root) if index >> z & 1 else (root, sibling)
            root = self.masked_hash(H, (TREE, 0, z, index >> z + 1), *children)
        randomiser = self.hash(PRF, prf_key, index.to_bytes(32, "big"))
        digest = self.hash(H_MSG, randomiser + root + index.to_bytes(self.n, "big"), message)
        identifier = self.first_identifier + (10, 16, 20).index(len(path))
        signature = index.to_bytes(4, "big") + randomiser + self.sign_digest(secret, index, digest)
        return identifier.to_bytes(4, "big") + root + self.seed, signature + b"".join(path)
