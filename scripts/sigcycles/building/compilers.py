"""C compilers, as the user names them."""

import functools
import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from sigcycles.errors import Error


@dataclass(frozen=True)
class Compiler:
    program: str
    flags: tuple[str, ...]  # the user's own; they come last and so override ours
    version: str

    @property
    def name(self) -> str:
        return " ".join([Path(self.program).name, *self.flags])

    @property
    def cxx(self) -> str:
        """The C++ compiler of the same make."""
        path = Path(self.program)
        partners = {"gcc": "g++", "clang": "clang++", "cc": "c++"}
        name = re.sub("gcc|clang|cc", lambda match: partners[match[0]], path.name, count=1)
        return str(path.with_name(name))


@functools.cache
def find(line: str | None = None) -> Compiler:
    """A compiler from a line such as "clang -O2"; by default $CC, or the first one installed."""
    installed = next((name for name in ("gcc", "clang", "cc") if shutil.which(name)), "cc")
    try:
        program, *flags = shlex.split(line or os.environ.get("CC") or installed)
    except ValueError as error:
        raise Error(f"cannot read the compiler line {line!r}: {error}") from error
    path = shutil.which(program)
    if path is None:
        raise Error(f"compiler {program!r} not found; install it, or name another with --cc")
    asked = subprocess.run([path, "--version"], capture_output=True, text=True, errors="replace")
    if asked.returncode != 0 or not asked.stdout.strip():
        raise Error(f"{program!r} does not answer --version like a C compiler")
    return Compiler(str(Path(path).absolute()), tuple(flags), asked.stdout.splitlines()[0])
