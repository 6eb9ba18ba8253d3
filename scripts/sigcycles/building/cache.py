"""Run the commands of a build once, and keep the folder that they leave.

A *recipe* is a digest of the sources, commands, compiler and CPU. Running it shows which other
files the compiler and linker read, and RECIPE.reads lists those. The folder is named after the
recipe and their contents, so a change to any of them leads to another folder. It is made elsewhere
and renamed into place, and carries a digest of each of its files, so damage leads to a rebuild.
"""

import functools
import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import msgspec

from sigcycles.building import diagnosis
from sigcycles.building.compilers import Compiler
from sigcycles.errors import Error
from sigcycles.files import cache_folder, write_atomically, write_files
from sigcycles.sources import variants

COMMAND_SECONDS = 300

Command = Sequence[str]

_SEAL = "digests.json"
_SEARCH_PATHS = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH")
_SEARCH_PATHS_OF_TOOLS = ("LD_RUN_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX")


class BuildError(Error):
    """The code does not compile or link. Other builds may still succeed."""


def cached(files: Mapping[str, bytes], commands: Sequence[Command], compiler: Compiler) -> Path:
    """The folder in which `commands` were run on `files`. Any *.d file that they write there
    lists files that they read, in make's syntax."""
    recipe = _recipe(files, commands, compiler)
    listing = cache_folder() / f"{recipe}.reads"
    try:
        folder = _folder(recipe, msgspec.json.decode(listing.read_bytes(), type=list[str]))
        if _is_intact(folder):
            return folder
    except (OSError, msgspec.DecodeError):
        pass
    try:
        listing.parent.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(prefix="draft-", dir=listing.parent))
    except OSError as error:
        raise Error(f"cannot write the build cache {listing.parent}: {error.strerror}") from error
    try:
        draft, log = scratch / "new", listing.with_suffix(".log")
        write_files(draft, files)
        (draft / "warnings").write_text("".join(_run(command, draft, log) for command in commands))
        reads = sorted(_outside_files_read(draft))
        folder = _folder(recipe, reads)
        _install(draft, folder)
        write_atomically(listing, msgspec.json.encode(reads))
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    return folder


def digest_of(path: Path) -> str:
    """Of a file's contents; empty if there is no such file."""
    try:
        status = path.stat()
        return _digest(path, status.st_ino, status.st_size, status.st_ctime_ns)
    except OSError:
        return ""


@functools.cache
def _digest(path: Path, *_version: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _recipe(files: Mapping[str, bytes], commands: Sequence[Command], compiler: Compiler) -> str:
    host = variants.cpuinfo("model name"), variants.cpuinfo("flags")  # for -march=native
    settings = [os.environ.get(name, "") for name in (*_SEARCH_PATHS, *_SEARCH_PATHS_OF_TOOLS)]
    words = {word for command in commands for word in command}
    words |= {folder for setting in settings for folder in setting.split(":")}
    contents = [(name, hashlib.sha256(files[name]).digest()) for name in sorted(files)]
    facts = commands, compiler.version, host, settings, sorted(_named_paths(words)), contents
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def _named_paths(words: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The state of each path in the commands. A new header or library in a folder that they
    search may hide one that was read before, so the names of those count."""
    for word in words:
        for text in re.findall(r"(?:^|^-[A-Za-z]+|^@|[=,])(/[^,]*)", word):
            if (path := Path(text)).is_dir():
                found = (p.name for p in path.glob("*") if re.search(r"\.(h\w*|a|so)$", p.name))
                yield text, " ".join(sorted(found))
            elif path.is_file():
                yield text, digest_of(path)


def _outside_files_read(draft: Path) -> set[str]:
    read = set()
    for listing in draft.rglob("*.d"):
        for line in os.fsdecode(listing.read_bytes()).splitlines():
            # A compiler escapes the spaces in a name; a linker gives each name a line.
            names = [re.sub(r"\\(.)", r"\1", word) for word in re.findall(r"(?:\\.|\S)+", line)]
            read |= {name for name in [*names, line.strip(" \\")] if name.startswith("/")}
    return {name for name in read if Path(name).is_file() and draft not in Path(name).parents}


def _folder(recipe: str, reads: Sequence[str]) -> Path:
    facts = recipe, [(name, digest_of(Path(name))) for name in reads]
    return cache_folder() / hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def _is_intact(folder: Path) -> bool:
    try:
        digests = msgspec.json.decode((folder / _SEAL).read_bytes(), type=dict[str, str])
    except (OSError, msgspec.DecodeError):
        return False
    return all(_state(folder / name) == state for name, state in digests.items())


def _state(path: Path) -> str:
    return digest_of(path) + ("x" if os.access(path, os.X_OK) else "")


def _install(draft: Path, folder: Path) -> None:
    made = (path for path in draft.rglob("*") if path.is_file())
    digests = {str(path.relative_to(draft)): _state(path) for path in made}
    (draft / _SEAL).write_bytes(msgspec.json.encode(digests))
    try:
        if folder.exists() and not _is_intact(folder):
            folder.rename(draft.with_name("damaged"))
        draft.rename(folder)
    except OSError:
        if not _is_intact(folder):  # otherwise another process finished the same build first
            raise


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
        cause = diagnosis.explaining_line(done.stderr or f"exit status {done.returncode}")
        raise BuildError(f"does not build: {cause} (see {log})")
    return done.stderr
