import ctypes.util

import pytest

from sigcycles.measuring.kat import Drbg
from support import load, sigcycles

pytestmark = pytest.mark.skipif(not ctypes.util.find_library("crypto"), reason="needs libcrypto")


def test_the_generator_gives_the_start_of_every_nist_request_file():
    drbg = Drbg(bytes(range(48)))
    assert drbg(48).hex().startswith("061550234d158c5ec95595fe04ef7a25")
    assert drbg(33).hex().startswith("d81c4d8d734fcbfbeade3d3f8a039faa")
    assert drbg(48).hex().startswith("64335bf29e5de62842c941766ba129b0")


def test_a_response_file_verifies_and_is_the_same_in_all_variants(tmp_path):
    name, out = "slhdsa128fsha2", tmp_path / "answers.rsp"
    text = sigcycles("kat", name, "--count", 3).stdout
    sigcycles("kat", name, "--count", 3, "--variant", "ref", "--out", out)
    assert out.read_text() == text
    heading, *cases = text.strip().split("\n\n")
    assert (heading, len(cases)) == (f"# {name}", 3)
    last = dict(line.split(" = ") for line in cases[-1].splitlines())
    assert list(last) == ["count", "seed", "mlen", "msg", "pk", "sk", "smlen", "sm"]
    assert (last["count"], last["mlen"], last["smlen"]) == ("2", "99", str(17088 + 99))
    sm, pk, message = (bytes.fromhex(last[field]) for field in ("sm", "pk", "msg"))
    assert load(name, "ref").open(sm, pk) == message
