"""Where things lie in a SUPERCOP tree."""

from pathlib import Path

from sigcycles.files import read_text

LEVEL = "sigcycles"  # between a primitive's folder and our variants


def read_checksums(primitive: Path) -> dict[str, str]:
    """The checksums that a primitive's folder lays down."""
    paths = {size: primitive / f"checksum{size}" for size in ("small", "big")}
    return {size: read_text(path).strip().lower() for size, path in paths.items() if path.is_file()}
