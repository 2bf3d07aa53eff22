"""Columns of categories: their levels, merged spellings, and numbers that stand for classes."""

from __future__ import annotations

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from dtree_core.messages import Message, message
from dtree_core.plain_text import few
from dtree_core.table.cells import Cells
from dtree_core.table.column import GAP, Column, ColumnSpec
from dtree_core.table.numbers import has_fractions
from dtree_core.table.words import ALWAYS_GAPS, LIKELY_GAPS, YES_NO, YES_NO_LETTERS, tidy

MAX_CODED_CLASSES = 10
MAX_CLASS_CODE = 99


def from_labels(name: str, cells: Cells, labels: Sequence[str]) -> Column:
    """A category column, given the label of each text. An empty label is a gap."""
    levels = sorted({label for label, n in zip(labels, cells.counts(), strict=True) if label and n})
    index = {level: i for i, level in enumerate(levels)}
    values = cells.spread(index.get(label, GAP) for label in labels)
    return Column(ColumnSpec(name, "category", tuple(levels)), values)


def read_categories(name: str, cells: Cells, missing: tuple[str, ...]) -> Column:
    cells = cells.as_text()
    words = ["" if w in ALWAYS_GAPS or w in missing else w for w in map(tidy, cells.texts)]
    column = from_labels(name, cells, words)
    column = replace(column, spec=replace(column.spec, missing=missing), cells=cells)

    folded = {level.lower() for level in column.spec.levels}
    answers = YES_NO | YES_NO_LETTERS if folded <= YES_NO | YES_NO_LETTERS else YES_NO
    twins = [group for group in case_twins(column) if _loosely(group[0]) in answers]
    if twins:
        column = merge(column, {other: group[0] for group in twins for other in group[1:]})
        note = message("table.case_merged", column=name, groups=_listed(twins))
        column = replace(column, notes=(note,))
    return with_level_notes(column)


def with_level_notes(column: Column) -> Column:
    """The column with up-to-date notes on levels that may not be what they seem."""
    name = column.spec.name
    notes: list[Message] = [
        note for note in column.notes if note.key not in ("table.case_twins", "table.kept_as_value")
    ]
    if twins := case_twins(column):
        notes.append(message("table.case_twins", column=name, groups=_listed(twins)))
    if kept := gap_like(column):
        notes.append(message("table.kept_as_value", column=name, values=kept))
    return replace(column, notes=tuple(notes))


def gap_like(column: Column) -> list[str]:
    levels = column.spec.levels
    return [v for v in levels if v.lower() in LIKELY_GAPS and not (v == "-" and "+" in levels)]


def case_twins(column: Column) -> list[list[str]]:
    """Groups of levels that differ only in case, width or a full stop; the commonest first."""
    groups = defaultdict(list)
    for level in column.spec.levels:
        groups[_loosely(level)].append(level)
    twins = [group for group in groups.values() if len(group) > 1]
    counts = level_counts(column) if twins else Counter()
    return [sorted(group, key=lambda level: (-counts[level], level.swapcase())) for group in twins]


def _loosely(level: str) -> str:
    return unicodedata.normalize("NFKC", level).casefold().rstrip(".。")


def level_counts(column: Column) -> Counter[str]:
    known = column.values[~np.isnan(column.values)].astype(np.intp)
    counts = np.bincount(known, minlength=len(column.spec.levels))
    return Counter(dict(zip(column.spec.levels, counts.tolist(), strict=True)))


def _listed(groups: Sequence[Sequence[str]]) -> list[object]:
    return few([" / ".join(group) for group in groups], 5)


def merge(column: Column, into: Mapping[str, str]) -> Column:
    """Give some levels the name of another, and remember that for rows to come."""
    spec = column.spec
    renamed = [into.get(level, level) for level in spec.levels]
    aliases = {written: into.get(level, level) for written, level in spec.aliases} | dict(into)
    kept = tuple(
        sorted((old, new) for old, new in aliases.items() if old != new and new in renamed)
    )
    column = _relevel(column, renamed, sorted(set(renamed)))
    return replace(column, spec=replace(column.spec, aliases=kept))


def put_in_order(column: Column, order: Iterable[str]) -> Column:
    """Levels that the order does not name come last."""
    present = dict.fromkeys(column.spec.levels)
    levels = list(dict.fromkeys(level for level in order if level in present) | present)
    column = _relevel(column, column.spec.levels, levels)
    return replace(column, spec=replace(column.spec, ordered=True))


def _relevel(column: Column, renamed: Sequence[str], levels: Sequence[str]) -> Column:
    index = {level: i for i, level in enumerate(levels)}
    new_value = np.array([*(index[level] for level in renamed), GAP])
    values = new_value[np.nan_to_num(column.values, nan=-1).astype(np.intp)]
    return replace(column, spec=replace(column.spec, levels=tuple(levels)), values=values)


def as_category(column: Column) -> Column:
    """The column with each of its values as a class: 1 and 1.0 are both `1`."""
    if column.spec.kind == "category":
        return column
    distinct, codes = np.unique(column.values, return_inverse=True)
    labels = [column.spec.format(value) for value in distinct.tolist()]
    classes = from_labels(column.spec.name, Cells(labels, codes), labels)
    spec = replace(classes.spec, missing=column.spec.missing)
    return replace(classes, spec=spec, cells=column.cells)


def looks_like_classes(column: Column) -> bool:
    """Whether a target is classes: categories, or a few small whole numbers that recur."""
    if column.spec.kind != "number" or column.spec.unit:
        return column.spec.kind == "category"
    known = column.values[~np.isnan(column.values)]
    if has_fractions(known) or np.any(np.abs(known) > MAX_CLASS_CODE):
        return False
    distinct = np.unique(known)
    if len(distinct) <= 2 or (len(distinct) == 3 and np.ptp(distinct) == 2):
        return True
    return len(distinct) <= min(MAX_CODED_CLASSES, len(known) / 2)
