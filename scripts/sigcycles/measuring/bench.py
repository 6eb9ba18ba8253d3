"""Measure checked implementations in interleaved rounds. See docs/measuring.md."""

import functools
import math
import os
import statistics
import time
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import UTC, datetime

from sigcycles.building import build
from sigcycles.errors import Error, unknown
from sigcycles.measuring import host
from sigcycles.measuring.check import Outcome, time_limit
from sigcycles.measuring.worker import Worker, WorkerError
from sigcycles.runs import results, stats
from sigcycles.runs.results import Method, Record, Run, Series, Turn, without_paths
from sigcycles.sources import facts
from sigcycles.sources.assemble import source_digest
from sigcycles.sources.variants import VARIANTS

MAX_KEYS = 17
MAX_MESSAGE_BYTES = 1 << 24
SAMPLES_PER_TURN = 24
SAMPLES_PER_TURN_BY_MEAN = 384
LONGEST_TURN_SECONDS = 0.25
QUICK_SECONDS = 0.1
_ROUNDS_OWED = stats.MIN_ROUNDS_FOR_INTERVAL + 1  # one may be lost to an interruption

Task = tuple[str, str, str]  # primitive, implementation and operation


@dataclass
class _Contender:
    record: Record
    series: Series
    worker: Worker
    outcome: Outcome


@dataclass
class _Race:
    """The contenders for one operation of one primitive. They skip a round only together."""

    contenders: list[_Contender] = field(default_factory=list)
    seconds: float = 0.0
    on_request: bool = False
    quickest: float = 0.0  # the seconds of the fastest contender's typical sample

    def running(self) -> list[_Contender]:
        return [c for c in self.contenders if c.record.verdict != "fails"]

    def is_owed_a_round(self, quick_seconds: float) -> bool:
        """Whether a quick contender still lacks the rounds that an interval needs."""
        return self.quickest < quick_seconds and len(self.rounds_done()) < _ROUNDS_OWED

    def rounds_done(self) -> set[int]:
        return {turn.round for contender in self.contenders for turn in contender.series.turns}


def new_run(outcomes: Sequence[Outcome], method: Method, core: int | None = None) -> Run:
    core = host.fastest_core() if core is None else core
    return Run(
        date=datetime.now(UTC).isoformat(timespec="seconds"),
        revision=host.revision(),
        machine=host.describe(core),
        core=core,
        method=method,
        records=[_record(outcome) for outcome in outcomes],
    )


class ResumeError(Error):
    """The earlier run measured something else."""


def adopt(run: Run, earlier: Run) -> None:
    """Continue `earlier`, which must have measured the same binaries in the same way."""
    differences = {
        "machine": run.machine != earlier.machine,
        "core": earlier.core not in (None, run.core),
        "method": run.method != earlier.method,
        "selection, source or compiler": [_identity(r) for r in run.records]
        != [_identity(r) for r in earlier.records],
    }
    for what, differs in differences.items():
        if differs:
            raise ResumeError(f"cannot resume: the earlier run had another {what}")
    run.date, run.counter, run.unit = earlier.date, earlier.counter, earlier.unit
    run.per_second = earlier.per_second
    for record, before in zip(run.records, earlier.records, strict=True):
        record.series = before.series


def _identity(record: Record) -> tuple[str, ...]:
    return record.primitive, record.implementation, record.compiler, record.build


def _record(outcome: Outcome) -> Record:
    implementation, compiler = outcome.implementation, outcome.compiler
    known, declared = facts.of(implementation.primitive), implementation.declared
    record = Record(
        primitive=implementation.primitive,
        implementation=implementation.name,
        variant=implementation.variant,
        status=known.status or declared.status,
        level=known.level or declared.level,
        compiler=without_paths(compiler.name),
        compiler_version=compiler.version,
        flags=[without_paths(flag) for flag in build.flags(implementation, compiler)],
        verdict=outcome.verdict,
        reason=without_paths(outcome.reason),
        title=implementation.title,
        retries=declared.retries,
        signatures=declared.signatures,
        classical=declared.classical,
    )
    if implementation.variant:
        record.source = source_digest(implementation.primitive, implementation.variant)
    if outcome.built:
        report = outcome.reports["small"]
        record.build, record.code_bytes = outcome.built.folder.name, outcome.built.code_bytes()
        record.sizes, record.stack_bytes = report.sizes, report.stack
        record.supplied = outcome.built.linked.supplied if outcome.built.linked else []
    return record


class Bench:
    """Fills in the records of `run`, which stand in the order of `outcomes`."""

    def __init__(
        self,
        run: Run,
        outcomes: Sequence[Outcome],
        timeout: float | None,
        report: Callable[[str], None] = lambda _: None,
        *,
        only: Collection[Task] | None = None,
        quick_seconds: float = QUICK_SECONDS,
    ) -> None:
        """Given `only`, nothing else is timed. What takes under `quick_seconds` is quick."""
        self._only, self._quick = only, quick_seconds
        self._run, self._outcomes, self._timeout, self._report = run, outcomes, timeout, report
        self._workers: list[Worker] = []
        self._frequencies: deque[float] = deque(maxlen=25)
        self._races: dict[tuple[str, str, int | None], _Race] = {}

    def measure(
        self,
        operations: Sequence[str],
        budget: float,
        progress: Callable[[float], None],
        *,
        strict: bool = True,
    ) -> None:
        """Run rounds until all are done, in about `budget` seconds. If `strict`, stop when those
        are over; otherwise take the time that every quick operation needs for an interval."""
        try:
            self._start(operations)
            self._provide_inputs()
            self._run.complete = self._rounds(budget, progress, strict)
        finally:
            for worker in self._workers:
                worker.close()

    def _start(self, operations: Sequence[str]) -> None:
        import resource  # not on every system that can read results

        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        core = host.fastest_core() if self._run.core is None else self._run.core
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
                if self._only is not None:
                    if (
                        record.primitive,
                        record.implementation,
                        series.operation,
                    ) not in self._only:
                        continue
                elif (operations or on_request) and series.operation not in operations:
                    continue
                if series.key not in resumed:
                    record.series.append(series)
                race = self._races.setdefault((record.primitive, *series.key), _Race())
                race.on_request = on_request
                race.contenders.append(
                    _Contender(record, resumed.get(series.key, series), worker, outcome)
                )
        for operation in operations:
            if offered and operation not in offered:
                raise unknown("operation", operation, offered)

    def _provide_inputs(self) -> None:
        """Implementations with one checksum take the keys, signatures and digests of our widest
        among them. So a slow one has as many as a fast one, and all are checked against ours."""
        makers: dict[tuple[str, str], Outcome] = {}
        work: dict[Worker, list[_Contender]] = defaultdict(list)
        contenders = [c for race in self._races.values() for c in race.contenders]
        for contender in sorted(contenders, key=lambda c: -_width(c.record)):
            if contender.series.message_bytes is not None:
                work[contender.worker].append(contender)
                if contender.record.variant:
                    makers.setdefault(_function(contender.outcome), contender.outcome)

        def maker(each: list[_Contender]) -> Outcome:
            return makers.get(_function(each[0].outcome), each[0].outcome)

        pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
        try:
            for making in (True, False):
                due = [each for each in work.values() if (maker(each) is each[0].outcome) == making]
                list(pool.map(_provide, due, map(maker, due)))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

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
            retries = bool(facts.of(outcome.implementation.primitive).retries)
            planned = [Series("keypair")]
            planned += [Series("sign", length, by_mean=retries) for length in lengths]
            planned += [Series("open", length) for length in lengths]
        return planned + [
            Series(probe.name, None, probe.items, probe.timed, probe.by_mean)
            for probe in worker.greeting.probes
        ]

    def _rounds(self, budget: float, progress: Callable[[float], None], strict: bool) -> bool:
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
                if strict and elapsed > budget:
                    return False
                progress(max(strict * elapsed / budget, (number + position / len(races)) / rounds))
                is_due = race.seconds <= share or (not strict and race.is_owed_a_round(self._quick))
                if number not in finished and is_due:
                    first = race.seconds == 0
                    self._race_once(race, number, budget / rounds / len(races))
                    if first and race.on_request:  # it was asked for, whatever it takes
                        start += race.seconds
            if number < _ROUNDS_OWED or number == rounds - 1:
                results.mark_retries(self._run)
        return True

    def _race_once(self, race: _Race, number: int, seconds: float) -> None:
        start = time.monotonic()
        running = race.running()
        turns = []
        for position in range(len(running)):
            contender = running[(position + number) % len(running)]
            series = contender.series
            try:
                answer = contender.worker.take_turn(
                    series.operation,
                    series.message_bytes or 0,
                    self._run.method.keys,
                    SAMPLES_PER_TURN_BY_MEAN if series.by_mean else SAMPLES_PER_TURN,
                    min(seconds / len(running), LONGEST_TURN_SECONDS),
                    seed=number,
                )
            except WorkerError as error:
                _disqualify(contender.record, f"{series.operation}: {error}")
                continue
            series.keys, series.signatures = answer.keys, answer.signatures
            turn = Turn(number, answer.per_cycle, answer.samples, answer.issue_rate)
            turn.interrupted = answer.interrupted
            turns.append((series, turn))
            self._frequencies.append(answer.per_second)
        if turns:
            self._run.per_second = statistics.median(self._frequencies)
            typical = min(statistics.median(turn.samples) for _, turn in turns)
            race.quickest = min(race.quickest or math.inf, typical / self._run.per_second)
        for series, turn in turns:  # only now, so that an interruption leaves whole rounds
            series.turns.append(turn)
        race.seconds += time.monotonic() - start


def _function(outcome: Outcome) -> tuple[str, str]:
    return outcome.implementation.primitive, outcome.reports["small"].checksum


def _provide(contenders: Sequence[_Contender], maker: Outcome) -> None:
    """For the series of one worker."""
    assert maker.built
    for contender in contenders:
        worker, series = contender.worker, contender.series
        try:
            if series.operation != "hash":
                worker.provide_keys(maker.built.folder)
            if series.operation != "sign":
                worker.provide_answers(maker.built.folder, series.message_bytes or 0)
        except WorkerError as error:
            _disqualify(contender.record, f"{series.operation}: {error}")
            return


def _width(record: Record) -> int:
    return VARIANTS.index(record.variant) if record.variant else -1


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
