"""LMS signing from RFC 8554 and NIST SP 800-208, on hashlib: one leaf at a time, and slowly."""

import hashlib
import math
import struct

INSTANCES = [("sha256", 32), ("sha256", 24), ("shake", 32), ("shake", 24)]  # by their type codes
HEIGHTS = [5, 10, 15, 20, 25]
WIDTHS = [1, 2, 4, 8]


def u32(number):
    return number.to_bytes(4, "big")


class Lms:
    def __init__(self, function, n, height, width, seed):
        """`seed` is the RFC's SEED and then its I."""
        self.function, self.n, self.height, self.width = function, n, height, width
        self.seed, self.identifier = seed[:n], seed[n : n + 16]
        instance = INSTANCES.index((function, n))
        self.tree_type = u32(5 + 5 * instance + HEIGHTS.index(height))
        self.one_time_type = u32(1 + 4 * instance + WIDTHS.index(width))
        self.last, self.digest_digits = 2**width - 1, 8 * n // width
        self.checksum_digits = math.ceil((self.last * self.digest_digits).bit_length() / width)

    def hash(self, number, purpose, data):
        data = self.identifier + struct.pack(">IH", number, purpose) + data
        if self.function == "shake":
            return hashlib.shake_256(data).digest(self.n)
        return hashlib.sha256(data).digest()[: self.n]

    def values(self, leaf, digits):
        values = b""
        for chain, digit in enumerate(digits):
            x = self.hash(leaf, chain, b"\xff" + self.seed)
            for step in range(digit):
                x = self.hash(leaf, chain, bytes([step]) + x)
            values += x
        return values

    def leaf(self, index):
        ends = self.values(index, [self.last] * (self.digest_digits + self.checksum_digits))
        return self.hash(2**self.height + index, 0x8282, self.hash(index, 0x8080, ends))

    def digits(self, number, count):
        return [number >> self.width * i & self.last for i in reversed(range(count))]

    def sign(self, index, message, path=None):
        """The LMS public key to which the path leads, and the LMS signature. Any path will do."""
        path = path or [bytes([z]) * self.n for z in range(self.height)]
        root = self.leaf(index)
        for z, sibling in enumerate(path):
            children = sibling + root if index >> z & 1 else root + sibling
            root = self.hash(2**self.height + index >> z + 1, 0x8383, children)
        randomiser = self.hash(index, 0xFFFD, b"\xff" + self.seed)
        digest = int.from_bytes(self.hash(index, 0x8181, randomiser + message), "big")
        digits = self.digits(digest, self.digest_digits)
        digits += self.digits(sum(self.last - digit for digit in digits), self.checksum_digits)
        one_time = self.one_time_type + randomiser + self.values(index, digits)
        key = self.tree_type + self.one_time_type + self.identifier + root
        return key, u32(index) + one_time + self.tree_type + b"".join(path)


def hierarchy(levels, message):
    """An HSS public key and signature, from each level's (tree, index), top first."""
    signature = b""
    for depth, (tree, index) in enumerate(reversed(levels)):
        key, signed = tree.sign(index, message)
        signature, message = signed + (message if depth else b"") + signature, key
    return u32(len(levels)) + key, u32(len(levels) - 1) + signature
