"""Numbers as people write them: 1,250.5  1.250,5  1 250  12.5%  ¥8  (40)  ９０."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np

from dtree_core.arrays import Floats

DecimalMark = Literal[".", ","]

MOST_DIGITS = 15  # that a float is sure to keep

_BEFORE = r"(?:US|HK|NT|[ACRS])?\$|[€£¥₩₹₽]|RMB|CNY|USD|EUR|GBP|CHF"
SUFFIXES = ("%", "‰", "kg", "cm", "mm", "km", "°C", "°F", "元", "万元", "円", "岁", "公斤", "厘米")
_AFTER = "|".join([*SUFFIXES, _BEFORE])
_DRESSED = re.compile(
    rf"([-+]?) ?({_BEFORE})? ?([-+]?)([.,]?\d(?:[\d.,' ]*\d)?\.?)([eE][-+]?\d+)? ?({_AFTER})?(-?)",
    re.ASCII,
)
_GROUPS = r"(?:\d{3}\1|\d\d,(?=\d\d))*\d{3}"  # India writes 12,34,567
_DIGITS = {
    mark: re.compile(rf"(?:\d*|[1-9]\d{{0,2}}([{other}' ]){_GROUPS})(?:[{mark}]\d*)?")
    for mark, other in (".,", ",.")
}
_TYPOGRAPHY = str.maketrans("−–’。", "--'.")


class Number(NamedTuple):
    """A cell's value under each decimal mark; NaN where that mark cannot be meant."""

    with_point: float
    with_comma: float
    unit: str

    def value(self, mark: DecimalMark) -> float:
        """The value under the given mark, or under the other if only that is possible."""
        wanted, other = self[:2] if mark == "." else self[1::-1]
        return other if math.isnan(wanted) else wanted

    @property
    def is_ambiguous(self) -> bool:
        return abs(self.with_point - self.with_comma) > 0


def parse_number(text: str) -> Number | None:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    text = text.removeprefix("'")  # a spreadsheet's way of keeping a number as text
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus sign
        text = "-" + text[1:-1]
    match = _DRESSED.fullmatch(text) if len(text) < 400 else None
    if not match:
        return None
    sign, before, inner_sign, digits, exponent, after, late_sign = match.groups("")
    sign += inner_sign + late_sign
    if len(sign) > 1:
        return None
    point, comma = (_value(sign, digits, exponent, mark) for mark in ".,")
    if math.isnan(point) and math.isnan(comma):
        return None
    return Number(point, comma, before or after)


def _value(sign: str, digits: str, exponent: str, mark: str) -> float:
    if not digits.isdigit():
        match = _DIGITS[mark].fullmatch(digits)
        if not match:
            return math.nan
        digits = digits.replace(match[1] or "_", "").replace(mark, ".")
    value = float(sign + digits + exponent)
    return value if math.isfinite(value) else math.nan


def evident_mark(numbers: Iterable[Number | None]) -> DecimalMark | None:
    """The decimal mark that most of the unmistakable numbers use, if any does."""
    lead = sum(math.isnan(n.with_comma) - math.isnan(n.with_point) for n in numbers if n)
    return None if lead == 0 else "." if lead > 0 else ","


def is_code(text: str) -> bool:
    """Whether these digits would lose something as a number: a leading zero, or their tail."""
    return text.isdecimal() and ((len(text) > 1 and text[0] == "0") or len(text) > MOST_DIGITS)


def has_fractions(values: Floats) -> bool:
    return bool(np.any(values > np.floor(values)))  # a gap has none


def format_number(value: float, unit: str = "") -> str:
    digits = repr(float(value) + 0.0).removesuffix(".0")
    if not unit or unit in SUFFIXES:
        return digits + unit
    return f"-{unit}{digits[1:]}" if value < 0 else unit + digits
