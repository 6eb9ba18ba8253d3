"""Compile implementations into shared objects, and the driver that loads them.

A build lives in a cache folder named after a digest of all that went into it. It is made
elsewhere and renamed into place, so a folder that exists is complete and is never rebuilt.
"""

import functools
import hashlib
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sigcycles.building import surroundings
from sigcycles.building.compilers import Compiler
from sigcycles.building.implementation import Implementation
from sigcycles.errors import Error
from sigcycles.files import DRIVER, SOURCES, cache_folder, write_files
from sigcycles.sources import variants
from sigcycles.sources.assemble import Files

# SUPERCOP's -O3 line, less its debugging information, for a shared object.
FLAGS = ("-O3", "-fwrapv", "-fPIC", "-fno-semantic-interposition", "-Wall")
COMMAND_SECONDS = 300

_C_SUFFIXES = (".c", ".s", ".S")
_CXX_SUFFIXES = (".cc", ".cpp")
_WITH_SUBJECT = ("subject.c", "subject.h")
_PROBE_HEADER = SOURCES / "lib" / "probe.h"

Command = Sequence[str]


class BuildError(Error):
    """The code does not compile or link. Other builds may still succeed."""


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
    return [*FLAGS, *implementation.flags, *compiler.flags]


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


def build(implementation: Implementation, compiler: Compiler) -> Build:
    common = [*flags(implementation, compiler), *preprocessor_flags(implementation)]
    sources = [f"src/{name}" for name in units(implementation.files | implementation.probes)]
    if not sources:
        raise BuildError("does not build: it has no source file at its top level")

    def program(*names: str) -> str:
        cxx = any(name.endswith(_CXX_SUFFIXES) for name in names)
        return compiler.cxx if cxx else compiler.program

    commands = [
        [program(source), *common, "-c", source, "-o", f"{source}.o"]
        for source in [*sources, "glue/subject.c"]
    ]
    objects = [f"{source}.o" for source in sources]
    if implementation.variant is None:
        # As in SUPERCOP, an object that nothing calls is left out and cannot break the link.
        commands.append(["ar", "rcs", "subject.a", *objects])
        objects = ["subject.a"]
    link = [program(*sources), *compiler.flags, "-shared", "-Wl,-Bsymbolic", "-o", "subject.so"]
    link += [flag for flag in implementation.flags if flag.startswith("-flto")]
    commands.append([*link, "glue/subject.c.o", *objects, *implementation.libraries, "-lm"])
    return Build(implementation, compiler, cached(layout(implementation), commands, compiler))


@functools.cache
def driver(compiler: Compiler) -> Path:
    """The program that checks and measures a shared object."""
    files = {path.name: path.read_bytes() for path in [*DRIVER.glob("*.[ch]"), _PROBE_HEADER]}
    sources = sorted(name for name in units(files) if name not in _WITH_SUBJECT)
    line = [compiler.program, "-O2", *compiler.flags, *sources, "-o", "driver", "-ldl", "-pthread"]
    try:
        return cached(files, [line], compiler) / "driver"
    except BuildError as error:
        raise Error(f"with {compiler.name}, the test driver {error}") from error


def cached(files: Files, commands: Sequence[Command], compiler: Compiler) -> Path:
    """The folder in which `commands` were run on `files`."""
    host = variants.cpuinfo("model name"), variants.cpuinfo("flags")  # for -march=native
    digest = hashlib.sha256(repr((commands, compiler.version, host, sorted(files))).encode())
    for name in sorted(files):
        digest.update(hashlib.sha256(files[name]).digest())
    folder = cache_folder() / digest.hexdigest()[:32]
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(prefix="draft-", dir=folder.parent))
    except OSError as error:
        raise Error(f"cannot write the build cache {folder.parent}: {error.strerror}") from error
    try:
        write_files(draft, files)
        log = folder.with_suffix(".log")
        (draft / "warnings").write_text("".join(_run(command, draft, log) for command in commands))
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # otherwise another process finished the same build first
                raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return folder


def _run(command: Command, folder: Path, log: Path) -> str:
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=COMMAND_SECONDS,
        )
    except FileNotFoundError as error:
        raise BuildError(f"does not build: {Path(command[0]).name} is not installed") from error
    except subprocess.TimeoutExpired as error:
        raise BuildError(f"does not build within {COMMAND_SECONDS} s") from error
    if done.returncode != 0:
        log.write_text(done.stderr)
        lines = done.stderr.splitlines() or [f"exit status {done.returncode}"]
        cause = next((line for line in lines if "error" in line or "cannot" in line), lines[0])
        raise BuildError(f"does not build: {cause.removeprefix('src/')} (see {log})")
    return done.stderr
