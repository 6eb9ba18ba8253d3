"""A child process that holds one implementation and takes samples on request."""

import contextlib
import itertools
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec

from sigcycles.building import build
from sigcycles.building.cache import digest_of
from sigcycles.measuring.child import Child, ChildError

WARM_UP_NANOSECONDS = 500_000
QUICK_SAMPLE = 10_000_000  # counter units: a few milliseconds
REPORT_SECONDS = 10
_CHECKS_IN_PROVIDING = 4  # the inputs take as many calls as that many small checks

T = TypeVar("T")


class Probe(msgspec.Struct):
    name: str
    items: int
    timed: bool
    by_mean: bool


class Greeting(msgspec.Struct):
    counter: str
    unit: str
    probes: list[Probe]


class Answer(msgspec.Struct):
    per_cycle: float
    issue_rate: float
    keys: int
    signatures: int
    samples: list[int]
    interrupted: list[tuple[int, int]] = []
    per_second: float = 0.0


WorkerError = ChildError


class Worker:
    def __init__(
        self,
        built: build.Build,
        *,
        keys: int,
        core: int,
        timeout: float,
        report: Callable[[str], None] = lambda _: None,
    ) -> None:
        """During a long sample, `report` gets the last line that the child wrote to stderr."""
        self._timeout, self._report, self._keys = timeout, report, keys
        self._quick: dict[tuple[str, int], bool] = {}
        self._turns = itertools.count()
        self.keys_signed: dict[int, int] = {}  # by message length
        driver = build.driver(built.compiler)
        self._child = Child([driver, built.library, "measure", str(keys), str(core)])
        self.greeting = self._exchange("", Greeting)

    def provide_keys(self, folder: Path) -> None:
        """Load the keys that are kept in `folder`, or make them and keep them there."""
        self._provide("keys", folder / f"keys-{self._keys}", None)

    def provide_answers(self, folder: Path, message_bytes: int) -> None:
        """The same for the signatures or digests of one message length, after the keys."""
        keys = folder / f"keys-{self._keys}"
        path = folder / f"answers-{self._keys}-{message_bytes}"
        self._provide(f"answers {message_bytes}", path, keys)

    def take_turn(
        self,
        operation: str,
        message_bytes: int,
        keys: int,
        most: int,
        seconds: float,
        seed: int | None = None,
    ) -> Answer:
        """A quick operation first runs unrecorded while the vector units and caches wake up.
        Opening goes through at most `keys` keys. Turns with one `seed` get the same inputs."""
        warm_up = WARM_UP_NANOSECONDS if self._quick.get((operation, message_bytes)) else 0
        seed = next(self._turns) if seed is None else seed
        limits = f"{keys} {most} {seconds * 1e9:.0f} {warm_up}"
        answer = self._exchange(f"turn {operation} {message_bytes} {limits} {seed}\n", Answer)
        self._quick[operation, message_bytes] = min(answer.samples) < QUICK_SAMPLE
        self.keys_signed[message_bytes] = answer.keys
        return answer

    def close(self) -> None:
        self._child.close()

    def _provide(self, request: str, path: Path, made_from: Path | None) -> None:
        """A file counts only with a seal of its digest, and that of the file it was made from."""
        seal = path.with_suffix(".seal")

        def digests() -> bytes:
            return f"{digest_of(path)} {made_from and digest_of(made_from)}".encode()

        is_kept = seal.is_file() and seal.read_bytes() == digests()
        used = path if is_kept else path.with_suffix(f".{uuid.uuid4().hex}")
        try:
            self._exchange(f"{request} {used}\n", dict, _CHECKS_IN_PROVIDING)
            if not is_kept:
                with contextlib.suppress(OSError):  # on a full disk, each makes its own
                    used.replace(path)
                    seal.write_bytes(digests())
        finally:
            if not is_kept:
                used.unlink(missing_ok=True)

    def _exchange(self, request: str, shape: type[T], timeouts: int = 1) -> T:
        line = self._child.ask(request, timeouts * self._timeout, self._report, REPORT_SECONDS)
        return self._child.decode(line, shape)
