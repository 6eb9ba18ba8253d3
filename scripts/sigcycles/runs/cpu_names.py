"""What people call the CPU that a result file describes."""

import re

from sigcycles.runs.results import Machine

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
