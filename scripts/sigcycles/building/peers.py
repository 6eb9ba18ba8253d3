"""The installed OpenSSL and XKCP as contenders, through the wrappers in peers/."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from sigcycles.building import build
from sigcycles.building.compilers import Compiler
from sigcycles.building.implementation import Implementation
from sigcycles.errors import Error
from sigcycles.sources import assemble, catalog
from sigcycles.sources.catalog import ParameterSet
from sigcycles.sources.peer_sets import FOLDER

_POST_QUANTUM = ("ML_DSA", "SLH_DSA")


def files(parameters: ParameterSet) -> assemble.Files:
    visible = {path.name: path for path in FOLDER.glob("*.[ch]")}
    return assemble.gather(parameters.entry, visible, assemble.set_headers(parameters))


def implementations(
    sets: Sequence[ParameterSet], compiler: Compiler, prefix: Path | None = None
) -> list[Implementation]:
    """With the system's OpenSSL, or the one installed under `prefix`."""
    flags, libraries = _location(prefix)
    version = _version(compiler, flags, libraries)
    dotted = ".".join(map(str, version))

    def obstacle(parameters: ParameterSet) -> str | None:
        if not version:
            return "OpenSSL 3 or later is not installed with its headers (see --openssl)"
        if parameters.params.get("KIND") in _POST_QUANTUM and version < (3, 5):
            return f"needs OpenSSL 3.5 or later, and this is {dotted} (see --openssl)"
        return None

    return [
        Implementation(
            operation=parameters.operation,
            primitive=parameters.name,
            name=f"openssl-{dotted}" if version else "openssl",
            files=files(parameters),
            flags=flags,
            checksums=parameters.checksums,
            libraries=libraries,
            parameters=parameters,
            skip=obstacle(parameters),
        )
        for parameters in sets
    ]


def xkcp(prefix: Path | None) -> Implementation:
    """SHAKE256 and the parallel Keccak of the libXKCP that lies anywhere below `prefix`."""
    parameters = catalog.all_sets()["shake256"]
    libraries: tuple[str, ...] = ()
    if prefix is not None:
        root = prefix.expanduser().absolute()
        found = [*sorted(root.glob("**/libXKCP.so")), *sorted(root.glob("**/libXKCP.a"))]
        if not found:
            raise Error(f"--xkcp {prefix}: holds no libXKCP.so or libXKCP.a")
        libraries = str(found[0]), f"-Wl,-rpath,{found[0].parent}"
    wrapper = {"hash.c": (FOLDER.with_name("xkcp") / "hash.c").read_bytes()}
    return Implementation(
        operation=parameters.operation,
        primitive=parameters.name,
        name="xkcp",
        files=assemble.set_headers(parameters) | wrapper,
        flags=(),
        checksums=parameters.checksums,
        libraries=libraries,
        parameters=parameters,
        skip=None if libraries else "no libXKCP was named (see --xkcp)",
    )


def _location(prefix: Path | None) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Flags for compiling, and for linking."""
    if prefix is None:
        return (), ("-lcrypto",)
    prefix = prefix.expanduser().absolute()
    library = next(iter(sorted(prefix.glob("lib*/**/libcrypto.so"))), None)
    if library is None or not (prefix / "include" / "openssl").is_dir():
        raise Error(f"--openssl {prefix}: has no include/openssl, or no libcrypto.so under lib")
    return (f"-I{prefix}/include",), (str(library), f"-Wl,-rpath,{library.parent}")


def _version(compiler: Compiler, flags: Sequence[str], libraries: Sequence[str]) -> tuple[int, ...]:
    source = {"version.c": (FOLDER / "version.c").read_bytes()}
    try:
        line = [*flags, *compiler.flags]
        program = build.program(source, [*source], compiler, *line, libraries=libraries)
        printed = subprocess.check_output([program])
    except (build.BuildError, subprocess.CalledProcessError):
        return ()
    return tuple(int(number) for number in printed.split(b"."))
