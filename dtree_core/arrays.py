"""The kinds of array that the package passes around, and a few moves on them."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Array: TypeAlias = NDArray[Any]

TOLERANCE = 1e-9  # figures closer than this, relative to their scale, are tied
MIXER = np.uint64(0x9E3779B97F4A7C15)  # for hashes. Odd, with well-spread bits: 2⁶⁴ ÷ golden ratio
IN_BROWSER = sys.platform == "emscripten"  # where NumPy's operations have other prices


def pick(array: Array, places: Ints, axis: int = 0) -> Array:
    """`array[places]` for places that are sure to be in range. Not checking saves a third."""
    return array.take(places, axis=axis, mode="clip")


def keeping(kept: Mask) -> Callable[[Array], Array]:
    """A way to get `array[kept]`. In WebAssembly, that itself is quickest only for long runs."""
    if IN_BROWSER and np.count_nonzero(kept) > 0.75 * len(kept):
        return lambda array: array[kept]
    places = kept.nonzero()[0]
    return lambda array: pick(array, places)


def scatter(values: Ints, places: Ints, size: int) -> Ints:
    """`result[places] = values`, for 64-bit values from 2⁵² up to 2⁶³ − 2⁵³.

    Those are the bits of ordinary floats, and adding a float to 0 changes nothing. So `bincount`
    can do it, which in WebAssembly takes under a third of the time.
    """
    if IN_BROWSER:
        return np.bincount(places.ravel(), values.view(np.float64).ravel(), size).view(np.int64)
    result = np.empty(size, np.int64)
    result[places] = values
    return result


def keep_freed_memory() -> None:
    """Ask for a large block and drop it untouched. From then on Linux's allocator keeps smaller
    ones for reuse, where it would hand each back and pay to have it cleared again."""
    if not IN_BROWSER:
        np.empty(30 << 20, np.uint8)


def places_of(chosen: Ints, size: int) -> Ints:
    """For each number below `size`, its place among the chosen; −1 if it is not one of them."""
    places = np.full(size, -1)
    places[chosen] = np.arange(len(chosen))
    return places


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """start, start + 1, ... for each start in turn: ([5, 0], [2, 3]) gives 5 6 0 1 2."""
    places: Ints = (starts - sizes.cumsum() + sizes).repeat(sizes)
    places += np.arange(len(places))
    return places


def sum_by(groups: Ints, amounts: Array | None, n_groups: int) -> Floats:
    """The total amount in each group. With no amounts, each member counts 1."""
    return np.bincount(groups, amounts, n_groups).astype(np.float64, copy=False)


def divide(top: Array | float, bottom: Array | float) -> Floats:
    """A quotient in which 0 / 0 is 0. The bottom is a weight or a cost, never negative."""
    quotient: Floats = top / np.where(np.greater(bottom, 0), bottom, np.inf)
    return quotient


def run_starts(keys: Array) -> Ints:
    """Where each run of equal keys begins."""
    begins = np.ones(len(keys), dtype=bool)
    begins[1:] = keys[1:] != keys[:-1]
    return np.flatnonzero(begins)


def stable_order(keys: Ints, n_keys: int) -> Ints:
    """Sort whole numbers below `n_keys` along the last axis. NumPy radix-sorts narrow types."""
    narrow = keys.astype(np.min_scalar_type(n_keys - 1), copy=False)
    return narrow.argsort(kind="stable")


def sort(values: Array) -> tuple[Ints, Array]:
    """The order of 64-bit numbers, and the numbers in that order.

    Radix sorts order them as far as single precision tells them apart. That leaves so little to do
    that the exact sort is nearly free.
    """
    order = np.arange(len(values))
    if len(values) > 256:
        with np.errstate(over="ignore"):
            bits = values.astype(np.float32).view(np.int32)
        bits ^= (bits >> 31) & 0x7FFFFFFF  # now negative numbers, too, compare as their bits do
        order = np.lexsort((bits.astype(np.uint16), (bits >> 16).astype(np.int16)))
    in_order = pick(values, order)
    exact = in_order.argsort(kind="stable")
    moved = (exact != np.arange(len(exact))).nonzero()[0]
    sources = pick(exact, moved)
    order[moved], in_order[moved] = pick(order, sources), pick(in_order, sources)
    return order, in_order
