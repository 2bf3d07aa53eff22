"""Plain decimal numbers from spans of bytes, eight digits at a time.

Each result is the very float that `float(text)` gives. Whatever is not plain is marked as unread,
and left to slower code.
"""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask
from dtree_core.table.spans import Spans, Words, words_for

_EACH_BYTE = 0x0101010101010101
_ZERO, _MINUS, _PLUS = b"0-+"
_MAX_LENGTH = 24
_MAX_DECIMALS = 21  # so far, powers of ten are exact and `_divide` rounds correctly
_POWERS = np.array([float(10**n) for n in range(_MAX_DECIMALS + 1)])


def parse_plain(cells: Spans, mark: str) -> tuple[Floats, Mask]:
    """The numbers, and which cells were read. An empty cell is read as NaN."""
    values, is_read = _parse(cells, mark)
    if is_read.all():
        return values, is_read
    rest = np.flatnonzero(~is_read)
    lengths = cells.ends[rest] - cells.starts[rest]
    values[rest], is_read[rest] = np.nan, lengths == 0

    rest = rest[lengths > 4]  # those that may end in an exponent such as e-05
    letter, sign, tens, ones = (cells.bytes_at(cells.ends[rest] - i) for i in (4, 3, 2, 1))
    tens, ones = tens - _ZERO, ones - _ZERO
    found = (letter | 32 == ord("e")) & ((sign == _MINUS) | (sign == _PLUS))
    found &= (tens < 10) & (ones < 10)
    if found.any():
        exponents = (np.where(sign == _MINUS, -1, 1) * (10 * tens + ones))[found]
        rest = rest[found]
        before = Spans(cells.data, cells.starts[rest], cells.ends[rest] - 4)
        values[rest], is_read[rest] = _parse(before, mark, exponents)
    return values, is_read


def _parse(cells: Spans, mark: str, exponents: Ints | None = None) -> tuple[Floats, Mask]:
    first = cells.bytes_at(cells.starts)
    is_negative = first == _MINUS
    lengths = cells.ends - cells.starts - is_negative
    whole, n_marks, decimals, is_read = _gather_digits(cells, lengths, mark)

    if lengths.min() <= 1 or n_marks.max() > 1:
        is_read &= (n_marks <= 1) & (lengths > n_marks)
    if not n_marks.all():  # 007 and numbers of more than 15 digits are codes
        is_read &= (n_marks > 0) | ~((first == _ZERO) & (lengths > 1) | (lengths > 15))
    places = decimals if exponents is None else decimals - exponents
    fewest, most = places.min(), places.max()
    if fewest < 0 or most > _MAX_DECIMALS:
        is_read &= (places >= 0) & (places <= _MAX_DECIMALS)
    values = _divide(whole, _POWERS.take(places[:1] if fewest == most else places, mode="clip"))
    return np.where(is_negative, -values, values) if is_negative.any() else values, is_read


def _gather_digits(cells: Spans, lengths: Ints, mark: str) -> tuple[Words, Ints, Ints, Mask]:
    """The digits as one whole number, the marks, the digits after one, and if that was all."""
    n_words = min(words_for(lengths), _MAX_LENGTH // 8)
    is_read = lengths <= _MAX_LENGTH
    whole = np.zeros(0, np.uint64)
    n_marks, decimals = np.zeros((2, len(lengths)), np.uint8)
    for i, word in enumerate(cells.words(lengths, n_words, _ZERO * _EACH_BYTE)):
        if i == 2:
            is_read &= whole < 10**11  # 19 digits at most fit in 64 bits
        scale: Words | int = 10**8
        # A digit's byte is now 0 to 9. Adding 0x76 sets the top bit of any other.
        others = (((word + 0x76 * _EACH_BYTE) | word) >> 7) & _EACH_BYTE
        if others.max():
            if others.min() == others.max():  # as many decimals everywhere: work on one cell
                others = others[:1]
            word ^= others * (ord(mark) ^ _ZERO)
            is_read &= word & (others * 255) == 0
            has_mark = np.minimum(others, 1)
            earlier = others - has_mark  # ones in the bytes before the mark
            word += (word & earlier) * 255  # those digits move one byte on, into its place
            if i:
                scale = 10**8 - has_mark * (9 * 10**7)
            count = np.bitwise_count(others)
            n_marks += count
            decimals += count * (8 * (n_words - i) - 1) - (np.bitwise_count(earlier) >> 3)
        whole = whole * scale + _eight_digits(word) if i else _eight_digits(word)
    return whole, n_marks, decimals, is_read


def _eight_digits(word: Words) -> Words:
    """Each product joins neighbours: digits into pairs, pairs into fours, fours into one number."""
    pairs = (word * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF
    fours = (pairs * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF
    return (fours * (10_000 << 32 | 1) >> 32).view(np.uint64)


def _divide(whole: Words, power: Floats) -> Floats:
    """The quotient, rounded once."""
    rounded = whole.astype(np.float64)
    quotient = rounded / power
    if whole.max() <= 2**53:
        return quotient
    # Past 2⁵³ the dividend was rounded too. Dekker's exact product gives the true remainder.
    with np.errstate(invalid="ignore"):  # unread cells hold anything
        lost = (whole - rounded.astype(np.uint64)).view(np.int64)
    (a, b), (c, d) = _halves(quotient), _halves(power)
    remainder = rounded - a * c - a * d - b * c - b * d + lost
    return quotient + remainder / power


def _halves(values: Floats) -> tuple[Floats, Floats]:
    """Two parts of at most 26 bits, so that the product of any two is exact."""
    scaled = values * (2**27 + 1)
    high = scaled - (scaled - values)
    return high, values - high
