"""Seeded property tests. Small blocks send short files through every path."""

import csv
import gzip
import io
import random
from datetime import date, timedelta

import numpy as np
import pytest

from dtree_core.messages import InputError
from dtree_core.progress import finish
from dtree_core.table import conform, delimited, read_table, reading_table
from dtree_core.table.profile import in_words
from tests.support.files import CASES, contents, note_keys

WORDS = ["sun", "light rain", "晴", "多云转阴", "a,b", "c;d", "None", "x" * 70, "<30"]
AWKWARD = ['6" pipe', "two\nlines"]


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(delimited, "HEAD_BYTES", 1)
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 2000)


def random_column(rng, n_rows, mark):
    """The values, and how each is written."""
    kind = rng.choice(["whole", "decimal", "full", "grouped", "percent", "words", "date"])
    if kind == "words":
        levels = rng.sample(WORDS, 3)
        values = [rng.choice(AWKWARD if rng.random() < 0.01 else levels) for _ in range(n_rows)]
        return values, values
    if kind == "date":
        days = [date(2023, 1, 25) + timedelta(rng.randrange(400) * bool(i)) for i in range(n_rows)]
        form = rng.choice(["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%d %b %Y"])
        return [day.isoformat() for day in days], [day.strftime(form) for day in days]
    digits = {"whole": 0, "full": 30}.get(kind, 2)
    values = [round(rng.gauss(0, 10 ** rng.randrange(5)), digits) for _ in range(n_rows)]
    form = {"whole": "{:.0f}", "grouped": "{:,.2f}", "percent": "{}%"}.get(kind, "{}")
    marks = str.maketrans(".,", ",." if mark == "," else ".,")
    return values, [form.format(value).translate(marks) for value in values]


@pytest.mark.parametrize("seed", range(150))
def test_random_tables_in_random_dialects_read_back(seed):
    rng = random.Random(seed)
    n_rows, separator = rng.choice([8, 40, 300]), rng.choice(",;\t|")
    mark = rng.choice(".,") if separator in ";\t" else "."
    columns = {f"列 {i}": random_column(rng, n_rows, mark) for i in range(rng.randrange(1, 6))}
    columns["amount"] = (
        [i / 2 for i in range(n_rows)],
        [f"{i / 2}".replace(".", mark) for i in range(n_rows)],
    )
    for values, texts in list(columns.values())[:-1]:
        for row in rng.sample(range(1, n_rows), rng.choice([0, 1, n_rows // 4])):
            texts[row] = rng.choice(["", "?"])
            if values is not texts:
                values[row] = None
    wanted = {
        name: [None if v in ("", "?") else v for v in values]
        for name, (values, _) in columns.items()
    }

    rows = [list(columns), *zip(*(texts for _, texts in columns.values()), strict=True)]
    for _ in range(rng.choice([0, 0, 3])):
        rows.insert(rng.randrange(len(rows)), rng.choice([[], [""] * len(columns)]))
    if rng.random() < 0.3:
        rows = [["Results of the survey"], [], *rows]
    if rng.random() < 0.2:
        rows = [[*row, ""] for row in rows]
    file = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(file, delimiter=separator, quoting=quoting, lineterminator="\n").writerows(rows)
    text = file.getvalue().replace("\n", rng.choice(["\n", "\r\n", "\r"]))
    data = text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))

    table = read_table(gzip.compress(data) if rng.random() < 0.2 else data)
    assert contents(table) == wanted
    assert [column.written() for column in table.columns] == [t for _, t in columns.values()]
    again = conform(table, [column.spec for column in table.columns])
    np.testing.assert_array_equal(again, [column.values for column in table.columns])


@pytest.mark.parametrize("code", ["007", " 007", '"00"', "12345678901234567"])
@pytest.mark.parametrize("separator", [",", ";", ":"])
@pytest.mark.parametrize("row", [0, 700, 999])
def test_a_code_makes_its_column_text_wherever_it_stands(code, separator, row):
    rows = [[str(i % 13), str(i % 7 * 100), f"0{i % 3}", "ab"[i % 2]] for i in range(1000)]
    rows[row][0] = code
    text = "\r\n".join(map(separator.join, [["room", "rent", "zip", "y"], *rows]))
    found = contents(read_table(text.encode(), separator=separator))
    assert found["room"] == [cells[0].strip(' "') for cells in rows]
    assert found["rent"] == [i % 7 * 100 for i in range(1000)]


@pytest.mark.parametrize("odd", ["12%", "1e400", "Infinity", "NA", "1_0", "+7", "abc", "０７"])
def test_an_odd_cell_is_read_alike_early_and_late(odd):
    def read_with_it_at(row):
        lines = [f"{i % 13 + 1},{'ab'[i % 2]}" for i in range(400)]
        lines[row] = f"{odd},a"
        table = read_table("\n".join(["dose,y", *lines]).encode())
        assert table.columns[0].written()[row] == odd
        return contents(table)["dose"][row], note_keys(table)

    assert read_with_it_at(390) == read_with_it_at(5)


def test_a_long_file_with_a_separator_beyond_ascii():
    table = read_table(("sky§play\n" + "sun§no\nrain§yes\n" * 200).encode(), separator="§")
    assert contents(table) == {"sky": ["sun", "rain"] * 200, "play": ["no", "yes"] * 200}


@pytest.mark.parametrize("others", ["1,a", '1,"a,b"', ",a"])
@pytest.mark.parametrize("late", [["2,b,c"], ["2,b,c", "3"], ['2,6" x,7" y']])
def test_a_late_row_with_too_many_cells_is_refused(others, late):
    lines = ["dose,note", *["0.5,b", others] * 200, *late, "4,a"]
    with pytest.raises(InputError, match="Line 402 has 3 cells"):
        read_table("\n".join(lines).encode())


def damaged(rng, samples):
    data = bytearray(rng.choice(samples))
    for _ in range(rng.randrange(1, 12)):
        at = rng.randrange(len(data) + 1)
        noise = rng.choice(
            [rng.randbytes(1), *(bytes([b]) for b in b'",;\n\r\t -.{%0e'), "，²٣\u200b".encode()]
        )
        data[at : at + rng.choice([0, 1, 5, 60])] = noise * rng.choice([0, 1, 1, 3])
    return bytes(data)


@pytest.mark.parametrize("seed", range(6))
def test_any_bytes_give_a_table_or_an_input_error(seed):
    rng = random.Random(seed)
    samples = [
        path.read_bytes()[:7000] for path in sorted(CASES.glob("[!R.]*")) if path.suffix != ".json"
    ]
    n_read = 0
    for _ in range(150):
        data = rng.randbytes(rng.randrange(40)) if rng.random() < 0.1 else damaged(rng, samples)
        try:
            table = read_table(data, language=rng.choice(["en", "zh"]))
        except InputError as error:
            assert all(error.message.texts().values())
            continue
        n_read += 1
        assert all(all(note.texts().values()) for note in table.notes)
        for column in table.columns:
            assert len(column.written()) == table.n_rows > 0
            assert not np.isinf(column.values).any()
            assert str(in_words(column))
    assert n_read > 20


def test_one_odd_line_sends_few_others_down_the_slow_path(monkeypatch):
    slow, add_rows = [], delimited.Body.add_rows
    monkeypatch.setattr(
        delimited.Body, "add_rows", lambda body, rows: (slow.extend(rows), add_rows(body, rows))
    )
    lines = [f"{i % 977}.5,{'' if i % 50 else i},a" for i in range(20_000)]
    lines[9000] = ""
    progress = []
    table = finish(reading_table("\n".join(["Title", "x,z,y", *lines]).encode()), progress.append)
    assert table.n_rows == 19_999
    assert len(slow) < 400
    assert len(progress) > 5 and progress == sorted(progress)
