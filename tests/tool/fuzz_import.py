"""An Atheris target for `sigcycles import`: from a file's bytes to its result file and summary.

    python tests/tool/fuzz_import.py CORPUS_FOLDER -max_total_time=600

Put a few short data files in the folder first: random bytes never make a record.
The input is tried as a data file, plain or packed. Only an `Error` may come of it, and whatever is
imported must be read back unchanged and be fit to show.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["sigcycles"], enable_loader_override=False):
    from sigcycles.errors import Error
    from sigcycles.reporting import comparison_table, render, scheme_comparison
    from sigcycles.reporting.trials import outcomes
    from sigcycles.runs import datafile, results
    from sigcycles.runs.importer import Importer


def import_file(path):
    importer = Importer()
    try:
        importer.read(datafile.lines(path))
    except Error:
        return
    for run in importer.runs():
        assert results.decode(b"".join(results.encode(run)).decode()) == run
        for grid in [outcomes(run), *map(comparison_table.grid, scheme_comparison.fields([run]))]:
            render.as_markdown(grid).encode()


def main():
    with tempfile.NamedTemporaryFile() as file:

        def try_input(data):
            Path(file.name).write_bytes(data)
            import_file(Path(file.name))

        atheris.Setup(sys.argv, try_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
