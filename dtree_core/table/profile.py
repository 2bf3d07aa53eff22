"""A column at a glance: its gaps and how its values are spread."""

from __future__ import annotations

from typing import TypedDict
from weakref import WeakKeyDictionary

import numpy as np

from dtree_core.messages import Message, message
from dtree_core.plain_text import shorten
from dtree_core.table.categories import level_counts
from dtree_core.table.column import Column
from dtree_core.table.numbers import has_fractions

N_BARS = 12


class Bar(TypedDict):
    label: str
    count: int


class Profile(TypedDict):
    n_gaps: int
    n_levels: int
    bars: list[Bar]  # bins from low to high; or levels, the commonest first unless ordered
    span: list[str]  # the lowest and the highest value, if the column has an order


_known: WeakKeyDictionary[Column, Profile] = WeakKeyDictionary()  # an edit keeps other columns


def profile(column: Column) -> Profile:
    if column not in _known:
        spec, is_gap = column.spec, np.isnan(column.values)
        known = column.values[~is_gap] if is_gap.any() else column.values
        ends = [known.min(), known.max()] if spec.has_order and len(known) else []
        if spec.kind == "category":
            counts = level_counts(column)
            bars = list(counts.items())[:N_BARS] if spec.ordered else counts.most_common(N_BARS)
        else:
            bars = _bins(column, known) if ends else []
        _known[column] = Profile(
            n_gaps=len(is_gap) - len(known),
            n_levels=len(spec.levels),
            bars=[Bar(label=shorten(label), count=count) for label, count in bars],
            span=[shorten(spec.format(_rounded(column, end))) for end in ends],
        )
    return _known[column]


def _bins(column: Column, known: np.ndarray) -> list[tuple[str, int]]:
    low, high = float(known.min()), float(known.max())
    if high - low < N_BARS and not has_fractions(known):
        counts = np.bincount((known - low).astype(np.intp)).tolist()
        return [(column.spec.format(low + i), count) for i, count in enumerate(counts)]
    width = high / N_BARS - low / N_BARS or 1.0  # divided first, so that it cannot overflow
    bins = np.minimum(known / width - low / width, N_BARS - 1).astype(np.intp)
    edges = [column.spec.format(_rounded(column, low + i * width)) for i in range(N_BARS + 1)]
    counts = np.bincount(bins, minlength=N_BARS).tolist()
    return [(f"{edges[i]} – {edges[i + 1]}", count) for i, count in enumerate(counts)]


def _rounded(column: Column, value: float) -> float:
    if column.spec.kind != "number":
        return value
    return float(f"{value:.5g}") if abs(value) < 1e4 else float(np.round(value))


def in_words(column: Column) -> Message:
    found = profile(column)
    if not found["bars"]:
        return message("table.no_values")
    if column.spec.kind != "category":
        return message("table.span", low=found["span"][0], high=found["span"][1])
    labels = [bar["label"] for bar in found["bars"][:4]] + ["…"] * (found["n_levels"] > 4)
    shown = " < ".join(labels) if column.spec.ordered else labels
    return message("table.levels", count=found["n_levels"], levels=shown)
