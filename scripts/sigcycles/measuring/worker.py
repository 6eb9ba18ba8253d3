"""A child process that holds one implementation and takes samples on request."""

import os
import select
import subprocess
import tempfile
import time
from collections.abc import Callable
from typing import TypeVar

import msgspec

from sigcycles.building import build
from sigcycles.errors import exit_cause

WARM_UP_NANOSECONDS = 500_000
QUICK_SAMPLE = 10_000_000  # counter units: a few milliseconds
REPORT_SECONDS = 10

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


class WorkerError(Exception):
    """The implementation crashed, hung or reported a failure."""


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
        self._timeout, self._report = timeout, report
        self._quick: dict[tuple[str, int], bool] = {}
        self.keys_signed: dict[int, int] = {}  # by message length
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115 (closed with the worker)
        self._process = subprocess.Popen(
            [build.driver(built.compiler), built.library, "measure", str(keys), str(core)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            process_group=0,  # Ctrl-C is for the tool, which then ends its workers
        )
        self.greeting = self._exchange("", Greeting)

    def take_turn(
        self, operation: str, message_bytes: int, keys: int, most: int, seconds: float
    ) -> Answer:
        """A quick operation first runs unrecorded while the vector units and caches wake up.
        Opening goes through at most `keys` keys."""
        warm_up = WARM_UP_NANOSECONDS if self._quick.get((operation, message_bytes)) else 0
        request = f"{operation} {message_bytes} {keys} {most} {seconds * 1e9:.0f} {warm_up}\n"
        answer = self._exchange(request, Answer)
        self._quick[operation, message_bytes] = min(answer.samples) < QUICK_SAMPLE
        self.keys_signed[message_bytes] = answer.keys
        return answer

    def close(self) -> None:
        if not self._stderr.closed:
            self._process.kill()
            self._process.communicate()
            self._stderr.close()

    def _await(self, answers: int) -> bool:
        waiting = select.poll()
        waiting.register(answers, select.POLLIN)
        deadline = time.monotonic() + self._timeout
        while (left := deadline - time.monotonic()) > 0:
            if waiting.poll(min(left, REPORT_SECONDS) * 1000):
                return True
            errors = self._stderr.fileno()
            tail = os.pread(errors, 200, max(os.fstat(errors).st_size - 200, 0))
            for line in tail.decode(errors="replace").strip().splitlines()[-1:]:
                self._report(line)
        return False

    def _exchange(self, request: str, shape: type[T]) -> T:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests
        assert answers
        try:
            requests.write(request.encode())
            requests.flush()
            if not self._await(answers.fileno()):
                self.close()
                raise WorkerError(f"hangs: no answer in {self._timeout:g} s (see --timeout)")
            return msgspec.json.decode(answers.readline(), type=shape)
        except (BrokenPipeError, msgspec.DecodeError) as error:
            status = self._process.wait()
            self._stderr.seek(0)
            cause = exit_cause(status, self._stderr.read().decode(errors="replace"))
            self.close()
            raise WorkerError(cause) from error
