"""Facts about this machine and these sources that a result depends on."""

import hashlib
import platform
import subprocess
from importlib import metadata
from pathlib import Path

from sigcycles.files import SOURCES
from sigcycles.runs.results import Machine
from sigcycles.sources.variants import cpu_features, cpuinfo


def describe() -> Machine:
    x86 = platform.machine() == "x86_64"
    return Machine(
        cpu=cpuinfo("model name") or platform.machine(),
        architecture=_architecture(),
        microcode=cpuinfo("microcode"),
        boost=_boost(),
        virtualised="hypervisor" in cpu_features() if x86 else None,
    )


def _architecture() -> str:
    facts = {field: cpuinfo(field) for field in ("cpu family", "model", "stepping")}
    known = [f"{field.removeprefix('cpu ')} {value}" for field, value in facts.items() if value]
    return ", ".join([platform.machine(), *known])


def _boost() -> bool | None:
    for switch, on in (("intel_pstate/no_turbo", "0"), ("cpufreq/boost", "1")):
        path = Path("/sys/devices/system/cpu", switch)
        if path.exists():
            return path.read_text().strip() == on
    return None


def revision() -> str:
    """The commit of a checkout; for an installed package, its version and a digest."""
    if (SOURCES / ".git").exists():
        command = ["git", "-C", str(SOURCES), "describe", "--always", "--dirty", "--abbrev=12"]
        try:
            return subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).strip()
        except (OSError, subprocess.CalledProcessError):
            pass
    sources = sorted(
        path for folder in ("crypto_*", "lib") for path in SOURCES.glob(f"{folder}/**/*.[chS]")
    )
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources))
    return f"{metadata.version('sigcycles')}+{digest.hexdigest()[:12]}"
