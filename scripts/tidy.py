"""Run clang-tidy on every C file, each in the company that it is compiled in.

A scheme's file makes sense only beside its set's generated headers. So this lays out as few
directories as reach every file, and checks each file in the first one that holds it.
Arguments, if any, are patterns that limit the check to those sets.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sigcycles import build, catalog, compilers, implementation, peers
from sigcycles.export import write_files
from sigcycles.files import DRIVER, SOURCES
from sigcycles.implementation import Implementation
from sigcycles.variants import VARIANTS

TARGETS = {"ref": [], "avx2": ["-march=haswell", "-maes"], "avx512": ["-march=icelake-server"]}

Job = tuple[Path, str, list[str]]


def subjects(patterns: list[str]) -> list[Implementation]:
    sets = catalog.select(patterns, named_only_too=True)
    ours = [implementation.ours(s, variant) for s in sets for variant in VARIANTS]
    if patterns:
        return ours
    return ours + peers.implementations(list(peers.all_sets().values()), compilers.find())


def lay_out(scratch: Path, patterns: list[str]) -> list[Job]:
    """One job for each compiled file that is new, or that reaches a header which is."""
    jobs: list[Job] = []
    seen: set[bytes] = set()
    for subject in subjects(patterns):
        files = subject.files | subject.probes
        root = Path(tempfile.mkdtemp(dir=scratch), subject.primitive, subject.variant or "peer")
        for unit in build.units(files):
            reached = {files[name] for name in _reached(unit, files)}
            if not unit.endswith(".c") or reached <= seen:
                continue
            seen |= reached
            write_files(root, build.layout(subject))
            flags = [*TARGETS[subject.variant or "ref"], *build.preprocessor_flags(subject)]
            jobs.append((root, f"src/{unit}", flags))
    if not patterns:
        jobs.append((jobs[0][0], "glue/subject.c", jobs[0][2]))
        programs = [*DRIVER.glob("*.c"), peers.FOLDER / "version.c"]
        jobs += [(path.parent, path.name, []) for path in programs if path.name != "subject.c"]
    return jobs


def _reached(unit: str, files: dict[str, bytes]) -> set[str]:
    reached = [unit]
    for name in reached:
        reached += [n for n in files if n not in reached and f'"{n}"'.encode() in files[name]]
    return set(reached) - {"api.h", "set.h", "isa.h"}


def tidy(job: Job) -> bool:
    root, name, flags = job
    command = ["clang-tidy", "--quiet", f"--config-file={SOURCES / '.clang-tidy'}", name]
    done = subprocess.run([*command, "--", "-std=c11", *flags], cwd=root, capture_output=True)
    if done.returncode != 0:
        print(f"{root.parent.name}/{root.name}:", (done.stdout or done.stderr).decode(), flush=True)
    return done.returncode == 0


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = list(pool.map(tidy, lay_out(Path(scratch), sys.argv[1:])))
    print(f"clang-tidy: {sum(clean)} of {len(clean)} files are clean")
    sys.exit(not all(clean))


if __name__ == "__main__":
    main()
