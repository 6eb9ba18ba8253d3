"""Saving a run where --out says, without losing what was there."""

from datetime import UTC, datetime
from pathlib import Path

from sigcycles.errors import Error
from sigcycles.files import ensure_writable, runs_folder, unused_name
from sigcycles.runs import results
from sigcycles.runs.results import Run


def new_name(kind: str = "run") -> str:
    return f"{kind}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.json"


class Destination:
    """An earlier run's figures give way only to a finished run that has figures. Until then, and
    otherwise, they are kept beside the file."""

    def __init__(self, path: Path | None, *, resuming: bool = False) -> None:
        """Fails now, and not after the work, if the file cannot or must not be written."""
        self.path = path or runs_folder() / new_name()
        self.kept: Path | None = None
        self._holds_figures = False
        ensure_writable(self.path)
        if self.path.exists() and self.path.stat().st_size > 0 and not resuming:
            try:
                self._holds_figures = any(results.load(self.path).measured())
            except Error as error:
                raise Error(f"{error}; it is left as it is, so choose another --out") from error

    def save_progress(self, run: Run) -> bool:
        """Whether there was anything to save."""
        if has_figures := any(run.measured()):
            self._save(run)
        return has_figures

    def save_finished(self, run: Run) -> None:
        self._save(run)
        if self.kept and any(run.measured()):
            self.kept.unlink()
            self.kept = None

    def _save(self, run: Run) -> None:
        if not self._holds_figures:
            results.save(run, self.path)
            return
        actual = self.path.resolve()
        kept = actual.rename(unused_name(actual.with_name(f"{actual.name}.earlier")))
        try:
            results.save(run, actual)
        except BaseException:
            kept.rename(actual)
            raise
        self.kept, self._holds_figures = kept, False
