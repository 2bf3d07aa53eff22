"""A table's rows with their predictions, as CSV."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence

import numpy as np

from dtree_core import routing
from dtree_core.messages import Language
from dtree_core.predictions import Predictions
from dtree_core.progress import Progress, Work
from dtree_core.table.numbers import parse_number
from dtree_core.table.table import distinct_names
from dtree_core.table.words import tidy

_BLOCK_CELLS = 100_000
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_MINUS_BEFORE_TEXT = re.compile(r"-(?<![0-9A-Za-z]-)(?![0-9.,]+(?:[eE]-?[0-9]+)?\0)")


def predictions_csv(
    predictions: Predictions,
    language: Language,
    *,
    details: bool,
    for_excel: bool,
    verbatim: bool = False,
) -> Work[list[str]]:
    """Pieces of the file. `details` adds the probabilities, and a note on each unusual row.

    `for_excel` adds the mark by which Excel knows UTF-8, and keeps the table's semicolons.
    Unless `verbatim`, a text that a spreadsheet would run as a formula gets an apostrophe.
    """
    table, target = predictions.table, predictions.model.target
    reading = table.reading if for_excel else None
    has_semicolons = reading is not None and reading["separator"] == ";"
    point = reading["decimal"] if reading and has_semicolons else "."

    def piece(columns: Iterable[Sequence[str]]) -> str:
        text, end = io.StringIO(), "\r\n" if for_excel else "\n"
        writer = csv.writer(text, delimiter=";" if has_semicolons else ",", lineterminator=end)
        writer.writerows(zip(*(columns if verbatim else map(_as_text, columns)), strict=True))
        return text.getvalue()

    added = ["prediction", *([*(f"P({name})" for name in target.levels), "note"] * details)]
    pieces = ["\ufeff" * for_excel, piece([name] for name in distinct_names(table.names + added))]
    size = max(_BLOCK_CELLS // (len(table.columns) + len(added)), 1)
    for start in range(0, table.n_rows, size):
        yield Progress("writing", start / table.n_rows)
        rows = slice(start, start + size)
        columns = [column.written(rows) for column in table.columns]
        columns.append(_predicted(predictions, rows, point))
        if details:
            columns += [*_chances(predictions, rows, point), _notes(predictions, rows, language)]
        pieces.append(piece(columns))
    return pieces


def _predicted(predictions: Predictions, rows: slice, point: str) -> list[str]:
    target = predictions.model.target
    distinct, codes = np.unique(predictions.predicted[rows], return_inverse=True)
    texts = [target.format(value) for value in distinct.tolist()]
    if target.kind == "number":
        texts = [text.replace(".", point) for text in texts]
    return [texts[code] for code in codes.tolist()]


def _chances(predictions: Predictions, rows: slice, point: str) -> list[list[str]]:
    if not predictions.model.target.levels:
        return []
    answers = routing.answers(predictions.model.tree, predictions.cells(rows))
    distinct, codes = np.unique(answers, return_inverse=True)
    texts = np.array([f"{p:.6g}".replace(".", point) for p in distinct.tolist()], dtype=object)
    return list(texts[codes.reshape(answers.shape).T].tolist())


def _notes(predictions: Predictions, rows: slice, language: Language) -> list[str]:
    remarks = predictions.remarks(np.arange(*rows.indices(predictions.table.n_rows)))
    return [" ".join(each.text(language) for each in row) if row else "" for row in remarks]


def _as_text(cells: Sequence[str]) -> Sequence[str]:
    joined = "\0".join([*cells, ""])  # one look at all of them clears most columns
    has_sign = any(sign in joined for sign in _FORMULA_SIGNS if sign != "-")
    if not has_sign and not _MINUS_BEFORE_TEXT.search(joined):
        return cells
    formulas = set(filter(_is_formula, set(cells)))
    return [f"'{cell}" if cell in formulas else cell for cell in cells]


def _is_formula(cell: str) -> bool:
    """A sign alone is not one, and nor is a signed number."""
    text = tidy(cell)
    return len(text) > 1 and text.startswith(_FORMULA_SIGNS) and parse_number(text) is None
