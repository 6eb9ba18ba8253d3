"""An implementation is one SUPERCOP directory: ours, a peer's or the user's."""

import os
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sigcycles.errors import Error
from sigcycles.files import read_text
from sigcycles.sources import catalog, variants
from sigcycles.sources.assemble import Files, assemble, assemble_probes
from sigcycles.sources.catalog import OPERATIONS, Operation, ParameterSet
from sigcycles.sources.supercop_tree import LEVEL, read_checksums

MAX_DIRECTORY_BYTES = 256 << 20
NATIVE = ("-march=native", "-mtune=native")


@dataclass(frozen=True)
class Implementation:
    operation: Operation
    primitive: str
    name: str
    files: Files = field(repr=False)
    flags: tuple[str, ...]
    checksums: dict[str, str]
    variant: str | None = None  # set for ours alone
    probes: Files = field(default_factory=dict, repr=False)
    libraries: tuple[str, ...] = ()
    parameters: ParameterSet | None = field(default=None, repr=False)
    skip: str | None = None  # why it cannot run here

    @property
    def namespace(self) -> str:
        """The prefix that SUPERCOP gives to the directory's symbols."""
        path = f"{self.operation}/{self.primitive}/{self.name}/timingleaks"
        return re.sub("[^A-Za-z0-9]", "_", path)


def ours(parameters: ParameterSet, variant: str) -> Implementation:
    files = assemble(parameters, variant)
    return Implementation(
        operation=parameters.operation,
        primitive=parameters.name,
        name=f"{LEVEL}/{variant}",
        files=files,
        flags=variants.FLAGS[variant],
        checksums=parameters.checksums,
        variant=variant,
        probes=assemble_probes(parameters, variant, files),
        libraries=(f"-l{parameters.library}",) if parameters.library else (),
        parameters=parameters,
        skip=why_skipped(parameters, variant),
    )


def why_skipped(parameters: ParameterSet, variant: str) -> str | None:
    if variant not in parameters.variants():
        return f"the set has no variant {variant}"
    return variants.why_unrunnable(parameters.features(variant)) or _why_unlinkable(parameters)


def _why_unlinkable(parameters: ParameterSet) -> str | None:
    """An experiment may time a library, which need not be installed."""
    header = parameters.library_header
    folders = ["/usr/include", "/usr/local/include", *os.environ.get("CPATH", "").split(":")]
    if header is None or any(Path(folder, header).exists() for folder in folders):
        return None
    return f"lib{parameters.library} is not installed with its header {header}"


def discover(
    argument: str, flags: Sequence[str] = (), only: Collection[str] = ()
) -> list[Implementation]:
    """The implementations at or below DIR, for an argument DIR or PRIMITIVE=DIR.

    If DIR holds several primitives and `only` names any, the others are left out.
    """
    named = None if Path(argument).exists() else re.fullmatch("([A-Za-z0-9]+)=(.+)", argument)
    root = Path(named[2] if named else argument).expanduser()
    if not root.is_dir():
        raise Error(f"--impl {root}: no such directory")
    folders = [
        Path(os.path.normpath(Path(folder).absolute()))
        for folder, _, names in os.walk(root, followlinks=True)
        if "api.h" in names
    ]
    if not folders:
        raise Error(f"--impl {root}: no api.h at or below this directory")
    primitives = {f: named[1].lower() if named else (_home(f) or f).name for f in sorted(folders)}
    if only and len(set(primitives.values())) > 1:
        primitives = {folder: name for folder, name in primitives.items() if name in only}
        if not primitives:
            raise Error(f"--impl {root}: holds none of the chosen primitives")
    return [_foreign(folder, name, flags) for folder, name in primitives.items()]


def with_distinct_names(implementations: Sequence[Implementation]) -> list[Implementation]:
    """A second directory of one name for one primitive is NAME-2, and so on."""
    seen: Counter[tuple[str, str]] = Counter()
    named = []
    for each in implementations:
        seen[each.primitive, each.name] += 1
        number = seen[each.primitive, each.name]
        named.append(each if number == 1 else replace(each, name=f"{each.name}-{number}"))
    return named


def _home(folder: Path) -> Path | None:
    """The primitive's folder, if `folder` lies in a SUPERCOP tree."""
    return next((above for above in folder.parents if above.parent.name in OPERATIONS), None)


def _foreign(folder: Path, primitive: str, flags: Sequence[str]) -> Implementation:
    home = _home(folder)
    name = folder.relative_to(home).as_posix() if home else folder.name
    if name.startswith(f"{LEVEL}/"):
        name = f"exported/{name}"
    parameters = catalog.all_sets().get(primitive)
    checksums = read_checksums(home or folder.parent)
    files = _read_directory(folder)
    signs = "CRYPTO_PUBLICKEYBYTES" in read_text(folder / "api.h")
    uses_openssl = any(b"<openssl/" in text for text in files.values())
    libraries = [flag for flag in flags if flag.startswith(("-l", "-L", "-Wl,"))]
    return Implementation(
        operation="crypto_sign" if signs else "crypto_hash",
        primitive=primitive,
        name=name,
        files=files,
        flags=(*NATIVE, *(flag for flag in flags if flag not in libraries)),
        checksums=checksums or (parameters.checksums if parameters else {}),
        libraries=(*libraries, *(["-lcrypto"] if uses_openssl else [])),
        parameters=parameters,
    )


def _read_directory(folder: Path) -> Files:
    """As SUPERCOP copies it: links resolved, top-level dot files left out."""
    paths = [
        Path(above, name)
        for above, _, names in os.walk(folder, followlinks=True)
        for name in names
        if Path(above, name).is_file()
    ]
    named = {path.relative_to(folder).as_posix(): path for path in sorted(paths)}
    named = {name: path for name, path in named.items() if not name.startswith(".")}
    if sum(path.stat().st_size for path in named.values()) > MAX_DIRECTORY_BYTES:
        raise Error(f"--impl {folder}: larger than {MAX_DIRECTORY_BYTES >> 20} MiB")
    return {name: path.read_bytes() for name, path in named.items()}
