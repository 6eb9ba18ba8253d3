"""Write assembled directories into a SUPERCOP tree, a new folder or an archive."""

import gzip
import io
import shutil
import tarfile
from collections.abc import Sequence
from pathlib import Path

from sigcycles.errors import Error
from sigcycles.files import write_atomically, write_files
from sigcycles.sources.assemble import Files, assemble
from sigcycles.sources.catalog import ParameterSet
from sigcycles.sources.supercop_tree import LEVEL, read_checksums
from sigcycles.sources.variants import VARIANTS

_GOALS = {"goal-constbranch": b"", "goal-constindex": b""}


def export_tree(tree: Path, sets: Sequence[ParameterSet]) -> None:
    """Replace each primitive's sigcycles/ level; beside it, only add what is missing."""
    for parameters in sets:
        _refuse_other_checksums(tree / parameters.operation / parameters.name, parameters)
    try:
        for parameters in sets:
            primitive = tree / parameters.operation / parameters.name
            files = _implementation_files(parameters)
            for name, text in _primitive_files(parameters).items():
                if not (primitive / name).exists():
                    files[name] = text
            for variant in VARIANTS:
                if (primitive / LEVEL / variant).exists():
                    shutil.rmtree(primitive / LEVEL / variant)
            write_files(primitive, files)
    except OSError as error:
        raise Error(f"cannot write {error.filename or tree}: {error.strerror or error}") from error


def export_archive(path: Path, sets: Sequence[ParameterSet]) -> None:
    """A .tar.gz that unpacks over a SUPERCOP tree. Equal sources give equal bytes."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for parameters in sets:
            files = _primitive_files(parameters) | _implementation_files(parameters)
            for name, text in files.items():
                member = tarfile.TarInfo(f"{parameters.operation}/{parameters.name}/{name}")
                member.size = len(text)
                archive.addfile(member, io.BytesIO(text))
    write_atomically(path, gzip.compress(packed.getvalue(), mtime=0))


def _refuse_other_checksums(primitive: Path, parameters: ParameterSet) -> None:
    for size, theirs in read_checksums(primitive).items():
        if parameters.checksums.get(size, theirs) != theirs:
            raise Error(
                f"{primitive}/checksum{size} differs from ours, so this tree means another "
                f"function by {parameters.name}; nothing was written"
            )


def _implementation_files(parameters: ParameterSet) -> Files:
    files = {}
    for variant in parameters.variants():
        goals = _GOALS if variant in parameters.constant_time else {}
        for name, text in (assemble(parameters, variant) | goals).items():
            files[f"{LEVEL}/{variant}/{name}"] = text
    return files


def _primitive_files(parameters: ParameterSet) -> Files:
    texts = {f"checksum{size}": checksum for size, checksum in parameters.checksums.items()}
    texts["description"] = (
        f"{parameters.title}; {parameters.revision}. "
        f"Security status: {parameters.status} ({parameters.status_source})."
    )
    texts["designers"] = "\n".join(parameters.designers)
    return {name: f"{text}\n".encode() for name, text in texts.items()}
