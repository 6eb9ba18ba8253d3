"""Addition chains: 1, then numbers that are each the sum of two earlier ones.

Itoh and Tsujii invert in GF(2^n) with one multiplication for each step of a chain to n - 1.
"""

import functools
import itertools


@functools.cache
def shortest(target: int) -> tuple[int, ...]:
    """By search. Below 12,509 some shortest chain always adds to its last number."""
    return next(filter(None, (_extend((1,), target, steps) for steps in itertools.count())))


def _extend(chain: tuple[int, ...], target: int, steps: int) -> tuple[int, ...] | None:
    last = chain[-1]
    if steps == 0:
        return chain if last == target else None
    for addend in reversed(chain):
        if (last + addend) << (steps - 1) < target:
            break
        if last + addend <= target and (
            found := _extend((*chain, last + addend), target, steps - 1)
        ):
            return found
    return None


def binary_length(target: int) -> int:
    """The steps of doubling and adding 1."""
    return target.bit_length() + target.bit_count() - 2
