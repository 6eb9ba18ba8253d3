import os
import shutil
import subprocess
from pathlib import Path

import pytest

from sigcycles.sources import catalog
from support import ROOT, compiler, sigcycles, widest

SETS = ["k2snmss4", "slhdsa128fsha2"]
pytestmark = pytest.mark.xdist_group("lib")


def run(*command, **options):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    return subprocess.run(command, capture_output=True, text=True, **options)


def installed(prefix, *patterns):
    assert sigcycles("lib", *patterns, "--prefix", prefix, "--allow-broken").returncode == 0
    source = Path(__file__).with_name("use_library.c")
    line = [compiler().program, f"-I{prefix}/include", source, prefix / "lib/libsigcycles.a"]
    subprocess.run([*line, "-o", prefix / "use"], check=True)
    return prefix


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return installed(tmp_path_factory.mktemp("prefix"), *SETS)


def test_a_broken_set_needs_the_flag(tmp_path):
    done = sigcycles("lib", "slhdsa128fsha2", "gui184", "--prefix", tmp_path / "prefix")
    assert (done.returncode, (tmp_path / "prefix").exists()) == (1, False)
    assert "gui184 is broken" in done.stderr


def test_the_widest_variant_is_chosen_and_all_work(prefix, tmp_path):
    runnable = {name: " ".join(catalog.all_sets()[name].runnable_variants()) for name in SETS}
    assert run(prefix / "use", cwd=tmp_path).stdout.splitlines() == [
        f"{name} chooses {widest(name)} of {runnable[name]}" for name in SETS
    ]


@pytest.mark.parametrize(
    ("cpu", "ending"),
    [
        ("Nehalem", "ref of ref"),
        ("Haswell", "avx2 of ref avx2"),
        ("Haswell,-bmi2", "ref of ref"),
        ("Haswell,-xsave", "ref of ref"),  # as if the system did not save the registers
    ],
)
def test_an_older_cpu_gets_what_it_can_run(cpu, ending, prefix, tmp_path):
    done = run("qemu-x86_64", "-cpu", cpu, prefix / "use", cwd=tmp_path)
    assert done.stdout.splitlines() == [f"{name} chooses {ending}" for name in SETS]


def test_only_the_interface_is_exported(prefix):
    listed = run("nm", "-D", "--defined-only", prefix / "lib/libsigcycles.so").stdout
    assert listed.split()[2::3] == ["sigcycles_find", "sigcycles_find_variant", "sigcycles_name"]


def test_the_example_signs_a_file_through_pkg_config(prefix, tmp_path):
    environment = os.environ | {"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig"}
    flags = run("pkg-config", "--cflags", "--libs", "sigcycles", env=environment).stdout.split()
    example = tmp_path / "sign_file"
    line = [compiler().program, ROOT / "examples/sign_file.c", *flags, f"-Wl,-rpath,{prefix}/lib"]
    subprocess.run([*line, "-o", example], check=True)

    (tmp_path / "text").write_text("the file")
    assert run(example, "keygen", "pk", "sk", cwd=tmp_path).returncode == 0
    assert run(example, "sign", "sk", "text", "sig", cwd=tmp_path).returncode == 0
    assert run(example, "verify", "pk", "text", "sig", cwd=tmp_path).stdout.startswith("valid")
    (tmp_path / "text").write_text("the fill")
    assert "not valid" in run(example, "verify", "pk", "text", "sig", cwd=tmp_path).stderr


def test_cmake_finds_both_libraries(prefix, tmp_path):
    lines = [
        "cmake_minimum_required(VERSION 3.16)",
        "project(x C)",
        "find_package(sigcycles REQUIRED)",
    ]
    for kind in ("shared", "static"):
        lines += [f'add_executable({kind} "{ROOT}/examples/sign_file.c")']
        lines += [f"target_link_libraries({kind} sigcycles::{kind})"]
    (tmp_path / "CMakeLists.txt").write_text("\n".join(lines))
    assert run("cmake", ".", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path).returncode == 0
    assert run("cmake", "--build", ".", cwd=tmp_path).returncode == 0
    for kind in ("shared", "static"):
        assert (
            run(tmp_path / kind, "keygen", f"{kind}.pk", f"{kind}.sk", cwd=tmp_path).returncode == 0
        )


@pytest.mark.exhaustive
def test_all_sets_link_into_one_program(tmp_path):
    done = run(installed(tmp_path, "*") / "use", cwd=tmp_path)
    assert (done.returncode, len(done.stdout.splitlines())) == (0, len(catalog.select([])))
