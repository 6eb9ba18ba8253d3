"""Compile implementations into shared objects, and the driver that loads them."""

import functools
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sigcycles.building import surroundings
from sigcycles.building.cache import BuildError as BuildError
from sigcycles.building.cache import Command
from sigcycles.building.cache import cached as cached
from sigcycles.building.compilers import Compiler
from sigcycles.building.implementation import Implementation
from sigcycles.errors import Error
from sigcycles.files import DRIVER, SOURCES
from sigcycles.sources.assemble import Files

# SUPERCOP's -O3 line, less its debugging information, for a shared object.
FLAGS = ("-O3", "-fwrapv", "-fPIC", "-fno-semantic-interposition", "-Wall")

_C_SUFFIXES = (".c", ".s", ".S")
_CXX_SUFFIXES = (".cc", ".cpp")
_WITH_SUBJECT = ("subject.c", "subject.h")
_PROBE_HEADER = SOURCES / "lib" / "probe.h"


@dataclass(frozen=True)
class Build:
    implementation: Implementation
    compiler: Compiler
    folder: Path

    @property
    def library(self) -> Path:
        return self.folder / "subject.so"

    @property
    def objects(self) -> list[Path]:
        """The directory's own object files, without probes and glue."""
        return [self.folder / "src" / f"{name}.o" for name in units(self.implementation.files)]

    def code_bytes(self) -> int | None:
        """Code and constants, by binutils' `size` where that is installed."""
        if shutil.which("size") is None:
            return None
        listed = subprocess.run(["size", "-t", *self.objects], capture_output=True, text=True)
        if listed.returncode != 0:
            return None
        text, data, *_ = listed.stdout.splitlines()[-1].split()
        return int(text) + int(data)


def units(files: Files) -> list[str]:
    """The files that SUPERCOP compiles: sources at the top level."""
    return [n for n in files if "/" not in n and n.endswith(_C_SUFFIXES + _CXX_SUFFIXES)]


def flags(implementation: Implementation, compiler: Compiler) -> list[str]:
    """The user's -march replaces ours, but takes away none of the variant's declared features."""
    parameters, variant = implementation.parameters, implementation.variant
    has_baseline = any(flag.startswith("-march=") for flag in compiler.flags)
    features = parameters.features(variant) if has_baseline and parameters and variant else ()
    return [*FLAGS, *implementation.flags, *(f"-m{f}" for f in features), *compiler.flags]


def layout(implementation: Implementation) -> Files:
    """All that a build compiles: the directory in src/, and what is supplied to it in glue/."""
    glue = {name: (DRIVER / name).read_bytes() for name in _WITH_SUBJECT}
    glue["probe.h"] = _PROBE_HEADER.read_bytes()
    glue |= surroundings.headers(implementation)
    own = implementation.files | implementation.probes
    return {f"src/{n}": t for n, t in own.items()} | {f"glue/{n}": t for n, t in glue.items()}


def preprocessor_flags(implementation: Implementation) -> list[str]:
    """For compiling a `layout` from its root."""
    subject = f"-DSUBJECT_{implementation.operation.upper()}"
    return ["-Isrc", "-Iglue", subject, *surroundings.macros(implementation)]


def compiling(compiler: Compiler, sources: Sequence[str], flags: Sequence[str]) -> list[Command]:
    """Commands that make SOURCE.o of each source, and tell the cache what they read."""
    return [
        [
            *compiler.command(cxx=_has_cxx([source])),
            *flags,
            "-MD",
            "-c",
            source,
            "-o",
            f"{source}.o",
        ]
        for source in sources
    ]


def linking(compiler: Compiler, output: str, *arguments: str, cxx: bool = False) -> Command:
    reads = f"-Wl,--dependency-file={output}.d"
    return [*compiler.command(cxx=cxx), *arguments, reads, "-o", output]


def program(
    files: Files, sources: Sequence[str], compiler: Compiler, *flags: str, libraries: Command = ()
) -> Path:
    """An executable. The flags serve for compiling and for linking."""
    objects = [f"{source}.o" for source in sources]
    only_compiling = [flag for flag in flags if not flag.startswith("-Wl,")]
    commands = compiling(compiler, sources, only_compiling)
    commands.append(linking(compiler, "program", *flags, *objects, *libraries))
    return cached(files, commands, compiler) / "program"


def _has_cxx(sources: Sequence[str]) -> bool:
    return any(name.endswith(_CXX_SUFFIXES) for name in sources)


def build(implementation: Implementation, compiler: Compiler) -> Build:
    common = [*flags(implementation, compiler), *preprocessor_flags(implementation)]
    sources = [f"src/{name}" for name in units(implementation.files | implementation.probes)]
    if not sources:
        raise BuildError("does not build: it has no source file at its top level")
    commands = compiling(compiler, [*sources, "glue/subject.c"], common)
    objects = [f"{source}.o" for source in sources]
    if implementation.variant is None:
        # As in SUPERCOP, an object that nothing calls is left out and cannot break the link.
        commands.append(["ar", "rcs", "subject.a", *objects])
        objects = ["subject.a"]
    link = [*compiler.flags, "-shared", "-Wl,-Bsymbolic"]
    link += [flag for flag in implementation.flags if flag.startswith("-flto")]
    link += ["glue/subject.c.o", *objects, *implementation.libraries, "-lm"]
    commands.append(linking(compiler, "subject.so", *link, cxx=_has_cxx(sources)))
    return Build(implementation, compiler, cached(layout(implementation), commands, compiler))


@functools.cache
def driver(compiler: Compiler) -> Path:
    """The program that checks and measures a shared object."""
    files = {path.name: path.read_bytes() for path in [*DRIVER.glob("*.[ch]"), _PROBE_HEADER]}
    sources = sorted(name for name in units(files) if name not in _WITH_SUBJECT)
    try:
        return program(
            files, sources, compiler, "-O2", *compiler.flags, libraries=["-ldl", "-pthread"]
        )
    except BuildError as error:
        raise Error(f"with {compiler.name}, the test driver {error}") from error
