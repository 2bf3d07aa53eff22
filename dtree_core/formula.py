"""Formulas as small trees, which become MathML on the page, and LaTeX or plain text."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Literal, TypedDict

Kind = Literal[
    "figure",  # a number that comes from the table
    "constant",  # a number that belongs to the formula
    "blank",  # a figure left for the student
    "symbol",
    "function",
    "name",  # the user's own text
    "operator",  # stands between two terms
    "sign",  # a bracket, a comma or a leading minus
    "fence",  # a bracket as tall as what it holds
    "row",
    "fraction",
    "subscript",
    "power",
    "tilde",
    "remainder",  # the sum of the terms that there is no room for, over their number
]


class Term(TypedDict):
    kind: Kind
    text: str
    parts: list[Term]


def _leaf(kind: Kind, text: str) -> Term:
    return {"kind": kind, "text": text, "parts": []}


def _nest(kind: Kind, *parts: Term) -> Term:
    return {"kind": kind, "text": "", "parts": list(parts)}


figure, constant = partial(_leaf, "figure"), partial(_leaf, "constant")
symbol, function = partial(_leaf, "symbol"), partial(_leaf, "function")
name, operator, sign = partial(_leaf, "name"), partial(_leaf, "operator"), partial(_leaf, "sign")
row, fraction = partial(_nest, "row"), partial(_nest, "fraction")

BLANK = _leaf("blank", "")
EQUALS, PLUS, MINUS, TIMES = map(operator, "=+−×")


def subscript(base: Term, index: str | int) -> Term:
    return _nest(
        "subscript", base, constant(str(index)) if isinstance(index, int) else symbol(index)
    )


def power(exponent: int, *inside: Term) -> Term:
    base = row(_leaf("fence", "("), *inside, _leaf("fence", ")"))
    return _nest("power", base, constant(str(exponent)))


def tilde(base: Term) -> Term:
    return _nest("tilde", base, sign("~"))


def remainder(total: Term, n_terms: int) -> Term:
    return _nest("remainder", total, constant(f"⋯ {n_terms} ⋯"))


def applied(head: Term, *arguments: Term) -> Term:
    """Such as `H(D)`."""
    return row(head, sign("("), *arguments, sign(")"))


def joined(between: Term, terms: Iterable[Term]) -> list[Term]:
    """A sum or a product, in pieces between which a line may break."""
    return [row(between, term) if place else term for place, term in enumerate(terms)]


def lowered(digits: str) -> str:
    """A subscript for plain text."""
    return digits.translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def raised(digits: str) -> str:
    """An exponent for plain text."""
    return digits.translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
