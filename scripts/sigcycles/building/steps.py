"""The commands of which builds consist. Each tells the cache what it read."""

from collections.abc import Sequence

from sigcycles.building.cache import Command
from sigcycles.building.compilers import Compiler
from sigcycles.building.user_flags import C_SUFFIXES, CXX_SUFFIXES
from sigcycles.sources.assemble import Files

# SUPERCOP's -O3 line, less its debugging information, for a shared object.
FLAGS = ("-O3", "-fwrapv", "-fPIC", "-fno-semantic-interposition", "-Wall")


def units(files: Files) -> list[str]:
    """The files that SUPERCOP compiles: sources at the top level."""
    return [n for n in files if "/" not in n and n.endswith(C_SUFFIXES + CXX_SUFFIXES)]


def has_cxx(sources: Sequence[str]) -> bool:
    return any(name.endswith(CXX_SUFFIXES) for name in sources)


def compiling_one(
    compiler: Compiler, source: str, output: str, flags: Sequence[str], *, cxx: bool = False
) -> Command:
    cxx = cxx or has_cxx([source])
    # clang refuses a standard of the other language.
    flags = [flag for flag in flags if not flag.startswith("-std=") or ("++" in flag) == cxx]
    return [*compiler.command(cxx=cxx), *flags, "-MD", "-c", source, "-o", output]


def compiling(compiler: Compiler, sources: Sequence[str], flags: Sequence[str]) -> list[Command]:
    """Commands that make SOURCE.o of each source."""
    return [compiling_one(compiler, source, f"{source}.o", flags) for source in sources]


def linking(compiler: Compiler, output: str, *arguments: str, cxx: bool = False) -> Command:
    reads = f"-Wl,--dependency-file={output}.d"
    return [*compiler.command(cxx=cxx), *arguments, reads, "-o", output]
