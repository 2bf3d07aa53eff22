"""A column as it was written, before its kind is known.

Each distinct text is kept once, so the slow work of interpreting text is done once per value and
not once per row. Cells that were plain numbers from the start carry no text at all.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from dtree_core.arrays import MIXER, Array, Floats, Ints, Mask, pick
from dtree_core.messages import Message, message
from dtree_core.table.numbers import format_number

PLAIN = -1  # the code of a cell that is held in `numbers`

Cell = str | float


def new_codebook() -> defaultdict[str, int]:
    """A dictionary that gives each new text the next code, without leaving C."""
    return defaultdict(count().__next__)


def encode(cells: Sequence[Cell], codebook: defaultdict[str, int]) -> tuple[Ints, Floats | None]:
    """The codes of some cells, and their numbers if any of them is one."""
    if set(map(type, cells)) <= {str}:
        return np.fromiter(map(codebook.__getitem__, cells), np.int32, len(cells)), None  # type: ignore[arg-type]
    codes = [codebook[cell] if isinstance(cell, str) else PLAIN for cell in cells]
    numbers = [np.nan if isinstance(cell, str) else cell for cell in cells]
    return np.array(codes, np.int32), np.array(numbers, np.float64)


def distinct_bytes(cells: Array) -> tuple[list[bytes], Ints]:
    """The texts of a fixed-width array, seldom repeated, and each cell's index among them.

    `np.unique` would sort them, which takes longer than reading the file. Here each cell points to
    the last one with the same short hash if they are equal, and otherwise stands for itself.
    """
    words, own = cells.copy().view(np.uint64).reshape(len(cells), -1), np.arange(len(cells))
    hashes = words @ np.full(words.shape[1], MIXER).cumprod()
    slots = (((hashes ^ (hashes >> 32)) * MIXER) >> 48).astype(np.intp)
    last_in_slot = np.empty(1 << 16, np.intp)
    last_in_slot[slots] = own
    twin = pick(last_in_slot, slots)
    differing = (pick(words, twin) != words).ravel().nonzero()[0] // words.shape[1]
    twin[differing] = differing
    is_kept = twin == own
    return cells[is_kept].tolist(), pick(is_kept.cumsum() - 1, twin)


def all_plain(n_rows: int) -> Ints:
    return np.broadcast_to(np.int32(PLAIN), n_rows)


def cell_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    return "" if np.isnan(cell) else format_number(cell)


@dataclass(frozen=True, eq=False)
class Cells:
    texts: list[str]  # as written, spaces and all; some may no longer be in use
    codes: Ints  # (rows,) an index into `texts`, or PLAIN
    numbers: Floats | None = None  # (rows,) meaningful where the code is PLAIN; NaN is a gap
    lines: Ints | None = None  # (rows,) where each row starts in its file; 0 if added since
    look_up: Callable[[Ints], list[str]] | None = None  # the cells on given lines of that file

    @staticmethod
    def of(cells: Sequence[Cell]) -> Cells:
        codebook = new_codebook()
        codes, numbers = encode(cells, codebook)
        return Cells(list(codebook), codes, numbers)

    @staticmethod
    def of_numbers(numbers: Floats) -> Cells:
        return Cells([], all_plain(len(numbers)), numbers)

    def __len__(self) -> int:
        return len(self.codes)

    def counts(self) -> Ints:
        """How many rows hold each text."""
        if not self.texts:
            return np.zeros(0, np.intp)
        return np.bincount(self.codes + 1, minlength=len(self.texts) + 1)[1:]

    def plain_numbers(self) -> Floats:
        if self.numbers is None:
            return np.zeros(0)
        known = ~np.isnan(self.numbers)
        return self.numbers if known.all() else self.numbers[known]

    def spread(self, per_text: Iterable[float]) -> Floats:
        """One value a row, from one value a text; plain numbers stay as they are."""
        if self.numbers is not None and not self.texts:
            return self.numbers
        values: Floats = np.array([*per_text, np.nan]).take(self.codes, mode="wrap")  # PLAIN is −1
        if self.numbers is None:
            return values
        return np.where(self.codes == PLAIN, self.numbers, values)

    def where(self, test: Callable[[str], bool]) -> Mask:
        """The rows whose text, without its spaces, passes the test."""
        passed: Mask = np.array([*(test(text.strip()) for text in self.texts), False])
        return passed[self.codes] if passed.any() else np.zeros(len(self), bool)

    def blank(self) -> Mask:
        empty = self.where(lambda text: not text)
        if self.numbers is not None:
            empty |= np.isnan(self.numbers) & (self.codes == PLAIN)
        return empty

    def take(self, rows: slice | Ints | Mask) -> Cells:
        return replace(
            self,
            codes=self.codes[rows],
            numbers=None if self.numbers is None else self.numbers[rows],
            lines=None if self.lines is None else self.lines[rows],
        )

    def written(self) -> list[str]:
        if self.numbers is None:
            return [self.texts[code] for code in self.codes.tolist()]
        plain = self.codes == PLAIN
        if self.look_up and self.lines is not None:
            if plain.all():
                return self.look_up(self.lines)
            spelled = iter(self.look_up(self.lines[plain]))
        else:
            spelled = map(cell_text, self.numbers[plain].tolist())
        return [next(spelled) if c == PLAIN else self.texts[c] for c in self.codes.tolist()]

    def as_text(self) -> Cells:
        """The same cells with the plain numbers spelled out."""
        if self.numbers is None:
            return self
        if self.look_up:
            return replace(Cells.of(self.written()), lines=self.lines)
        distinct, codes = np.unique(self.numbers + 0.0, return_inverse=True)  # -0.0 becomes 0.0
        codes = np.where(self.codes == PLAIN, codes + len(self.texts), self.codes)
        return Cells([*self.texts, *map(cell_text, distinct.tolist())], codes, lines=self.lines)

    def with_text(self, row: int, text: str) -> Cells:
        codes = self.codes.copy()
        codes[row] = len(self.texts)
        numbers = self.numbers
        if numbers is not None:
            numbers = numbers.copy()
            numbers[row] = np.nan
        return replace(self, texts=[*self.texts, text], codes=codes, numbers=numbers)

    def with_blank_row(self) -> Cells:
        return replace(
            self,
            texts=[*self.texts, ""],
            codes=np.append(self.codes, np.int32(len(self.texts))),
            numbers=None if self.numbers is None else np.append(self.numbers, np.nan),
            lines=None if self.lines is None else np.append(self.lines, np.int32(0)),
        )

    def text(self, row: int) -> str:
        return self.take(slice(row, row + 1)).written()[0]

    def line(self, row: int) -> int:
        return 0 if self.lines is None else int(self.lines[row])

    def place(self, row: int) -> Message:
        """Where a row is, in words."""
        line = self.line(row)
        return message("table.at_line" if line else "table.at_row", row=row + 1, line=line)
