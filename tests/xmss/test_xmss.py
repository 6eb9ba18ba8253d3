"""XMSS and W-OTS+: known answers, Botan as an oracle, and the checks on key and index."""

import base64
import ctypes
import shutil
import subprocess

import pytest

from sigcycles.measuring.check import check
from stateful.stateful_api import KEYS, Key, Status, assert_stateful_answers, verify
from support import (
    assert_known_answer,
    cases,
    compiler,
    flip,
    load,
    runnable,
    vectors,
    widest,
)

XMSS = "xmsssha210512"
MESSAGE = b"a message"

# A SubjectPublicKeyInfo with the OID 0.4.0.127.0.15.1.1.13.0, up to the key's 132 bytes.
DER_PREFIX = bytes.fromhex("308195300b060904007f000f01010d0003818500")


def known(name):
    found = [case for case in vectors("xmss.json") if case["primitive"] == name]
    assert found
    return found


def fastest():
    return load(XMSS, widest(XMSS))


@pytest.mark.outside
@pytest.mark.parametrize(("name", "variant"), cases("wotsp*", XMSS))
def test_outside_vectors(name, variant):
    for case in known(name):
        assert_known_answer(load(name, variant), case)


@pytest.mark.outside
def test_outside_vectors_of_the_stateful_api():
    assert_known_answer(fastest(), known(XMSS)[0])
    assert_stateful_answers(fastest(), known(XMSS)[0], 10)


def test_own_checksum_at_height_10():
    outcome = check(runnable(XMSS, widest(XMSS)), compiler())
    assert (outcome.verdict, outcome.reason) == ("ok", "")


@pytest.mark.parametrize(("name", "variant"), cases("wotsp*"))
def test_chains_of_extreme_lengths(name, variant):
    library = load(name, variant)
    pk, sk = library.keypair()
    state = ctypes.create_string_buffer(256)
    public_seed = ctypes.create_string_buffer(pk[:64])
    library.function("wots_init")(state, public_seed, 0)
    for digest in bytes(64), b"\xff" * 64, b"\x0f" * 64, b"\xff" * 31 + b"\xfe" + b"\xff" * 32:
        signature, ends = (ctypes.create_string_buffer(library.output_bytes) for _ in range(2))
        library.function("wots_sign")(signature, state, sk, digest)
        library.function("wots_complete")(ends, state, signature, digest)
        assert ends.raw == pk[64:]
        assert (signature.raw[:64] == pk[64:128]) == (digest[0] == 255)


def with_any_path(library, height, identifier, index):
    """A public key and a signature that agree, made without the rest of the tree."""
    secret, seed, path = bytes(range(128)), b"p" * 64, [bytes([z]) * 64 for z in range(height)]
    node, part = ctypes.create_string_buffer(64), ctypes.create_string_buffer(8452)
    library.function("mss_leaf")(node, secret + bytes(64) + seed, index)
    for z, sibling in enumerate(path):
        children = (sibling, node) if index >> z & 1 else (node, sibling)
        library.function("mss_parent")(node, bytes(64) + seed, z + 1, index >> z + 1, *children)
    keys, length = secret + node.raw + seed, ctypes.c_size_t(len(MESSAGE))
    library.function("mss_sign_once")(part, None, keys, index, MESSAGE, length)
    return identifier.to_bytes(4, "big") + node.raw + seed, part.raw + b"".join(path)


@pytest.mark.parametrize(("height", "identifier"), [(10, 4), (16, 5), (20, 6)])
def test_the_identifier_and_the_index_are_checked(height, identifier):
    def verdict(identifier, index):
        pk, signature = with_any_path(fastest(), height, identifier, index)
        return verify(fastest(), signature, MESSAGE, pk, height)

    assert verdict(identifier, 2**height - 1) == Status.OK
    assert verdict(identifier, 2**height) == Status.REJECTED
    for other in {0, 1, 4, 5, 6, identifier << 24, identifier + 256} - {identifier}:
        assert verdict(other, 0) == Status.REJECTED


@pytest.fixture
def botan(tmp_path):
    if not shutil.which("botan"):
        pytest.skip("botan is not installed")
    (tmp_path / "message").write_bytes(MESSAGE)

    def run(*arguments):
        return subprocess.check_output(["botan", *arguments], cwd=tmp_path)

    return run


def botan_accepts(botan, folder, pk, signature):
    (folder / "public").write_bytes(DER_PREFIX + pk)
    (folder / "signature").write_bytes(base64.b64encode(signature))
    verdict = botan("verify", "public", "message", "signature").strip()
    assert verdict in (b"Signature is valid", b"Signature is invalid")
    return verdict == b"Signature is valid"


def test_botan_accepts_our_signatures_up_to_the_last_leaf(botan, tmp_path):
    key = Key.decode(fastest(), (KEYS / "v1-xmss-10.key").read_bytes())
    signatures = [key.sign(MESSAGE) for _ in range(key.remaining)]
    for signature in signatures[::40] + signatures[-2:]:
        assert botan_accepts(botan, tmp_path, key.pk, signature)
    assert not botan_accepts(botan, tmp_path, key.pk, flip(signatures[0], 4000))


@pytest.mark.parametrize(("height", "identifier"), [(16, 5), (20, 6)])
def test_botan_accepts_the_taller_sets(botan, tmp_path, height, identifier):
    for index in 0, 0x5A5A5 % 2**height, 2**height - 1:
        assert botan_accepts(botan, tmp_path, *with_any_path(fastest(), height, identifier, index))


def test_we_accept_the_signatures_of_botan(botan, tmp_path):
    (tmp_path / "secret").write_bytes(botan("keygen", "--algo=XMSS", "--params=XMSS-SHA2_10_512"))
    public = botan("pkcs8", "--pub-out", "--der-out", "secret")
    signature = base64.b64decode(botan("sign", "secret", "message"))
    assert fastest().open(signature + MESSAGE, public[-132:]) == MESSAGE
    assert fastest().open(flip(signature, 4000) + MESSAGE, public[-132:]) is None
