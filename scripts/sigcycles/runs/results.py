"""The result file: raw samples, and all that is needed to judge them. See docs/results.md."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from sigcycles.errors import Error
from sigcycles.files import SOURCES, read_text, runs_folder, write_atomically
from sigcycles.sources import facts

FORMAT = "sigcycles-results"
VERSION = 1
MAX_BYTES = 256 << 20

Count = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=2**63 - 1)]


class Machine(msgspec.Struct, frozen=True):
    cpu: str
    architecture: str
    microcode: str | None
    boost: bool | None  # None where the system does not tell
    virtualised: bool | None


class Method(msgspec.Struct, frozen=True):
    message_bytes: Annotated[list[Count], msgspec.Meta(min_length=1)]
    keys: int  # the most that rotate; 1 is a single warm key
    rounds: int


class Turn(msgspec.Struct, omit_defaults=True, gc=False):
    """The samples of one contender in one round."""

    round: Count
    per_cycle: float  # counter units per core cycle; 0 if unknown
    samples: Annotated[list[Count], msgspec.Meta(min_length=1)]
    issue_rate: float = 0.0  # low while another thread shares the core; 0 if unknown
    centre: int | None = None  # the figure that SUPERCOP printed for these samples
    # The position of each sample during which the core was taken away, and for how many counter
    # units. None if nobody watched.
    interrupted: list[tuple[Count, Count]] | None = None

    def __post_init__(self) -> None:
        if any(position >= len(self.samples) for position, _ in self.interrupted or ()):
            raise ValueError("an interrupted sample does not exist")


class Series(msgspec.Struct):
    operation: str
    message_bytes: int | None = None  # None if the operation takes no message
    items: Positive = 1  # keys, hashes, ... that one sample covers
    timed: bool = True  # otherwise the samples are plain counts
    by_mean: bool = False
    keys: int = 0  # how many rotated in the end
    signatures: int = 0
    turns: list[Turn] = []

    @property
    def key(self) -> tuple[str, int | None]:
        return self.operation, self.message_bytes

    @property
    def samples(self) -> list[int]:
        return [sample for turn in self.turns for sample in turn.samples]


class Trial(msgspec.Struct):
    """What SUPERCOP recorded of a directory besides its timings."""

    security_class: str
    outcome: str = "build-failed"  # or ok, unknown, wrong-checksum, exit-STATUS
    timecop: str | None = None  # pass, fail or error
    namespace_records: int = 0
    selection: int | None = None  # the time by which SUPERCOP chose what to measure


class Record(msgspec.Struct):
    """One implementation under one compiler."""

    primitive: str
    implementation: str
    variant: str | None  # None unless it is ours
    status: str | None  # the primitive's security status, where known
    compiler: str
    compiler_version: str
    flags: list[str]
    verdict: Literal["ok", "unknown", "fails", "skipped"]
    reason: str = ""
    build: str = ""  # a digest of sources, compiler and flags
    sizes: dict[str, Count] = {}
    stack_bytes: dict[str, Count] = {}
    code_bytes: Count | None = None
    series: list[Series] = []
    level: int | None = None
    supercop: Trial | None = None
    source: str = ""  # a digest of our directory's files
    title: str = ""  # what a peer is, and its version
    supplied: list[str] = []  # the subroutines and libraries that a directory called, and whose
    # What a directory's sigcycles.toml declares of its primitive.
    retries: bool | None = None
    signatures: Positive | None = None  # that a stateful key may make
    classical: bool = False


class Run(msgspec.Struct, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    origin: Literal["measured", "imported"] = "measured"
    date: str
    revision: str
    machine: Machine
    counter: str = ""
    unit: str = ""
    method: Method
    complete: bool = False
    per_second: Annotated[float, msgspec.Meta(gt=0)] | None = None  # the counter's frequency
    core: int | None = None  # as Linux numbers them
    command: str = ""  # that made it, without local paths
    records: list[Record] = []  # last, for `encode`

    def measured(self) -> Iterator[tuple[Record, Series]]:
        return ((r, series) for r in self.records for series in r.series if series.turns)


class _Envelope(msgspec.Struct):
    format: str = ""
    version: int = 0


def by_machine(runs: Sequence[Run]) -> list[list[Run]]:
    """Runs whose figures can stand side by side: those of one machine, unit and origin."""
    groups = defaultdict(list)
    for run in runs:
        groups[run.machine, run.unit, run.origin].append(run)
    return list(groups.values())


def without_paths(text: str) -> str:
    """A result file is for sharing, so it says nothing of where things are on this machine."""
    text = re.sub(r" \(see /.*\)$", "", text)
    return re.sub(r"""(^|[\s=,'"‘(]|-[IL]|-isystem)/[^\s,'"’):]+""", r"\1<path>", text)  # noqa: RUF001


def encode(run: Run) -> Iterator[bytes]:
    """A line for each record, so that a large run is never in memory twice."""
    yield msgspec.json.encode(msgspec.structs.replace(run, records=[])).removesuffix(b"]}")
    for index, record in enumerate(run.records):
        yield (b",\n" if index else b"\n") + msgspec.json.encode(record)
    yield b"]}\n"


def decode(text: str) -> Run:
    try:
        envelope = msgspec.json.decode(text, type=_Envelope)
        if envelope.format != FORMAT:
            raise Error("not a sigcycles result file")
        if envelope.version > VERSION:
            raise Error(
                f"has format version {envelope.version}, and this sigcycles reads up to "
                f"{VERSION}; upgrade it"
            )
        return msgspec.json.decode(text, type=Run)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise Error(f"damaged, or not a result file ({error})") from error


def save(run: Run, path: Path) -> None:
    write_atomically(path, encode(run))


def load(path: Path) -> Run:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise Error(f"{path}: larger than the {MAX_BYTES >> 20} MiB that a result file may be")
        text = read_text(path)
    except OSError as error:
        raise Error(f"cannot read {path}: {error.strerror}") from error
    try:
        run = decode(text)
    except Error as error:
        raise Error(f"{path}: {error}") from error
    mark_retries(run)
    return run


def mark_retries(run: Run) -> None:
    """Signing is compared by its mean if the scheme is known to retry or, where nothing is known
    of it, if the samples of any of its implementations show that it does."""
    signing = defaultdict(list)
    declared = {r.primitive: r.retries for r in run.records if r.retries is not None}
    for record, series in run.measured():
        if series.operation == "sign":
            signing[record.primitive].append(series)
    for primitive, all_series in signing.items():
        if (known := facts.of(primitive).retries) is None:
            known = declared.get(primitive)
        retries = known or any(series.by_mean for series in all_series)
        if known is None:
            retries = retries or any(map(_varies_by_design, all_series))
        for series in all_series:
            series.by_mean = retries


def _varies_by_design(series: Series) -> bool:
    """Whether a tenth of the samples take 1.4 times the lower quartile of their own turn. Noise
    comes in spells that are longer than a turn, or in rare interruptions."""
    turns = []
    for turn in series.turns:
        lost = dict(turn.interrupted or ())
        turns.append([sample - lost.get(at, 0) for at, sample in enumerate(turn.samples)])
    if len(series.samples) < 4 * len(turns):
        turns = [[sample for samples in turns for sample in samples]]
    slow = 0
    for samples in turns:
        quartile = sorted(samples)[len(samples) // 4]
        slow += sum(sample > 1.4 * quartile for sample in samples)
    return slow >= max(len(series.samples) / 10, 2)


def below(folder: Path) -> list[Path]:
    """The *.json in a folder, and those in its sub-folders that name our format."""

    def is_ours(path: Path) -> bool:
        with path.open("rb") as file:
            return FORMAT.encode() in file.read(4096).replace(b"\0", b"")

    found = (path for path in sorted(folder.rglob("*.json")) if path.is_file())
    return [path for path in found if path.parent == folder or is_ours(path)]


def latest() -> Path | None:
    """The newest run that was saved without --out."""
    return max(runs_folder().glob("run-*.json"), default=None)


def latest_with_figures() -> Path | None:
    newest_first = sorted(runs_folder().glob("run-*.json"), reverse=True)
    return next((path for path in newest_first if any(load(path).measured())), None)


def published() -> list[Path]:
    """The result files that come with the sources, in a folder for each machine."""
    return sorted((SOURCES / "results" / "runs").glob("*/*.json"))
