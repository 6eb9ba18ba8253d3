"""The import paths of the first release, such as sigcycles.catalog, and what they lead to."""

import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType

# A module that was split lists each module that now has some of its names.
ALIASES = {
    "assemble": ["sources.assemble"],
    "audit": ["measuring.audit"],
    "bench": ["measuring.bench"],
    "build": ["building.build", "building.cache"],
    "catalog": ["sources.catalog"],
    "changes": ["reporting.run_changes"],
    "check": ["measuring.check"],
    "comparison": ["reporting.scheme_comparison", "reporting.comparison_table"],
    "compilers": ["building.compilers"],
    "datafile": ["runs.datafile"],
    "export": ["shipping.export", "sources.supercop_tree", "files"],
    "implementation": ["building.implementation"],
    "importer": ["runs.importer"],
    "install": ["shipping.c_library"],
    "kat": ["measuring.kat"],
    "labels": ["reporting.point_labels"],
    "layers": ["sources.layers"],
    "library": ["building.loading"],
    "machine": ["measuring.host", "runs.cpu_names"],
    "papers": [
        "reporting.papers",
        "reporting.table_language",
        "reporting.table_cells",
        "reporting.cells",
    ],
    "peers": ["building.peers", "sources.peer_sets"],
    "plots": ["reporting.plots"],
    "render": ["reporting.render", "reporting.grid"],
    "report": ["reporting.report"],
    "results": ["runs.results"],
    "speedups": ["reporting.peer_speedups"],
    "stats": ["runs.stats"],
    "summary": ["reporting.run_summary", "reporting.provenance"],
    "supercop": ["building.surroundings"],
    "variants": ["sources.variants"],
    "worker": ["measuring.worker"],
}


class AliasFinder:
    """A finder and loader for sys.meta_path. Nothing is imported until its alias is."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, _, alias = name.partition(".")
        known = package == "sigcycles" and alias in ALIASES
        return ModuleSpec(name, self) if known else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        homes = ALIASES[module.__name__.partition(".")[2]]
        modules = [importlib.import_module(f"sigcycles.{home}") for home in homes]
        if len(modules) == 1:
            sys.modules[module.__name__] = modules[0]
        for home in reversed(modules):
            vars(module).update({k: v for k, v in vars(home).items() if not k.startswith("__")})
