"""`dtree inspect`: how a file is read, and the flag that reverses each guess."""

from __future__ import annotations

import shlex
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence

from dtree_core.cli.frame import Subparsers, add_command
from dtree_core.cli.reading import SEPARATOR_NAMES, add_reading_flags, open_table
from dtree_core.messages import Language, Message, message
from dtree_core.plain_text import aligned, one_line
from dtree_core.table import Table
from dtree_core.table.profile import in_words, profile
from dtree_core.table.remedies import Remedy, remedies

EXAMPLES = [
    "dtree inspect penguins.csv",
    "dtree inspect loan.csv --language zh",
    "dtree inspect iris.csv --no-header --skip-rows 1",
]


def add_to(subparsers: Subparsers) -> None:
    summary = "show how a table is read, and how to change each guess"
    add_reading_flags(add_command(subparsers, "inspect", summary, EXAMPLES, run))


def run(arguments: Namespace) -> None:
    table, language = open_table(arguments.file, arguments).table, arguments.language
    size = message("table.size", rows=table.n_rows, columns=len(table.columns))
    print(size.text(language))
    print(message("table.read_as", flags=shlex.join(_flags_in_force(table))).text(language))
    print("", *_aligned(list(_column_rows(table)), language), sep="\n")
    if table.notes:
        print()
    for note in table.notes:
        print(one_line(note.text(language)))
        for remedy in remedies(note, table):
            print(f"  {remedy.label.text(language)}: {one_line(shlex.join(_flags(remedy)))}")


def _flags_in_force(table: Table) -> Iterator[str]:
    assert table.reading
    settled = {name: v for name, v in table.reading.items() if name not in ("format", "sheets")}
    if table.reading["format"] == "arff":
        settled = {"encoding": table.reading["encoding"]}
    for name, value in settled.items():
        yield from _option_flags(name, value)


def _option_flags(name: str, value: object) -> list[str]:
    flag = name.replace("_", "-")
    if isinstance(value, bool):
        return [f"--{flag}" if value else f"--no-{flag}"]
    if name == "separator":
        value = next((word for word, mark in SEPARATOR_NAMES.items() if mark == value), value)
    return [] if value is None else [f"--{flag}", str(value)]


def _flags(remedy: Remedy) -> Iterator[str]:
    for name, value in (remedy.read or {}).items():
        yield from _option_flags(name, value)
    if change := remedy.change:
        if change["op"] == "kind":
            yield from (f"--{change['kind']}", *change["columns"])
        elif change["op"] == "role":
            yield from ("--use", *change["columns"])
        elif change["op"] == "merge":
            yield from ("--merge-case", change["column"])
        elif change["op"] == "missing":
            yield from (f"--missing={value}" for value in change["values"])


def _column_rows(table: Table) -> Iterator[Sequence[Message | str]]:
    yield [message(f"table.head_{name}") for name in ("column", "kind", "role", "gaps", "values")]
    for column in table.columns:
        name = column.spec.name
        role = "left_out" if name in table.left_out else "feature"
        yield [
            name,
            message(f"table.kind_{column.spec.kind}"),
            message(f"table.role_{'target' if column is table.columns[-1] else role}"),
            f"{profile(column)['n_gaps']:,}",
            in_words(column),
        ]


def _aligned(rows: Sequence[Sequence[Message | str]], language: Language) -> Iterable[str]:
    texts = [[one_line(c if isinstance(c, str) else c.text(language)) for c in row] for row in rows]
    return aligned(texts, len(texts[0]))
