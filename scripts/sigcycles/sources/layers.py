"""Data files describe things in layers, so that each fact is written once."""

from collections.abc import Mapping
from typing import Any


def merge(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Later layers win, except that tables are merged and lists are joined."""
    merged: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            earlier = merged.get(key)
            if isinstance(earlier, dict) and isinstance(value, dict):
                merged[key] = merge(earlier, value)
            elif isinstance(earlier, list) and isinstance(value, list):
                merged[key] = earlier + [item for item in value if item not in earlier]
            else:
                merged[key] = value
    return merged
