"""SPHINCS+ against a model and outside vectors, and under other targets and compiler lines."""

import pytest

from sigcycles.measuring.check import check
from sigcycles.sources import catalog
from sigcycles.sources.variants import cpu_features
from sphincsplus.sphincs_model import Model
from support import (
    ShakeStream,
    assert_known_answer,
    cases,
    compiler,
    flip,
    load,
    runnable,
    vectors,
    widest,
)

ROUND_2 = "sphincs*[et]"


def assert_vectors(name, variant, cc):
    chosen = [case for case in vectors("sphincsplus.json") if case["primitive"] == name]
    assert len(chosen) == (4 if name.startswith("sphincsf") else 2)
    for case in chosen:
        pk, sk, sm = assert_known_answer(load(name, variant, cc), case)
        assert (pk.hex(), sk.hex()) == (case["pk"], case["sk"])
        assert sm.hex() == case.get("sm", sm.hex())


@pytest.mark.parametrize(("name", "variant"), cases("slhdsa*", "sphincs*sha*"))
def test_the_model_gives_the_same_signature(name, variant):
    library, parameters = load(name, variant), catalog.all_sets()[name]
    n, message = parameters.params["SPX_N"], bytes(range(200))
    library.draw_from(ShakeStream(b"model"))
    pk, sk = library.keypair()
    signature = library.sign(message, sk)[: -len(message)]
    drawn = ShakeStream(b"model")
    assert (sk[: 3 * n], sk[2 * n :]) == (drawn(3 * n), pk)
    header = bytes(2) if parameters.params["SPX_FIPS"] else b""
    Model(parameters, sk).assert_signs(signature, header + message, drawn(n))


@pytest.mark.outside
@pytest.mark.parametrize(("name", "variant"), cases(ROUND_2))
def test_vectors(name, variant):
    assert_vectors(name, variant, None)


@pytest.mark.outside
@pytest.mark.exhaustive
@pytest.mark.parametrize(("name", "variant"), cases(ROUND_2))
def test_vectors_with_clang(name, variant):
    assert_vectors(name, variant, "clang")


@pytest.mark.outside
@pytest.mark.parametrize("name", ["sphincss128sha256simple", "sphincss256harakasimple"])
def test_tall_trees(name):
    """The quick selection has only sets whose trees fit in one batch."""
    assert_vectors(name, widest(name), None)


@pytest.mark.parametrize(
    "line",
    [
        "gcc -march=skylake-avx512",
        "gcc -Os",
        *(
            pytest.param(line, marks=pytest.mark.exhaustive)
            for line in (
                "gcc -O",
                "gcc -O2",
                "clang -O",
                "clang -Os",
                "clang -march=skylake-avx512",
            )
        ),
    ],
)
@pytest.mark.parametrize("name", ["sphincsf128sha256simpler3", "sphincsf128shake256simpler3"])
def test_other_compiler_lines(name, line):
    variant = "avx512" if "avx512" in line else widest(name)
    outcome = check(runnable(name, variant), compiler(line))
    assert (outcome.verdict, outcome.reason) == ("ok", "")


@pytest.mark.parametrize("name", ["sphincsf128sha256robust", "slhdsa256fsha2"])
def test_the_form_for_zen_5_is_right_on_any_of_amds_cpus(name):
    """It is chosen by an extension that it does not use."""
    if "sse4a" not in cpu_features():
        pytest.skip("this CPU lacks sse4a")
    outcome = check(runnable(name, "avx512"), compiler("gcc -mavx512vp2intersect"))
    assert (outcome.verdict, outcome.reason) == ("ok", "")


@pytest.mark.parametrize(
    ("name", "variant"), [c for c in cases("sphincsplus") if c.values[1] == widest(c.values[0])]
)
def test_every_value_of_a_signature_is_checked(name, variant):
    library, n = load(name, variant), catalog.all_sets()[name].params["SPX_N"]
    library.draw_from(ShakeStream(b"values"))
    pk, sk = library.keypair()
    sm = library.sign(b"", sk)
    bits = [8 * start + start // n * 37 % (8 * n) for start in range(0, len(sm), n)]
    assert [bit for bit in bits if library.open(flip(sm, bit), pk) is not None] == []
    assert [bit for bit in range(0, 16 * n, 5) if library.open(sm, flip(pk, bit)) is not None] == []
