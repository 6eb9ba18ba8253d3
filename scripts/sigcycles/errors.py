"""The one exception that reaches the user as a message and not as a traceback."""

import difflib
import platform
import signal
from collections.abc import Iterable


class Error(Exception):
    """A problem that the user can act on. The text is one line and names the cause."""


def unknown(what: str, name: str, known: Iterable[str]) -> Error:
    """An error for a name that does not exist, with the nearest names that do."""
    near = difflib.get_close_matches(name, sorted(known), n=3, cutoff=0.5)
    hint = f"; did you mean {', '.join(near)}?" if near else ""
    return Error(f"unknown {what} {name!r}{hint}")


def require_linux() -> None:
    if (system := platform.system()) != "Linux":
        raise Error(f"building and measuring need Linux, and this is {system}")


def exit_cause(status: int, stderr: str) -> str:
    """Why a child process failed, from its exit status and its last words."""
    if status < 0:
        return f"crashed: {signal.strsignal(-status) or f'signal {-status}'}"
    lines = stderr.strip().splitlines()
    return lines[-1] if lines else f"exited with status {status}"
