"""One table, saved and typed in many ways; and files that must be refused."""

import gzip
import re
import zipfile
from pathlib import Path

import pytest

from dtree_core.messages import InputError
from dtree_core.table import options, read_table, reading_table
from tests.support.files import CASES, contents, note_keys, read, zipped

OPEN_DOCUMENT = {
    "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
    "META-INF/manifest.xml": "<manifest:manifest/>",
}
SECOND_SHEET = "xl/worksheets/sheet2.xml"
HEADER = "sky,heat,play\n"
BODY = "sun,30.5,no\nrain,18,yes\nsun,21,yes\nrain,9.25,no\n"
CLEAN = HEADER + BODY
WANTED = {
    "sky": ["sun", "rain", "sun", "rain"],
    "heat": [30.5, 18, 21, 9.25],
    "play": ["no", "yes", "yes", "no"],
}


def each_line(change):
    return "".join(change(line) + "\n" for line in CLEAN.splitlines())


MARKDOWN = each_line(lambda line: f"| {line.replace(',', ' | ')} |")
SPELLINGS = {
    "no last line end": (CLEAN.rstrip(), []),
    "old Mac": (CLEAN.replace("\n", "\r"), []),
    "doubled returns": (CLEAN.replace("\n", "\r\r\n"), []),
    "DOS": (CLEAN.replace("\n", "\r\n") + "\x1a", []),
    "decimal commas": (CLEAN.replace(",", ";").replace(".", ","), []),
    "aligned with spaces": (each_line(lambda line: " " + line.replace(",", "   ")), []),
    "stray spaces": (CLEAN.replace(",", " ,\xa0"), []),
    "all quoted": (each_line(lambda line: '"' + line.replace(",", '", "') + '"'), []),
    "mixed commas": (CLEAN.replace(",", "，", 3), []),
    "empty margins": (each_line(lambda line: f",{line},,"), []),
    "blank start": ("\n" * 5000 + CLEAN, []),
    "Markdown": (MARKDOWN.replace("\n", "\n|---|--:|---|\n", 1), []),
    "code fence": (f"```csv\n{CLEAN}```\n", ["titles_skipped", "footer_skipped"]),
    "separator hint": ("sep=;\n" + CLEAN.replace(",", ";"), ["titles_skipped"]),
    "comments": ("# made on 3 May, 2024, by hand\n" + CLEAN, ["titles_skipped"]),
    "title of two cells": ("Exported,2024-05-03,\n" + CLEAN, ["titles_skipped"]),
    "full title, set apart": ("Survey,May,Oslo\n\n" + CLEAN, ["titles_skipped"]),
    "units": (HEADER + ",°C,\n" + BODY, ["units_skipped"]),
    "total and source": (CLEAN + "Total,78.75,\n\nSource: a diary\n", ["footer_skipped"]),
    "header again": (CLEAN.replace("sun,21", HEADER + "sun,21"), ["header_repeated"]),
    "margin note": (each_line(lambda x: x + ",").replace("no,", "no,check", 1), ["margin_skipped"]),
    "empty named column": (
        each_line(lambda x: x + ",").replace("play,", "play,notes"),
        ["empty_columns"],
    ),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_spelling_gives_the_clean_table_and_tells_what_was_skipped(name):
    text, notes = SPELLINGS[name]
    table = read(text)
    assert (contents(table), note_keys(table)) == (WANTED, notes)


@pytest.mark.parametrize(
    ("encoding", "language", "words"),
    [
        ("cp932", "en", ["天気", "気温", "はれ", "くもり"]),
        ("cp949", "zh", ["날씨", "결과", "맑음", "흐림"]),
        ("utf-16-le", "en", ["sky", "play", "sun", "rain"]),
        ("utf-16-be", "en", ["sky", "play", "sun", "rain"]),
    ],
)
def test_encodings(encoding, language, words):
    first, second, one, other = words
    text = f"{first},{second}\n" + f"{one},{other}\n{other},{one}\n" * 3
    table = read_table(text.encode(encoding), language=language)
    assert contents(table) == {first: [one, other] * 3, second: [other, one] * 3}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_gbk_header_above_nothing_but_numbers(language):
    rows = "".join(f"{i * 0.37:.6f},-{i * 1.93:.6f},{i % 2}\n" for i in range(2000))
    table = read_table(f"身高,体重,性别\n{rows}".encode("gbk"), language=language)
    assert table.names == ["身高", "体重", "性别"]


def test_an_encoding_is_found_after_a_long_plain_start():
    text = "x,y\n" + "1,a\n" * 80_000 + "2,晴天\n3,下雨\n"
    assert read_table(text.encode("gbk"), language="zh").columns[1].spec.levels == (
        "a",
        "下雨",
        "晴天",
    )


@pytest.mark.parametrize("corner", ['"",', ""])
def test_the_row_numbers_of_pandas_and_r_are_left_out(corner):
    rows = "".join(f"{i},{line}\n" for i, line in enumerate((BODY * 2).splitlines(), 1))
    table = read(corner + HEADER + rows)
    assert (table.names, table.left_out) == (["c1", "sky", "heat", "play"], {"c1"})


def test_a_header_whose_names_are_also_values():
    table = read("A,B,Y\nA,B,yes\nB,A,no\nA,A,no\nB,B,yes\n")
    assert (table.names, note_keys(table)) == (["A", "B", "Y"], ["header_guessed"])


def test_a_header_of_two_rows():
    table = read("name,marks,,result\n,art,law,\nA,80,90,good\nB,60,50,bad\nA,70,75,good\n")
    assert (table.names, table.n_rows) == (["name", "art", "law", "result"], 3)


def test_a_good_header_is_not_given_up_for_a_longer_row_or_a_second_table():
    with pytest.raises(InputError, match="Line 2 has 4 cells"):
        read("sky heat play\nvery sunny hot no\n" + "rain mild yes\nsun cool yes\n" * 3)
    assert read(CLEAN + "\nc,d\n1,2\n3,4\n").names == list(WANTED)


def test_years_can_be_column_names():
    assert read("town,2019,2020\nA,5,7\nB,6,2\nA,1,3\n").names == ["town", "2019", "2020"]


def test_each_guess_can_be_reversed():
    assert read(BODY).n_rows == 4
    assert read(BODY, header=True).names == ["sun", "30.5", "no"]
    assert read(CLEAN, header=False).n_rows == 5
    assert read(CLEAN + "Total,78.75,\n", skip_footer=0).n_rows == 5
    assert read(HEADER + ",°C,\n" + BODY, skip_rows=0).n_rows == 5
    assert contents(read("a,b,c\nd,e,f\n" + CLEAN + "g,1,h", skip_rows=2, skip_footer=1)) == WANTED
    assert read("a;b,c\nd;e,f\n", separator=",").names == ["a;b", "c"]
    assert read("a,b,c\n1,2,\n3,4,\n", keep_empty=True).names == ["a", "b", "c"]
    assert read_table("é,b\n1,2\n".encode("mac-roman"), encoding="mac-roman").names == ["é", "b"]


def test_a_short_row_is_named():
    table = read(CLEAN.replace("rain,18,yes", "rain,18"))
    assert contents(table)["play"] == ["no", None, "yes", "no"]
    assert "Line 3 has too few cells" in str(table.notes[0])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "no table"),
        (HEADER.encode(), "no rows"),
        (CLEAN.replace("rain", '"rain', 1).encode(), "Line 3 opens a quotation mark"),
        (CLEAN.replace("rain", '"rain').encode(), "Line 3 opens a quotation mark"),
        (CLEAN.replace("21", "2\0").encode(), "Line 4 has a NUL"),
        (gzip.compress(CLEAN.encode())[:-9], "damaged or cut short"),
        (zipped({"a.csv": CLEAN}), "zip archive"),
        (b"<html><table><tr><td>1", "web page"),
        (b'[{"a": 1}]', "not a table"),
        (b"@relation r\n@attribute a relational\n@data\n", "Line 2 of the ARFF"),
        (b"@relation r\n@attribute a real\n@data\n1,{2}\n", "Line 4 .* row weight"),
        (b"@relation r\n@attribute a real\n@data\n{0 1}, {2} % why\n", "Line 4 .* row weight"),
        (b"@relation r\n@attribute a real\n@data\n{0}\n", "Line 4 of the ARFF"),
        (b"@relation r\n@attribute a real\n@data\n1,2\n", "Line 4 has 2 cells"),
        ("no such file.csv", "There is no file"),
    ],
)
def test_refusals_name_the_cause(data, words):
    with pytest.raises(InputError, match=words):
        read_table(data)


@pytest.mark.parametrize(
    "option", [{"sepparator": ","}, {"separator": ",,"}, {"skip_rows": -1}, {"encoding": "hex"}]
)
def test_bad_options_are_refused(option):
    with pytest.raises(InputError, match=next(iter(option))):
        read(CLEAN, **option)


def test_limits_are_refused_before_any_rows_are_read(monkeypatch):
    for data, words in [
        (b"a,b\n" + b"1,2\n" * (options.MAX_ROWS + 1), "5,000,001 rows"),
        (b"1," * options.MAX_COLUMNS + b"1\n", "2,001 columns"),
        (b"a," * 999 + b"b\n" + b"1\n" * 50_001, "50,000,000 cells"),
    ]:
        with pytest.raises(InputError, match=words):
            next(reading_table(data, header=True, skip_rows=0, separator=","))
    monkeypatch.setattr(options, "MAX_BYTES", 2_000_000)
    big = b"1,2\n" * 600_000
    for data in (big, gzip.compress(big), zipped({"xl/workbook.xml": big})):
        with pytest.raises(InputError, match="more than 2 MB"):
            read_table(data)


def test_arff_dates_strings_and_sparse_rows():
    header = (
        '@relation r\n@attribute day date "yyyy-MM-dd"\n@attribute n\tinteger\n'
        "@attribute code string\n@attribute c {no,yes} % the class\n@data\n"
    )
    table = read(header + "2024-01-02\t3\t'it\\'s'\tyes\n{0 2024-02-01, 2 07}\n")
    assert contents(table) == {
        "day": ["2024-01-02", "2024-02-01"],
        "n": [3, 0],
        "code": ["it's", "07"],
        "c": ["yes", "no"],
    }


def test_xls_with_merged_cells_dates_and_booleans():
    assert contents(read_table(Path(__file__).with_name("marks.xls"))) == {
        "group": ["甲", "甲", "乙"],
        "day": ["2024-03-01", "2024-03-02", "2024-03-03"],
        "mark": [61.5, 40, 77],
        "passed": ["TRUE", "FALSE", "TRUE"],
    }


def test_ods():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, line.split(',')))}</table:table-row>"
        for line in CLEAN.splitlines()
    )
    parts = {
        **OPEN_DOCUMENT,
        "content.xml": f'<office:spreadsheet><table:table table:name="S">{rows}</table:table>'
        "</office:spreadsheet>",
    }
    assert contents(read_table(zipped(parts))) == WANTED


def test_copies_in_an_open_document_count_towards_the_limits():
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'.format
    cell = '<table:table-cell table:number-columns-repeated="{}" {}</table:table-cell>'.format
    number = 'office:value-type="float" office:value="1">'
    text = f'office:value-type="string"><text:p>{"x" * 30_000}</text:p>'

    def book(*rows, n_sheets=1):
        sheets = f'<table:table table:name="S">{"".join(rows)}</table:table>' * n_sheets
        content = f"<office:spreadsheet>{sheets}</office:spreadsheet>"
        return zipped({**OPEN_DOCUMENT, "content.xml": content})

    assert read_table(book(row(3, cell(1, number)), row(100_000, cell(900, ">")))).n_rows == 3
    far_apart = [row(1, cell(900, number)), row(10_000, cell(1, ">")), row(1, cell(1, number))]
    for data, words in [
        (book(row(100_000, cell(900, number))), "99,999 rows of 900 columns"),
        (book(*far_apart, n_sheets=9), "50,000,000 cells in all"),
        (book(row(20_000, cell(100, text))), "more than 500 MB"),
    ]:
        with pytest.raises(InputError, match=words):
            read_table(data)


def test_a_sheet_can_be_chosen():
    with pytest.raises(InputError, match="The sheets are: 说明, 数据"):
        read_table(CASES / "workbook.xlsx", sheet="Sheet1")
    assert (
        read_table(CASES / "workbook.xlsx", sheet="说明", header=False).reading["sheet"] == "说明"
    )


def test_a_value_in_the_far_corner_of_a_sheet_is_refused():
    with zipfile.ZipFile(CASES / "workbook.xlsx") as book:
        parts = {name: book.read(name) for name in book.namelist()}
    far = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    sheet = re.sub(rb'(<dimension ref=")[^"]*', rb"\1A1:XFD1048576", parts[SECOND_SHEET])
    for whatever_it_states in (sheet, parts[SECOND_SHEET]):
        with_far = whatever_it_states.replace(b"</sheetData>", far)
        with pytest.raises(InputError, match="16,384 columns"):
            read_table(zipped(parts | {SECOND_SHEET: with_far}))
    assert read_table(zipped(parts | {SECOND_SHEET: sheet})).n_rows == 6
