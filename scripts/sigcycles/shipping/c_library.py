"""Build parameter sets into a C library with run-time dispatch, and install it."""

import dataclasses
import os
import platform
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from sigcycles.building import build, implementation, surroundings
from sigcycles.building.compilers import Compiler
from sigcycles.building.implementation import Implementation
from sigcycles.files import SOURCES, ensure_writable, write_atomically
from sigcycles.sources.assemble import Files
from sigcycles.sources.catalog import ParameterSet
from sigcycles.sources.variants import DECLARED

LINKABLE = SOURCES / "library"
SONAME = "libsigcycles.so.0"

_FLAGS = (*build.FLAGS, "-fvisibility=hidden")
_RENAMES = ("-Drandombytes=sigcycles_randombytes", "-Dcrypto_declassify=sigcycles_declassify")


@dataclass(frozen=True)
class Member:
    """A directory, compiled for exactly these features and not for the host."""

    subject: Implementation
    features: tuple[str, ...]


def members(parameters: ParameterSet) -> list[Member]:
    """Widest first."""
    found = []
    architecture = {"x86_64": "amd64"}.get(platform.machine(), platform.machine())
    for variant in reversed(parameters.variants()):
        if DECLARED[variant].architecture not in (None, architecture):
            continue
        subject, features = implementation.ours(parameters, variant), parameters.features(variant)
        if variant in parameters.with_extras:
            wider = dataclasses.replace(subject, name=f"{subject.name}/extras")
            found.append(Member(wider, tuple(dict.fromkeys(features + DECLARED[variant].extras))))
        found.append(Member(subject, features))
    return found


def member_layout(subject: Implementation) -> tuple[Files, list[str]]:
    """The files of one member, and the preprocessor flags that they need."""
    assert subject.parameters
    files = build.layout(dataclasses.replace(subject, probes={})) | _glue()
    facts = {
        "NAME": subject.primitive,
        "VARIANT": subject.variant,
        "STATUS": subject.parameters.status,
    }
    flags = [*build.preprocessor_flags(subject), *_RENAMES]
    flags += [f'-D{name}="{value}"' for name, value in facts.items()]
    flags += [
        f"-DWITH_{name.upper()}" for name in ("slhdsa", "keyfile") if f"{name}.h" in subject.files
    ]
    return files, flags


def common_layout(chosen: Sequence[Member]) -> Files:
    """The files that the library has once."""
    needs = (" | ".join(f"1UL << HAS_{name}" for name in m.features) or "0" for m in chosen)
    lines = (
        f"BUILD({m.subject.namespace}_scheme, {n})\n" for m, n in zip(chosen, needs, strict=True)
    )
    supplied = {
        f"glue/{name}": text for name, text in surroundings.headers(chosen[0].subject).items()
    }
    return _glue() | supplied | {"glue/builds.h": "".join(lines).encode()}


def _glue() -> Files:
    return {f"glue/{path.name}": path.read_bytes() for path in LINKABLE.glob("*.[ch]")}


def _compile(member: Member, compiler: Compiler) -> Path:
    """One relocatable object."""
    files, flags = member_layout(member.subject)
    sources = [f"src/{name}" for name in build.units(member.subject.files)] + ["glue/describe.c"]
    target = [
        *DECLARED[member.subject.variant or "ref"].tuning,
        *(f"-m{f}" for f in member.features),
    ]
    command = [*compiler.command(), *_FLAGS, *target, *compiler.flags, *flags, "-r", "-nostdlib"]
    name = f"{member.subject.namespace}.o"
    return build.cached(files, [[*command, *sources, "-o", name]], compiler) / name


def install(sets: Sequence[ParameterSet], prefix: Path, compiler: Compiler) -> None:
    ensure_writable(prefix / "lib" / SONAME)
    chosen = [member for parameters in sets for member in members(parameters)]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        objects = [str(path) for path in pool.map(lambda m: _compile(m, compiler), chosen)]

    own = ("dispatch", "cpu", "random")
    objects += [f"{name}.o" for name in own]
    line = [*compiler.command(), *_FLAGS, *compiler.flags]
    commands = [
        [*line, *_RENAMES, "-c", *(f"glue/{name}.c" for name in own)],
        ["ar", "rcs", "libsigcycles.a", *objects],
        [*line, "-shared", f"-Wl,-soname,{SONAME}", "-o", SONAME, *objects],
    ]
    folder = build.cached(common_layout(chosen), commands, compiler)

    pkg_config = (LINKABLE / "sigcycles.pc.in").read_text()
    installed = {
        "include/sigcycles.h": (LINKABLE / "sigcycles.h").read_bytes(),
        "lib/libsigcycles.a": (folder / "libsigcycles.a").read_bytes(),
        f"lib/{SONAME}": (folder / SONAME).read_bytes(),
        "lib/pkgconfig/sigcycles.pc": pkg_config.replace(
            "@VERSION@", metadata.version("sigcycles")
        ).encode(),
        "lib/cmake/sigcycles/sigcycles-config.cmake": (
            LINKABLE / "sigcycles-config.cmake"
        ).read_bytes(),
    }
    for name, data in installed.items():
        write_atomically(prefix / name, data)
    (prefix / "lib/libsigcycles.so").unlink(missing_ok=True)
    (prefix / "lib/libsigcycles.so").symlink_to(SONAME)
