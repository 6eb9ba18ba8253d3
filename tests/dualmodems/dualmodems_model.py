"""The outer layer of DualModeMS from its definition, with integers as strings of bits."""

import hashlib

from sigcycles.sources import catalog

WORD = 2**64 - 1


def keccak(a):
    register = 1
    for _ in range(24):
        c = [a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20] for x in range(5)]
        a = [a[i] ^ c[(i - 1) % 5] ^ rotate(c[(i + 1) % 5], 1) for i in range(25)]
        b, x, y = a[:], 1, 0
        for t in range(24):
            word, x, y = a[x + 5 * y], y, (2 * x + 3 * y) % 5
            b[x + 5 * y] = rotate(word, (t + 1) * (t + 2) // 2 % 64)
        rows = [b[y : y + 5] for y in range(0, 25, 5)]
        a = [row[x] ^ ~row[(x + 1) % 5] & row[(x + 2) % 5] for row in rows for x in range(5)]
        for j in range(7):
            a[0] ^= (register & 1) << 2**j - 1
            register = register << 1 ^ (register >> 7) * 0x171
    return a


def rotate(word, bits):
    return (word << bits | word >> 64 - bits) & WORD


def number(data):
    return int.from_bytes(data, "little")


def join(values, bits):
    return sum(value << bits * i for i, value in enumerate(values))


def cut(value, bits, count):
    return [value >> bits * i & 2**bits - 1 for i in range(count)]


def as_bytes(value, bits, unit=8):
    return value.to_bytes(-(-bits // unit) * unit // 8, "little")


def dot(x, y):
    return (x & y).bit_count() % 2


def tuple_hash(first, second, length, rate):
    def digits(x):
        return x.to_bytes(max(1, -(-x.bit_length() // 8)), "big")

    def left(x):
        return bytes([len(digits(x))]) + digits(x)

    def string(s):
        return left(8 * len(s)) + s

    data = (left(rate) + string(b"TupleHash") + string(b"")).ljust(rate, b"\0")
    data += string(first) + string(second) + left(8 * length)[1:] + left(8 * length)[:1]
    data = bytearray(data + b"\4" + bytes(-(len(data) + 1) % rate))
    data[-1] |= 0x80
    state, out = [0] * 25, b""
    for at in range(0, len(data), rate):
        block = cut(number(data[at : at + rate]), 64, 25)
        state = keccak([x ^ y for x, y in zip(state, block, strict=True)])
    while len(out := out + as_bytes(join(state, 64), 1600)[:rate]) < length:
        state = keccak(state)
    return out[:length]


class Model:
    def __init__(self, name):
        p = catalog.all_sets()[name].params
        self.sigma, self.alpha = p["DMS_SIGNATURES"], p["DMS_COMBINATIONS"]
        self.theta, self.tau = p["DMS_OPENINGS"], 2 ** p["DMS_LOG_POINTS"]
        self.height = p["DMS_LOG_POINTS"] - p["DMS_LOG_ROOTS"]
        self.k, self.modulus = p["MAC_BITS"], 2 ** p["MAC_BITS"] + 2 ** p["MAC_TAP"] + 1
        self.m, self.variables = p["HFE_N"] - p["HFE_MINUS"], p["HFE_N"] + p["HFE_VINEGAR"]
        self.monomials = 1 + self.variables * (self.variables + 1) // 2
        self.claim_bits = self.sigma * self.variables + self.alpha * self.monomials
        self.h, self.rate = self.m // 8, 168 if p["GEMSS_LEVEL"] == 128 else 136

    def hash(self, data):
        return hashlib.new(f"sha3_{self.m}", data).digest()

    def multiply(self, x, y):
        product = 0
        for bit in reversed(range(self.k)):
            product = product << 1 ^ (product >> self.k - 1) * self.modulus ^ x * (y >> bit & 1)
        return product

    def mac(self, equation, z):
        value = 0
        for coefficient in reversed(cut(equation, self.k, -(-self.monomials // self.k))):
            value = self.multiply(value, z) ^ coefficient
        return value

    def point(self, pk, index):
        return number(self.hash(pk[-self.h // 2 :])) % 2**self.k ^ index

    def monomials_at(self, s):
        values, at = 1, 1
        for i in range(self.variables):
            values |= (s >> i & 1) * (s >> i) << at
            at += self.variables - i
        return values

    def leaf(self, y):
        words = cut(y, 3 * self.k, -(-self.m // 3))
        return self.hash(as_bytes(join(words, 64), 64 * len(words)))

    def targets(self, message):
        counters = [as_bytes(i, 32) for i in range(self.sigma)]
        return [number(tuple_hash(message, i, self.h, self.rate)) for i in counters]

    def _challenge(self, message, s, r, bits, count):
        words = [as_bytes(x, self.variables, 64) for x in s]
        words += [as_bytes(x, self.monomials, 64) for x in r]
        digest = tuple_hash(message, b"".join(words), bits * count // 8, self.rate)
        return cut(number(digest), bits, count)

    def selectors(self, message, s):
        return self._challenge(message, s, [], self.m, self.alpha)

    def indices(self, message, s, r):
        return [o % self.tau for o in self._challenge(message, s, r, 32, self.theta)]

    def pack(self, s, r, values, paths, message):
        claim = join(s, self.variables) | join(r, self.monomials) << self.sigma * self.variables
        parts = [as_bytes(y, self.m * self.k) for y in values]
        parts += [as_bytes(join(path, self.m), self.m * self.height) for path in paths]
        return as_bytes(claim, self.claim_bits) + b"".join(parts) + message

    def unpack(self, sm):
        paths_at = -(-self.claim_bits // 8) + self.theta * self.h * self.k
        s = cut(number(sm), self.variables, self.sigma)
        r = cut(number(sm) >> self.sigma * self.variables, self.monomials, self.alpha)
        values = cut(number(sm[-(-self.claim_bits // 8) :]), self.m * self.k, self.theta)
        paths = cut(number(sm[paths_at:]), self.m * self.height, self.theta)
        message = sm[paths_at + self.theta * self.height * self.h :]
        return s, r, values, [cut(path, self.m, self.height) for path in paths], message

    def failed_checks(self, sm, pk):
        s, r, values, paths, message = self.unpack(sm)
        combinations = list(zip(r, self.selectors(message, s), strict=True))
        failed = set()
        for x, target in zip(s, self.targets(message), strict=True):
            if any(dot(f, self.monomials_at(x)) != dot(t, target) for f, t in combinations):
                failed.add("equations")
        for index, y, path in zip(self.indices(message, s, r), values, paths, strict=True):
            for f, t in combinations:
                total = self.mac(f, self.point(pk, index))
                for e, value in enumerate(cut(y, self.k, self.m)):
                    total ^= value * (t >> e & 1)
                if total:
                    failed.add("macs")
            node = self.leaf(y)
            for level, sibling in enumerate(as_bytes(x, self.m) for x in path):
                node = self.hash(sibling + node if index >> level & 1 else node + sibling)
            if node != pk[self.h * (index >> self.height) :][: self.h]:
                failed.add("paths")
        return failed


class Signer:
    """Answers every challenge truly for any claim, from the public parts of a secret key."""

    def __init__(self, model, pk, sk):
        self.model, self.pk, h = model, pk, model.h
        system, self.tree = sk[h // 2 :], sk[h // 2 + h * model.monomials :]
        self.rows = [number(system[h * u : h * u + h]) for u in range(model.monomials)]

    def combinations(self, message, s):
        selectors = self.model.selectors(message, s)
        return [int("".join(str(dot(row, t)) for row in self.rows[::-1]), 2) for t in selectors]

    def values(self, index):
        """Bit u of an equation adds x^(u mod k) z^(u div k) to its value."""
        model, planes, power = self.model, [0] * self.model.k, 1
        z = model.point(self.pk, index)
        for first in range(0, model.monomials, model.k):
            weight = power
            for row in self.rows[first : first + model.k]:
                planes = [
                    plane ^ row if weight >> b & 1 else plane for b, plane in enumerate(planes)
                ]
                weight = weight << 1 ^ (weight >> model.k - 1) * model.modulus
            power = model.multiply(power, z)
        return join([join([p >> e & 1 for p in planes], 1) for e in range(model.m)], model.k)

    def node(self, level, index):
        at = self.model.h * (2 * self.model.tau - (2 * self.model.tau >> level) + index)
        return self.tree[at : at + self.model.h]

    def answer(self, message, s, r):
        indices, levels = self.model.indices(message, s, r), range(self.model.height)
        paths = [[number(self.node(level, o >> level ^ 1)) for level in levels] for o in indices]
        return self.model.pack(s, r, [self.values(o) for o in indices], paths, message)
