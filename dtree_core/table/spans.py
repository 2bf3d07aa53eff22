"""Cells as spans of bytes, so that a whole block is cut up and compared with no Python loop."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dtree_core.arrays import Ints

Words: TypeAlias = NDArray[np.uint64]  # eight bytes of text in each; the first is the lowest

MAX_WORDS = 8
_MARGIN = bytes(8 * MAX_WORDS)  # lets a window reach back from the first cell
_NEWLINE, _RETURN, _SPACE, _QUOTE = b'\n\r "'
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # multiplying by it stirs all bits into the top ones


class Spans(NamedTuple):
    data: bytes
    starts: Ints
    ends: Ints

    def take(self, index: int | list[int] | Ints | tuple[int, Ints]) -> Spans:
        """Some of the spans, such as a column or a few of its rows, as one flat run."""
        return Spans(self.data, self.starts[index].ravel(), self.ends[index].ravel())

    def texts(self) -> list[str]:
        bounds = zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        return [self.data[start:end].decode() for start, end in bounds]

    def bytes_at(self, positions: Ints) -> NDArray[np.uint8]:
        return np.frombuffer(self.data, np.uint8)[positions]

    def words(self, lengths: Ints, n_words: int, zero: int = 0) -> list[Words]:
        """The last `lengths` bytes of each span, XORed with `zero`, behind bytes of 0."""
        size = 8 * n_words
        windows = np.ndarray(len(self.data) - size + 1, f"V{size}", self.data, strides=(1,))
        gathered = windows[self.ends - size].view("<u8").reshape(-1, n_words)
        shortest = lengths.min()
        words = []
        for i, reach in enumerate(range(size, 0, -8)):
            word = gathered[:, i] ^ np.uint64(zero)
            if shortest < reach:
                spare_bits = (8 * np.maximum(reach - lengths, 0)).astype(np.uint64)
                word >>= spare_bits
                word <<= spare_bits
            words.append(word)
        return words

    def distinct(self) -> tuple[list[str], Ints]:
        """Texts, seldom repeated, and for each span the index of its text."""
        own = np.arange(len(self.starts))
        twin = own  # for each span, one with the same bytes
        lengths = self.ends - self.starts
        if words_for(lengths) <= MAX_WORDS:
            words = self.words(lengths, words_for(lengths))
            hashes = sum((word >> i for i, word in enumerate(words[1:], 1)), words[0])
            hashes = (hashes ^ (hashes >> 32)) * _GOLDEN
            slots = (hashes >> 48).astype(np.intp)
            last_in_slot = np.empty(1 << 16, np.intp)
            last_in_slot[slots] = own
            twin = last_in_slot[slots]
            is_same = np.logical_and.reduce([word[twin] == word for word in words])
            twin = np.where(is_same, twin, own)  # a span that only shares a slot stands for itself
        kept = np.flatnonzero(twin == own)
        index = np.empty(len(own), np.intp)
        index[kept] = np.arange(len(kept))
        return self.take(kept).texts(), index[twin]


def words_for(lengths: Ints) -> int:
    return max(1, (int(lengths.max()) + 7) // 8)


def cut_up(block: bytes | memoryview, delimiter: bytes, width: int) -> Spans | None:
    """The cells of whole lines, shaped (columns, rows); None unless each line is a regular row."""
    data = b"".join([_MARGIN, block, b"" if block[-1:] == b"\n" else b"\n"])
    text = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero(np.frombuffer(data.replace(b"\n", delimiter), np.uint8) == delimiter[0])
    n_rows, n_quotes = data.count(b"\n"), data.count(b'"') if b'"' in data else 0
    if n_quotes and len(ends) != n_rows * width:
        is_quoted = np.logical_xor.accumulate(text == _QUOTE)
        ends = ends[~is_quoted[ends]]
    if len(ends) != n_rows * width or np.any(text[ends[width - 1 :: width]] != _NEWLINE):
        return None

    starts = np.concatenate([[len(_MARGIN)], ends[:-1] + 1], dtype=np.intp)
    ends[width - 1 :: width] -= text[ends[width - 1 :: width] - 1] == _RETURN
    if delimiter + b" " in data[:2000]:  # elsewhere, a leading space only makes its cell slower
        starts += text[starts] == _SPACE
    if n_quotes:
        quoted = (text[starts] == _QUOTE) & (text[ends - 1] == _QUOTE) & (ends - starts > 1)
        if 2 * np.count_nonzero(quoted) != n_quotes:
            return None
        starts, ends = starts + quoted, ends - quoted
    return Spans(data, starts.reshape(n_rows, width).T, ends.reshape(n_rows, width).T)
