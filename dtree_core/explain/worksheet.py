"""The working with its answers taken out, for a student to fill in."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from dtree_core.explain import ranking
from dtree_core.explain.arithmetic import Arithmetic
from dtree_core.explain.document import Block, Words, heading, phrase, sentence, table
from dtree_core.formula import BLANK, Term


def later_node(arithmetic: Arithmetic, number: int, most_columns: int) -> Iterator[Block]:
    """A node below the root. Its name, or the columns left to it, would tell the splits above."""
    names = [spec.name for spec in arithmetic.study.data.features]
    yield heading(2, phrase("ask_node", number=number))
    yield sentence(phrase("ask_rows"))
    if arithmetic.rules.task == "classification":
        yield sentence(phrase("ask_counts"))
    yield from blanked(arithmetic.of_node())
    head = ranking.head(arithmetic)
    names = names if len(names) <= most_columns else [""] * most_columns
    yield table([phrase("column"), *head], ([name, *[""] * len(head)] for name in names))
    yield sentence(phrase("ask_split"))


def blanked(blocks: Iterable[Block]) -> list[Block]:
    return [_blanked(block) for block in blocks]


def _blanked(block: Block) -> Block:
    if block["kind"] == "equation":
        return {**block, "sides": [list(map(_blank, side)) for side in block["sides"]]}
    if block["kind"] == "table":
        n_given = block["n_given"]
        blanks: list[Words] = [""] * (len(block["head"]) - n_given)
        return {**block, "rows": [row[:n_given] + blanks for row in block["rows"]]}
    if block["kind"] == "sentence":
        return {**block, "text": block["question"] or block["text"]}
    if block["kind"] == "outline":
        return {**block, "lines": []}
    return block


def _blank(term: Term) -> Term:
    if term["kind"] == "figure":
        return BLANK
    return {**term, "parts": [_blank(part) for part in term["parts"]]}
