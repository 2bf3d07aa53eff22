"""The blocks that any working is made of."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias, TypedDict

from dtree_core.choices import choice_text
from dtree_core.formula import EQUALS, Term, row
from dtree_core.messages import Message, Text, message
from dtree_core.rules import Rules

Words: TypeAlias = str | Text  # a plain string reads alike in every language


class HeadingBlock(TypedDict):
    kind: Literal["heading"]
    level: int  # from 1
    text: Words


class SentenceBlock(TypedDict):
    kind: Literal["sentence"]
    text: Words
    question: Text | None  # what a worksheet asks in its place


class EquationBlock(TypedDict):
    kind: Literal["equation"]
    caption: Text | None
    sides: list[list[Term]]  # the name first and the result last, in pieces that a line may part


class TableBlock(TypedDict):
    kind: Literal["table"]
    head: list[Words]
    rows: list[list[Words]]
    n_given: int  # the first columns are labels, and the rest figures


class OutlineBlock(TypedDict):
    kind: Literal["outline"]
    lines: list[tuple[int, Words]]  # each with its depth


Block: TypeAlias = HeadingBlock | SentenceBlock | EquationBlock | TableBlock | OutlineBlock


def phrase(key: str, /, **values: object) -> Message:
    return message(f"explain.{key}", **values)


def of_criterion(rules: Rules, part: str) -> Message:
    return choice_text("criterion", rules.criterion, part, symbol=rules.measure.symbol["text"])


def words(text: str | Message) -> Words:
    return text if isinstance(text, str) else text.texts()


def heading(level: int, text: str | Message) -> Block:
    return {"kind": "heading", "level": level, "text": words(text)}


def sentence(text: Message, question: Message | None = None) -> Block:
    asked = question.texts() if question else None
    return {"kind": "sentence", "text": text.texts(), "question": asked}


def equation(caption: Message | None, name: Term, *sides: Term | Sequence[Term]) -> Block:
    """`name = side = side`. An empty side is left out."""
    parted = [[name]]
    for side in filter(None, sides):
        first, *rest = [side] if isinstance(side, dict) else side
        parted.append([row(EQUALS, first), *rest])
    return {"kind": "equation", "caption": caption.texts() if caption else None, "sides": parted}


def table(
    head: Sequence[str | Message], rows: Iterable[Sequence[str | Message]], n_given: int = 1
) -> Block:
    cells = [[words(cell) for cell in each] for each in rows]
    return {"kind": "table", "head": list(map(words, head)), "rows": cells, "n_given": n_given}
