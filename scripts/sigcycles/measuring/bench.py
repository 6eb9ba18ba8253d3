"""Measure checked implementations in interleaved rounds. See docs/measuring.md."""

import functools
import os
import resource
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from sigcycles.building import build
from sigcycles.errors import Error, unknown
from sigcycles.measuring import host
from sigcycles.measuring.check import Outcome, time_limit
from sigcycles.measuring.worker import Worker, WorkerError
from sigcycles.runs.results import Method, Record, Run, Series, Turn, without_paths

MAX_KEYS = 17
MAX_MESSAGE_BYTES = 1 << 24
SAMPLES_PER_TURN = 24
SAMPLES_PER_TURN_BY_MEAN = 384
LONGEST_TURN_SECONDS = 0.25


@dataclass
class _Contender:
    record: Record
    series: Series
    worker: Worker


@dataclass
class _Race:
    """The contenders for one operation of one primitive. They skip a round only together."""

    contenders: list[_Contender] = field(default_factory=list)
    seconds: float = 0.0
    on_request: bool = False

    def running(self) -> list[_Contender]:
        return [c for c in self.contenders if c.record.verdict != "fails"]

    def keys_to_open(self) -> int:
        """As many as the slowest has signed with. Fewer large keys stay warmer in the cache, so
        all must go through the same number."""
        signed = (c.worker.keys_signed.get(c.series.message_bytes or 0, 0) for c in self.running())
        return max(min(signed, default=0), 2)

    def rounds_done(self) -> set[int]:
        return {turn.round for contender in self.contenders for turn in contender.series.turns}


def new_run(outcomes: Sequence[Outcome], method: Method) -> Run:
    return Run(
        date=datetime.now(UTC).isoformat(timespec="seconds"),
        revision=host.revision(),
        machine=host.describe(),
        method=method,
        records=[_record(outcome) for outcome in outcomes],
    )


def adopt(run: Run, earlier: Run) -> None:
    """Continue `earlier`, which must have measured the same binaries in the same way."""
    differences = {
        "machine": run.machine != earlier.machine,
        "method": run.method != earlier.method,
        "selection, source or compiler": [_identity(r) for r in run.records]
        != [_identity(r) for r in earlier.records],
    }
    for what, differs in differences.items():
        if differs:
            raise Error(f"cannot resume: the earlier run had another {what}")
    run.date, run.counter, run.unit = earlier.date, earlier.counter, earlier.unit
    for record, before in zip(run.records, earlier.records, strict=True):
        record.series = before.series


def _identity(record: Record) -> tuple[str, ...]:
    return record.primitive, record.implementation, record.compiler, record.build


def _record(outcome: Outcome) -> Record:
    implementation, compiler = outcome.implementation, outcome.compiler
    record = Record(
        primitive=implementation.primitive,
        implementation=implementation.name,
        variant=implementation.variant,
        status=implementation.parameters.status if implementation.parameters else None,
        level=implementation.parameters.level if implementation.parameters else None,
        compiler=without_paths(compiler.name),
        compiler_version=compiler.version,
        flags=[without_paths(flag) for flag in build.flags(implementation, compiler)],
        verdict=outcome.verdict,
        reason=without_paths(outcome.reason),
    )
    if outcome.built:
        report = outcome.reports["small"]
        record.build, record.code_bytes = outcome.built.folder.name, outcome.built.code_bytes()
        record.sizes, record.stack_bytes = report.sizes, report.stack
    return record


class Bench:
    """Fills in the records of `run`, which stand in the order of `outcomes`."""

    def __init__(
        self,
        run: Run,
        outcomes: Sequence[Outcome],
        timeout: float | None,
        report: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._run, self._outcomes, self._timeout, self._report = run, outcomes, timeout, report
        self._workers: list[Worker] = []
        self._races: dict[tuple[str, str, int | None], _Race] = {}

    def measure(
        self, operations: Sequence[str], budget: float, progress: Callable[[float], None]
    ) -> None:
        """Run rounds until all are done or `budget` seconds are over."""
        try:
            self._start(operations)
            self._run.complete = self._rounds(budget, progress)
        finally:
            for worker in self._workers:
                worker.close()

    def _start(self, operations: Sequence[str]) -> None:
        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        core = max(os.sched_getaffinity(0))  # core 0 tends to take the interrupts
        offered: set[str] = set()
        for outcome, record in zip(self._outcomes, self._run.records, strict=True):
            if outcome.built is None:
                continue
            limit = time_limit(outcome.implementation, self._timeout)
            try:
                worker = Worker(
                    outcome.built,
                    keys=self._run.method.keys,
                    core=core,
                    timeout=limit,
                    report=functools.partial(self._relay, record),
                )
            except WorkerError as error:
                _disqualify(record, str(error))
                continue
            self._workers.append(worker)
            self._agree_on_counter(worker)
            planned = self._plan(outcome, worker)
            offered |= {series.operation for series in planned}
            resumed = {series.key: series for series in record.series}
            parameters = outcome.implementation.parameters
            for series in planned:
                on_request = parameters is not None and series.operation in parameters.on_request
                if (operations or on_request) and series.operation not in operations:
                    continue
                if series.key not in resumed:
                    record.series.append(series)
                race = self._races.setdefault((record.primitive, *series.key), _Race())
                race.on_request = on_request
                race.contenders.append(_Contender(record, resumed.get(series.key, series), worker))
        for operation in operations:
            if offered and operation not in offered:
                raise unknown("operation", operation, offered)

    def _relay(self, record: Record, line: str) -> None:
        self._report(f"{record.primitive} {record.implementation}: {line}")

    def _agree_on_counter(self, worker: Worker) -> None:
        run, greeting = self._run, worker.greeting
        if run.counter not in ("", greeting.counter):
            raise Error(f"the counter changed from {run.counter} to {greeting.counter} in one run")
        run.counter, run.unit = greeting.counter, greeting.unit

    def _plan(self, outcome: Outcome, worker: Worker) -> list[Series]:
        lengths = self._run.method.message_bytes
        parameters = outcome.implementation.parameters
        if parameters is not None and parameters.experiment:
            planned = []
        elif outcome.implementation.operation == "crypto_hash":
            planned = [Series("hash", length) for length in lengths]
        else:
            retries = parameters is not None and parameters.retries
            planned = [Series("keypair")]
            planned += [Series("sign", length, by_mean=retries) for length in lengths]
            planned += [Series("open", length) for length in lengths]
        return planned + [
            Series(probe.name, None, probe.items, probe.timed, probe.by_mean)
            for probe in worker.greeting.probes
        ]

    def _rounds(self, budget: float, progress: Callable[[float], None]) -> bool:
        races, rounds = list(self._races.values()), self._run.method.rounds
        done = [race.rounds_done() for race in races]
        start = time.monotonic()
        for number in range(rounds):
            # Slow races sit out rounds once they are over their share. The share is what
            # remains of the budget when the quick ones have had all that they need.
            pace = budget * (number + 1) / rounds
            share = _fair_share(pace, [race.seconds for race in races], number)
            for position, (race, finished) in enumerate(zip(races, done, strict=True)):
                elapsed = time.monotonic() - start
                if elapsed > budget:
                    return False
                progress(max(elapsed / budget, (number + position / len(races)) / rounds))
                if number not in finished and race.seconds <= share:
                    first = race.seconds == 0
                    self._race_once(race, number, budget / rounds / len(races))
                    if first and race.on_request:  # it was asked for, whatever it takes
                        start += race.seconds
        return True

    def _race_once(self, race: _Race, number: int, seconds: float) -> None:
        start = time.monotonic()
        running, keys = race.running(), race.keys_to_open()
        turns = []
        for position in range(len(running)):
            contender = running[(position + number) % len(running)]
            series = contender.series
            try:
                answer = contender.worker.take_turn(
                    series.operation,
                    series.message_bytes or 0,
                    keys,
                    SAMPLES_PER_TURN_BY_MEAN if series.by_mean else SAMPLES_PER_TURN,
                    min(seconds / len(running), LONGEST_TURN_SECONDS),
                )
            except WorkerError as error:
                _disqualify(contender.record, f"{series.operation}: {error}")
                continue
            if series.message_bytes is not None:
                series.keys = min(answer.keys, keys) if series.operation == "open" else answer.keys
                series.signatures = answer.signatures
            turns.append(
                (series, Turn(number, answer.per_cycle, answer.samples, answer.issue_rate))
            )
        for series, turn in turns:  # only now, so that an interruption leaves whole rounds
            series.turns.append(turn)
        race.seconds += time.monotonic() - start


def _fair_share(pace: float, spent: Sequence[float], rounds_over: int) -> float:
    """The most that a race may have spent and still run, if all together are to spend `pace`."""
    growth = (rounds_over + 1) / max(rounds_over, 1)
    for served, seconds in enumerate(sorted(spent)):
        share = pace / (len(spent) - served)
        if seconds * growth > share:
            return share / growth
        pace -= seconds * growth
    return float("inf")


def _disqualify(record: Record, reason: str) -> None:
    record.verdict, record.reason, record.series = "fails", without_paths(reason), []
