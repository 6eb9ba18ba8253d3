"""The installed OpenSSL and XKCP as contenders, through the wrappers in peers/."""

import functools
import hashlib
import subprocess
from collections.abc import Sequence
from pathlib import Path

import msgspec

from sigcycles import assemble, build, catalog
from sigcycles.catalog import ParameterSet
from sigcycles.compilers import Compiler
from sigcycles.errors import Error
from sigcycles.files import SOURCES
from sigcycles.implementation import Implementation

FOLDER = SOURCES / "peers" / "openssl"
_POST_QUANTUM = ("ML_DSA", "SLH_DSA")
_OUR_OWN_FIELDS = ("entry", "uses", "params", "probes", "tags", "avx2_needs", "avx512_needs")


@functools.cache
def all_sets() -> dict[str, ParameterSet]:
    shared = {
        name: {k: v for k, v in msgspec.structs.asdict(ours).items() if k not in _OUR_OWN_FIELDS}
        for name, ours in catalog.all_sets().items()
    }
    return {
        s.name: s for s in catalog.read_sets(FOLDER / "sets.toml", {"family": "openssl"}, shared)
    }


def yardsticks() -> list[ParameterSet]:
    """The well-known schemes that we do not implement."""
    return [s for s in all_sets().values() if s.name not in catalog.all_sets()]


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
        # The file's digest keeps a rebuilt static library from meeting a stale cached build.
        digest = hashlib.sha256(found[0].read_bytes()).hexdigest()
        libraries = str(found[0]), f"-Wl,-rpath,{found[0].parent}", f"-Wl,--build-id=0x{digest}"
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
    command = [compiler.program, *flags, *compiler.flags, "version.c", *libraries, "-o", "version"]
    try:
        printed = subprocess.check_output([build.cached(source, [command], compiler) / "version"])
    except (build.BuildError, subprocess.CalledProcessError):
        return ()
    return tuple(int(number) for number in printed.split(b"."))
