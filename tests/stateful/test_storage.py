"""The caller's own storage, runs of leaves, and keys of another set."""

import ctypes
import os
import struct

import pytest

from sigcycles.sources import catalog
from stateful.stateful_api import (
    KEYS,
    ROOM,
    Key,
    KeyFile,
    Load,
    Recipe,
    Save,
    Set,
    Size,
    Status,
    Storage,
    call,
    fastest,
    index_of,
    refusal,
    signature_bytes,
)

K2SN, LMS = "k2snmss4", "lmssha256m24h5w1"
MESSAGE = b"a message"
SEED = bytes(range(120))
SETS = pytest.mark.parametrize(("name", "height", "width"), [(K2SN, 4, 0), (LMS, 5, 4)])


class Stored:
    """A key in a list of all that was ever saved."""

    def __init__(self, name, height, width):
        self.library, self.set = fastest(name), Set(height, width)
        self.saved, self.failing = [], None
        self.storage = ctypes.pointer(Storage(Load(self._load), Save(self._save)))
        self.signature = ctypes.create_string_buffer(signature_bytes(self.library, height, width))

    def _load(self, _, out, room, length):
        length[0] = min(room, len(self.saved[-1]))
        ctypes.memmove(out, self.saved[-1], length[0])
        return self.failing == "load"

    def _save(self, _, data, length):
        if self.failing != "save":
            self.saved.append(ctypes.string_at(data, length))
        return self.failing == "save"

    def generate(self):
        pk = ctypes.create_string_buffer(self.library.public_key_bytes)
        recipe = ctypes.byref(Recipe(self.set, seed=SEED))
        call(self.library, "storage_generate", self.storage, pk, recipe)
        return pk.raw

    def sign(self):
        arguments = self.storage, self.set, self.signature, MESSAGE, Size(len(MESSAGE))
        call(self.library, "storage_sign", *arguments)
        return self.signature.raw

    def inspect(self):
        pk, remaining = (
            ctypes.create_string_buffer(self.library.public_key_bytes),
            ctypes.c_uint32(),
        )
        call(self.library, "storage_inspect", self.storage, self.set, pk, ctypes.byref(remaining))
        return pk.raw, remaining.value

    def mismatch(self):
        out = ctypes.create_string_buffer(128)
        self.library.function("storage_explain_mismatch")(out, self.storage, self.set)
        return out.value.decode()


class Run:
    def __init__(self, stored):
        self.stored, self.memory = stored, ctypes.create_string_buffer(512)
        self.paths = ctypes.create_string_buffer(4 * ROOM)

    def reserve(self, count):
        arguments = self.stored.storage, self.stored.set, self.memory, self.paths, count
        call(self.stored.library, "storage_reserve", *arguments)
        return self

    @property
    def remaining(self):
        return ctypes.c_uint32.from_buffer(self.memory).value

    def sign(self):
        arguments = self.stored.signature, self.memory, MESSAGE, Size(len(MESSAGE))
        call(self.stored.library, "stateful_run_sign", *arguments)
        return self.stored.signature.raw


@SETS
def test_stored_keys_go_through_the_states_of_a_key_in_memory(name, height, width):
    stored, key = Stored(name, height, width), Key.of(fastest(name), height, width, SEED)
    assert stored.generate() == key.pk
    while key.remaining:
        assert (stored.inspect(), stored.saved[-1]) == ((key.pk, key.remaining), key.encode())
        assert stored.sign() == key.sign(MESSAGE)
    assert (refusal(stored.sign), len(stored.saved)) == (Status.EXHAUSTED, 1 + 2**height)


@pytest.mark.parametrize(
    ("name", "height", "width", "counts"),
    [(K2SN, 4, 0, [1, 3, 99]), (LMS, 5, 4, [32]), (LMS, 10, 1, [1, 2, 33, 64, 31, 500, 500])],
)
def test_runs_sign_as_the_key_would_with_one_write_each(name, height, width, counts):
    stored, key = Stored(name, height, width), Key.of(fastest(name), height, width, SEED)
    stored.generate()
    runs = [Run(stored).reserve(count) for count in counts]
    assert len(stored.saved) == 1 + len(counts)
    for run, count, state in zip(runs, counts, stored.saved[1:], strict=True):
        assert run.remaining == min(count, key.remaining)
        while run.remaining:
            assert run.sign() == key.sign(MESSAGE)
        assert (state, refusal(run.sign)) == (key.encode(), Status.EXHAUSTED)
        assert not any(run.memory.raw)
    assert refusal(Run(stored).reserve, 1) == Status.EXHAUSTED


def test_an_empty_run_takes_no_write():
    stored = Stored(LMS, 5, 4)
    stored.generate()
    assert (Run(stored).reserve(0).remaining, len(stored.saved)) == (0, 1)


@SETS
@pytest.mark.parametrize(
    ("failing", "status"), [("load", Status.SYSTEM), ("save", Status.NOT_STORED)]
)
def test_failing_storage_releases_nothing(name, height, width, failing, status):
    stored = Stored(name, height, width)
    stored.generate()
    run = Run(stored).reserve(2)
    stored.failing = failing
    assert refusal(stored.sign) == refusal(run.reserve, 2) == status
    assert refusal(run.sign) == Status.EXHAUSTED
    assert not any(stored.signature.raw + run.memory.raw)
    stored.failing = None
    assert index_of(stored.library, stored.sign()) == 2


def test_a_key_that_was_not_saved_is_not_announced():
    stored = Stored(LMS, 5, 4)
    stored.failing = "save"
    assert refusal(stored.generate) == Status.NOT_STORED


@pytest.mark.parametrize(
    ("file", "height", "width", "names"),
    [
        ("v1-lms-5.key", 5, 8, "lmssha256m24h5w4, not for lmssha256m24h5w8"),
        ("v1-lms-5.key", 25, 4, "lmssha256m24h5w4, not for lmssha256m24h25w4"),
        ("v1-xmss-10.key", 5, 4, "xmsssha210512, not for lmssha256m24h5w4"),
        ("v1-k2snmss-10.key", 10, 1, "k2snmss10, not for lmssha256m24h10w1"),
    ],
)
def test_a_key_of_another_set_is_refused_unspent_with_both_names(file, height, width, names):
    stored = Stored(LMS, height, width)
    stored.saved.append((KEYS / file).read_bytes())
    refusals = refusal(stored.sign), refusal(stored.inspect), refusal(Run(stored).reserve, 1)
    assert (set(refusals), len(stored.saved)) == ({Status.OTHER_SCHEME}, 1)
    out, path = ctypes.create_string_buffer(128), os.fsencode(KEYS / file)
    stored.library.function("keyfile_explain_mismatch")(out, path, stored.set)
    assert stored.mismatch() == out.value.decode() == f"the key is for {names}"


def test_a_file_of_another_width_would_not_fit_and_is_refused(tmp_path):
    (tmp_path / "key").write_bytes((KEYS / "v1-lms-5.key").read_bytes())
    key = KeyFile(fastest(LMS), tmp_path / "key")
    assert refusal(key.sign, MESSAGE) == refusal(key.inspect) == Status.OTHER_SCHEME


NUMBERED = [
    "k2snmss4",
    "xmsssha210512",
    "xmsssha210256",
    "xmsssha210192",
    "xmssshake25610256",
    "xmssshake25610192",
    "lmssha256m32h5w8",
    "lmssha256m24h5w1",
    "lmsshakem32h5w2",
    "lmsshakem24h5w4",
]


@pytest.mark.parametrize(("number", "name"), list(enumerate(NUMBERED, 1)))
def test_each_scheme_keeps_its_number_and_every_build_can_name_it(number, name):
    params = catalog.named(name).params
    height, width = params["HEIGHT"], params.get("LMS_WIDTH", 0)
    header = b"SIGCYKEY" + struct.pack("<I2H2I", 1, number, width, height, 0)
    own = Stored(name, height, width)
    own.saved.append(header)
    assert own.mismatch() == f"the key is for {name}, not for {name}"
    assert refusal(own.sign) == Status.DAMAGED


def test_a_scheme_of_a_later_release_is_named_by_its_number():
    stored = Stored(K2SN, 4, 0)
    stored.saved.append(b"SIGCYKEY" + struct.pack("<4I", 1, 11, 4, 0))
    assert stored.mismatch() == "the key is for an unknown scheme, number 11, not for k2snmss4"
