"""Text with a separator between its cells, read a block of lines at a time.

The csv module reads anything, slowly. `np.loadtxt` is about five times as quick but wants every
row regular. So each block is offered to NumPy first, and one odd line slows only its own block.
"""

from __future__ import annotations

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, pairwise, zip_longest

import numpy as np

from dtree_core.arrays import Array, Ints, run_starts
from dtree_core.messages import InputError
from dtree_core.progress import Progress, Work
from dtree_core.table.body import Body
from dtree_core.table.layout import HEAD_ROWS, Grid, Row, find_layout, head_of
from dtree_core.table.options import ReadOptions, check_size

SEPARATORS = "\t;,|，；、 "  # earlier ones win ties: a comma may be a decimal mark
_NARROW = {"，": ",", "；": ";", "、": ","}  # typed in Chinese, and often mixed with the usual ones
_BLANKS = re.compile(r'("[^"\n]*")|[ \t\u3000\xa0]+')
_END = "\0"  # a line that no text has
BLOCK_BYTES = 1 << 19
RECENT_BLOCKS = 16
HEAD_BYTES = 1 << 12


@dataclass
class Text:
    """A file's UTF-8 bytes, and where its blocks start so that any line can be found again."""

    data: bytes
    separator: str
    starts: list[int] = field(default_factory=list)  # in bytes
    first_lines: list[int] = field(default_factory=list)
    regular: set[int] = field(default_factory=set)  # the blocks that NumPy could read
    width: int = 0  # of the table
    _recent: dict[int, tuple[Ints, Array]] = field(default_factory=dict)

    @property
    def delimiter(self) -> str:
        return "\t" if self.separator == " " else _NARROW.get(self.separator, self.separator)

    def end_of_block(self, start: int, size: int) -> int:
        return self.data.find(b"\n", start + size) + 1 or len(self.data)

    def block(self, start: int, end: int) -> str:
        text = self.data[start:end].decode()
        if "\r" in text:
            text = text.replace("\r\n", "\n")
        text = text.removesuffix("\n")
        if self.separator == " ":
            text = _BLANKS.sub(lambda match: match[1] or "\t", text)
            return text.replace("\n\t", "\n").replace("\t\n", "\n").strip("\t")
        return text.replace(self.separator, self.delimiter)

    def block_bytes(self, start: int, end: int) -> bytes:
        is_as_written = self.separator == self.delimiter
        return self.data[start:end] if is_as_written else self.block(start, end).encode() + b"\n"

    def rows(self, start: int, size: int, first_line: int) -> tuple[list[Row], int, int]:
        """The rows in about `size` bytes, where they end, and the number of the next line."""
        while True:
            end = self.end_of_block(start, size)
            lines = self.block(start, end).split("\n")
            *rows, last = self._parse(lines, first_line)
            if last.cells == [_END]:
                while end == len(self.data) and rows and not rows[-1].cells:
                    rows.pop()  # empty lines at the end of the file
                return rows, end, first_line + len(lines)
            if end == len(self.data):
                raise InputError("table.open_quote", line=last.line)
            size = 2 * (end - start)  # the block ended inside a quoted cell

    def _parse(self, lines: Sequence[str], first_line: int) -> Iterator[Row]:
        ended = [line + "\n" for line in lines]
        reader = csv.reader([*ended, _END], delimiter=self.delimiter, skipinitialspace=True)
        done = 0
        try:
            for cells in reader:
                if done + 1 < reader.line_num <= len(lines):
                    # A stray quote swallows lines up to the next one, which then fits badly.
                    record = re.sub('" +', '"', "".join(ended[done : reader.line_num]))
                    next(csv.reader([record], reader.dialect, strict=True))
                yield Row(first_line + done, cells)
                done = reader.line_num
        except csv.Error:
            raise InputError("table.open_quote", line=first_line + done) from None

    def cells_on(self, column: int, lines: Ints) -> list[str]:
        """A column's cells on some lines, read again from the bytes."""
        blocks = np.searchsorted(self.first_lines, lines, side="right") - 1
        cells: list[str] = []
        for start, end in pairwise([*run_starts(blocks).tolist(), len(lines)]):
            known, columns = self._read_again(int(blocks[start]))
            places = np.searchsorted(known, lines[start:end])
            cells += (
                columns[column, places].tolist() if column < len(columns) else [""] * len(places)
            )
        return cells

    def _read_again(self, block: int) -> tuple[Ints, Array]:
        """The line of each of a block's rows, and its cells by (column, row)."""
        if block not in self._recent:
            if len(self._recent) >= RECENT_BLOCKS:
                del self._recent[next(iter(self._recent))]
            self._recent[block] = self._cells_of(block)
        return self._recent[block]

    def _cells_of(self, block: int) -> tuple[Ints, Array]:
        start, end = [*self.starts, len(self.data)][block : block + 2]
        first_line = self.first_lines[block]
        joined = self.block(start, end).replace("\n", self.delimiter)
        is_padded = f"{self.delimiter} " in self.delimiter + joined
        if block in self.regular and '"' not in joined and not is_padded:
            # With no quotes and no padding, splitting does what the csv module does, far sooner.
            cells = np.array(joined.split(self.delimiter), object).reshape(-1, self.width)
            return first_line + np.arange(len(cells)), cells.T
        rows, _, _ = self.rows(start, end - start - 1, first_line)
        columns = islice(zip_longest(*(row.cells for row in rows), fillvalue=""), self.width)
        return np.array([row.line for row in rows]), np.array([*columns], object)


def guess_separator(data: bytes, known: Collection[str]) -> str:
    """The separator that gives the most lines one same width."""
    head = data[: _head_size(data, 0)]
    if head.partition(b"\n")[0].strip().decode() in known:
        return "\t"  # one column, whose commas are decimal marks
    votes: dict[str, float] = defaultdict(float)
    for separator in SEPARATORS:
        if separator.encode() not in head and not (separator == " " and "\u3000".encode() in head):
            continue
        text = Text(head, separator)
        lines = [line for line in text.block(0, len(head)).split("\n") if line.strip()]
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            reader = csv.reader(lines, delimiter=text.delimiter, skipinitialspace=True)
            widths.update(len(cells) for cells in islice(reader, HEAD_ROWS))
        share = max((n for width, n in widths.items() if width > 1), default=0) / (
            widths.total() or 1
        )
        # Ordinary text is full of spaces, so they count only when nothing else will do.
        is_spaces = separator == " "
        votes[separator] = share if not is_spaces else 0.5 * (share >= 0.8)
    best = max(votes, key=votes.__getitem__, default=",")
    return best if votes[best] > 0 else ","


def _head_size(data: bytes, skip_rows: int) -> int:
    end = 0
    for _ in range(HEAD_ROWS + skip_rows):
        end = data.find(b"\n", end) + 1
        if not end:
            return len(data)
    return end


def read_delimited(text: Text, options: ReadOptions, known: Collection[str]) -> Work[Grid]:
    data = text.data
    head_size = max(HEAD_BYTES, _head_size(data, options.get("skip_rows", 0)))
    head, start, line = text.rows(0, head_size, 1)
    while len(head_of(head)) < HEAD_ROWS // 2 and start < len(data):  # much of it was blank
        head, start, line = text.rows(0, 2 * start, 1)
    layout = find_layout(head, options, known)
    n_lines = data.count(b"\n") + (not data.endswith(b"\n"))
    check_size(n_lines - layout.first_line + 1, len(layout.header or []) or layout.width)

    body = Body(layout, n_lines, text.delimiter)
    head = [row for row in head if row.line >= layout.first_line]
    body.study(head_of(head), options.get("decimal"), is_long=start < len(data))
    body.add_rows(head)
    text.starts, text.first_lines, text.width = [0], [1], layout.width
    while start < len(data):
        yield Progress("reading", start / len(data))
        text.starts.append(start)
        text.first_lines.append(line)
        end = text.end_of_block(start, BLOCK_BYTES)
        if n_added := body.add_regular(text.block_bytes(start, end), line):
            text.regular.add(len(text.starts) - 1)
            start, line = end, line + n_added
        else:
            rows, start, line = text.rows(start, BLOCK_BYTES, line)
            body.add_rows(rows)
    return body.finish([partial(text.cells_on, i) for i in range(layout.width)])
