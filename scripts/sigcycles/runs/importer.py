"""Turn the records of a SUPERCOP data file into runs. docs/supercop.md says what is kept."""

import fnmatch
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from sigcycles.errors import Error
from sigcycles.runs import results
from sigcycles.runs.results import Machine, Method, Record, Run, Series, Trial, Turn, without_paths
from sigcycles.sources import catalog, facts
from sigcycles.sources.supercop_tree import LEVEL
from sigcycles.sources.variants import VARIANTS

# A few of the lengths that SUPERCOP measures for signatures, and for hashes.
DEFAULT_LENGTHS = (59, 567, 4237, 96397, 1536, 4096)
MAX_SAMPLES = 6_000_000
MAX_RECORDS = 200_000
MAX_PASSES = 30  # of one series; SUPERCOP makes three

_TIMINGS = {"keypair_cycles": "keypair", "cycles": "sign", "open_cycles": "open"}
_SIZES = {"publickeybytes": "public_key", "secretkeybytes": "secret_key", "outputbytes": "output"}
_OF_A_MEASUREMENT = {*_TIMINGS, *_SIZES, "compiler"}
_OF_A_MACHINE = {"cpuid", "cpucycles_implementation", "cpucycles_persecond"}
_OF_A_DIRECTORY = {"tryfails", "fromcompiler", "namespace", "objsize"}
_OF_A_DIRECTORY |= {"timecop_pass", "timecop_fail", "timecop_error"}
_KINDS = {"try", "implementation"} | _OF_A_MEASUREMENT | _OF_A_MACHINE | _OF_A_DIRECTORY
# The counters of core cycles. Under all other names SUPERCOP reads a clock or scales one.
_CYCLE_COUNTERS = re.compile("pmc|perfevent|armv8|cortex|rdcycle")
_DEVIATIONS = re.compile(r"(?:[+-]\d{1,19})+", re.ASCII)
_DEVIATION = re.compile(r"[+-]\d+")

Header = tuple[str, ...]  # version, host, ABI, date, operation, primitive/class


@dataclass
class _Measurement:
    """The lines since an `implementation` line. Its compiler is named a few lines later."""

    directory: str
    sizes: dict[str, int] = field(default_factory=dict)
    record: Record | None = None


@dataclass
class _Host:
    records: dict[tuple[str, ...], Record] = field(default_factory=dict)
    facts: dict[str, set[str]] = field(default_factory=dict)

    def note(self, name: str, value: str) -> None:
        values = self.facts.setdefault(name, set())
        if len(values) < 100:
            values.add(value[:100])

    def all_of(self, name: str) -> str:
        return ", ".join(sorted(self.facts.get(name, ())))


class Importer:
    def __init__(
        self, patterns: Sequence[str] = (), lengths: Collection[int] = DEFAULT_LENGTHS
    ) -> None:
        self.malformed = 0
        self.first_malformed: list[int] = []  # line numbers
        self.left_out: Counter[str] = Counter()  # lines, by reason
        self._patterns = [pattern.lower() for pattern in patterns]
        self._lengths = {str(length) for length in lengths} | {"-"}
        self._hosts: dict[tuple[str, ...], _Host] = {}
        self._measurements: dict[Header, _Measurement] = {}
        self._facts: set[int] = set()
        self._samples = self._records = 0

    def read(self, lines: Iterable[str]) -> None:
        unfinished = ""
        for number, line in enumerate(lines, 1):
            if not line or line[0] == "+":  # a full run appends its log
                continue
            # data-do breaks the line about a wrong big checksum after the word "try".
            line, unfinished = unfinished + line if line[0] in " \t" else line, ""
            if line.endswith(" try") and len(line.split()) == 7:
                unfinished = line
                continue
            try:
                self._line(line)
            except (ValueError, IndexError):
                self.malformed += 1
                if len(self.first_malformed) < 5:
                    self.first_malformed.append(number)

    def _line(self, line: str) -> None:
        fields = line.split(None, 8)
        kind = fields[6]
        if not (fields[0].isdigit() and fields[3].isdigit() and fields[4].startswith("crypto_")):
            raise ValueError
        if kind not in _KINDS:
            return
        if fields[4] not in catalog.OPERATIONS:
            self.left_out["about neither signatures nor hashes"] += 1
            return
        if kind in _TIMINGS and fields[7] not in self._lengths:
            if not fields[7].isdigit():
                raise ValueError
            self.left_out["at other message lengths"] += 1
            return
        primitive = fields[5].partition("/")[0]
        if self._patterns and not any(fnmatch.fnmatchcase(primitive, p) for p in self._patterns):
            self.left_out["about other primitives"] += 1
            return

        header, rest = tuple(fields[:6]), line.split()[7:]
        if kind == "try":
            self._try(header, rest)
        elif kind == "implementation":
            self._measurements[header] = _Measurement(rest[0])
            self._limit(len(self._measurements), MAX_RECORDS, "measured directories")
        elif kind in _OF_A_MACHINE:
            # Of a cpuid, vendor and signature: what follows them differs between versions.
            self._host(header).note(kind, "-".join(rest[0].split("-")[:2]))
        elif kind in _OF_A_DIRECTORY:
            self._about_directory(self._record(header, rest[0], rest[1]), kind, rest[2:])
        else:
            self._about_measurement(header, kind, rest)

    def _host(self, header: Header) -> _Host:
        self._limit(len(self._hosts), 100, "machines")
        return self._hosts.setdefault(header[1:3], _Host())

    def _record(self, header: Header, directory: str, compiler: str) -> Record:
        host, key = self._host(header), (header[0], *header[3:], directory, compiler)
        if key in host.records:
            return host.records[key]
        self._records += 1
        self._limit(self._records, MAX_RECORDS, "pairs of directory and compiler")
        host.note("version", header[0])
        host.note("date", header[3])
        primitive, _, security_class = header[5].partition("/")
        name = directory.removeprefix(f"{header[4]}/{primitive}/")
        program, *flags = (without_paths(word) for word in compiler.split("_"))
        known = facts.of(primitive)
        record = host.records[key] = Record(
            primitive=primitive,
            implementation=name,
            variant=next((v for v in VARIANTS if name == f"{LEVEL}/{v}"), None),
            status=known.status,
            level=known.level,
            compiler=" ".join([program, *(flag for flag in flags if flag.startswith("-O"))]),
            compiler_version="",
            flags=flags,
            verdict="fails",
            supercop=Trial(security_class),
        )
        return record

    def _try(self, header: Header, fields: list[str]) -> None:
        checksum, verdict, selection, _, _, directory, compiler, *_ = fields
        if verdict not in ("ok", "unknown", "fails"):
            raise ValueError
        figure, record = _count(selection), self._record(header, directory, compiler)
        trial = _trial(record)
        if verdict == "fails":
            record.verdict, trial.outcome = "fails", "wrong-checksum"
            record.reason = f"wrong checksum {checksum}"
        else:
            record.verdict = "ok" if verdict == "ok" else "unknown"
            record.reason, trial.outcome, trial.selection = "", verdict, figure

    def _about_directory(self, record: Record, kind: str, words: list[str]) -> None:
        trial, text = _trial(record), without_paths(" ".join(words)[:200])
        status = int(words[1]) if len(words) == 2 and words[0] == "error" else None
        if kind == "fromcompiler":
            # A warning looks like an error. The build has failed unless a `try` line follows.
            if trial.outcome == "build-failed" and "error" not in record.reason:
                record.reason = f"does not build: {text.partition(' ')[2]}"
        elif kind == "tryfails" and status is not None:
            record.verdict, record.reason, trial.outcome = "fails", text, f"exit-{status}"
        elif kind == "tryfails":
            record.reason += f": {text}" if ":" not in record.reason else ""
        elif kind.startswith("timecop_"):
            trial.timecop = kind.removeprefix("timecop_")
        elif kind == "namespace":
            trial.namespace_records += self._is_new(record, text)
        elif words[3].endswith(".o"):
            size = _count(words[0]) + _count(words[1])
            record.code_bytes = (record.code_bytes or 0) + size * self._is_new(record, words[3])

    def _is_new(self, record: Record, fact: str) -> bool:
        """The same run may stand in a file twice."""
        key, known = hash((id(record), fact)), len(self._facts)
        self._facts.add(key)
        self._limit(known, 10 * MAX_RECORDS, "object files and symbols")
        return len(self._facts) > known

    def _about_measurement(self, header: Header, kind: str, fields: list[str]) -> None:
        measurement = self._measurements.get(header)
        if measurement is None:
            raise ValueError
        if kind in _SIZES:
            measurement.sizes[_SIZES[kind]] = _count(fields[0])
        elif kind == "compiler":
            record = measurement.record = self._record(header, measurement.directory, fields[0])
            record.compiler_version, record.sizes = " ".join(fields[1:]), measurement.sizes
            if _trial(record).outcome == "build-failed":  # its `try` line was filtered out
                record.verdict, record.reason, _trial(record).outcome = "unknown", "", "unknown"
        elif measurement.record is None:
            raise ValueError
        else:
            operation = "hash" if header[4] == "crypto_hash" else _TIMINGS[kind]
            self._timing(measurement.record, operation, fields)

    def _timing(self, record: Record, operation: str, fields: list[str]) -> None:
        length, centre = None if fields[0] == "-" else int(fields[0]), int(fields[1])
        if len(fields) == 3 and _DEVIATIONS.fullmatch(fields[2]):
            samples = [centre + int(deviation) for deviation in _DEVIATION.findall(fields[2])]
        else:
            samples = [int(sample) for sample in fields[2:]]
        if len(samples) < 15 or min(samples) < 0 or max(*samples, centre) >= 2**63:
            raise ValueError

        series = next((s for s in record.series if s.key == (operation, length)), None)
        if series is None:
            series = Series(operation, length)
            record.series.append(series)
        if len(series.turns) == MAX_PASSES or any(t.samples == samples for t in series.turns):
            self.left_out["that repeat a measurement"] += 1
            return
        series.turns.append(Turn(len(series.turns), 0.0, samples, centre=centre))
        self._samples += len(samples)
        self._limit(self._samples, MAX_SAMPLES, "samples")

    def _limit(self, count: int, most: int, what: str) -> None:
        if count > most:
            raise Error(f"the file has more than {most:,} {what}; choose with PATTERN or --length")

    def runs(self) -> list[Run]:
        """One for each machine and ABI."""
        return [_run(key[1], host) for key, host in self._hosts.items() if host.records]


def _count(word: str) -> int:
    if not 0 <= int(word) < 2**48:
        raise ValueError
    return int(word)


def _trial(record: Record) -> Trial:
    assert record.supercop
    return record.supercop


def _run(abi: str, host: _Host) -> Run:
    records, date = list(host.records.values()), max(host.facts["date"])
    counters = host.facts.get("cpucycles_implementation", set())
    units = {"cycles" if _CYCLE_COUNTERS.search(name) else "ticks" for name in counters}
    lengths = {s.message_bytes for r in records for s in r.series if s.message_bytes is not None}
    rates = {int(rate) for rate in host.facts.get("cpucycles_persecond", ()) if rate.isdecimal()}
    run = Run(
        origin="imported",
        date=f"{date[:4]}-{date[4:6]}-{date[6:8]}",
        revision=f"SUPERCOP {host.all_of('version')}",
        machine=Machine(host.all_of("cpuid") or "an unknown CPU", abi, None, None, None),
        counter=host.all_of("cpucycles_implementation"),
        unit=" or ".join(sorted(units)) or "counts",
        method=Method(sorted(lengths, key=lambda n: (n != 59, n)) or [59], keys=17, rounds=3),
        complete=True,
        per_second=float(max(rates)) if rates and 0 < max(rates) < 1.01 * min(rates) else None,
        records=records,
    )
    results.mark_retries(run)
    return run
