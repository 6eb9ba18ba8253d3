"""Facts about this machine and these sources that a result depends on."""

import hashlib
import platform
import re
import subprocess
from importlib import metadata
from pathlib import Path

from sigcycles.files import SOURCES
from sigcycles.results import Machine
from sigcycles.variants import cpu_features, cpuinfo

# Hypervisors often blank the CPU's name, but leave its family, model and stepping.
_CORES = {
    "family 6, model 85, stepping [0-4]$": "Skylake-X",
    "family 6, model 85, stepping [5-7]$": "Cascade Lake",
    "family 6, model 106,": "Ice Lake",
    "family 6, model 143,": "Sapphire Rapids",
    "family 25, model 1,": "Zen 3",
    "family 25, model 17,": "Zen 4",
    "family 26, model 2,": "Zen 5",
}


def name(machine: Machine) -> str:
    """The microarchitecture of a common server, and otherwise the CPU's own name."""
    known = (core for facts, core in _CORES.items() if re.search(facts, machine.architecture))
    return next(known, machine.cpu)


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
