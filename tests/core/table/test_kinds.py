import pytest

from dtree_core.table import as_column, looks_like_classes
from tests.support.files import cells, note_keys, read


def read_one(texts, separator="\t", **options):
    """A table whose first column holds the texts."""
    rows = [f'"{text}"{separator}{"ab"[i % 2]}' for i, text in enumerate(texts)]
    return read("\n".join([f"x{separator}y", *rows]), header=True, **options)


@pytest.mark.parametrize(
    ("texts", "values", "notes"),
    [
        (["1,250.5", "12,34,567", "1'250", "1 250"], [1250.5, 1234567, 1250, 1250], []),
        (["1.250,5", "1.250", "0,5"], [1250.5, 1250, 0.5], []),
        (["(40)", "−3", "5-", "+.5", "1E3", "９０", "'7"], [-40, -3, -5, 0.5, 1000, 90, 7], []),
        (["-$5", "$-6", "$1,000.00", "7"], [-5, -6, 1000, 7], []),
        (["12 kg", "13.5kg"], [12, 13.5], []),
        (["1", "NA", "None", "-", "#DIV/0!", "2"], [1, None, None, None, None, 2], []),
        (["1,250", "980"], [1250, 980], ["decimal_guessed"]),
        (["5%", "0.1"], [5, 0.1], ["unit_assumed"]),
        (["1.5", "2.5", "inf", "3.5"], [1.5, 2.5, None, 3.5], ["not_a_number"]),
        (["1.5", "2.5", "1e999", "3.5"], [1.5, 2.5, None, 3.5], ["not_a_number"]),
        (["2", "4", "more"] * 3, ["2", "4", "more"] * 3, ["numbers_among_text"]),
        (["$5", "€5"], ["$5", "€5"], ["mixed_units"]),
        (["01", "2", "01"], ["01", "2", "01"], ["codes"]),
        (["110101199003071234"] * 2, ["110101199003071234"] * 2, ["codes"]),
        (["Yes", "yes", "YES", "yes", "No"], ["yes"] * 4 + ["No"], ["case_merged"]),
        (["AA", "Aa", "aa", "aa"], ["AA", "Aa", "aa", "aa"], ["case_twins"]),
        (["é", "e\u0301", "\u200bé "], ["é"] * 3, []),
        (["1.2.10", "1.2.11"], ["1.2.10", "1.2.11"], []),
        (["2024年3月5日", "5 Mar 2024", "March 5th, 2024", "05-Mar-24"], ["2024-03-05"] * 4, []),
        (["3/5/2024", "3/25/2024"], ["2024-03-05", "2024-03-25"], []),
        (["5.3.2024", "25.3.2024"], ["2024-03-05", "2024-03-25"], []),
        (["05/03/2024", "06/03/2024"], ["2024-03-05", "2024-03-06"], ["date_order_guessed"]),
        (
            ["2024-03-05T01:30+02:00", "2024/3/5 1:30 PM"],
            ["2024-03-04 23:30:00", "2024-03-05 13:30:00"],
            [],
        ),
        (
            ["2024-02-28", "2024-02-30", "2024-03"],
            ["2024-02-28", None, "2024-03-01"],
            ["not_a_date"],
        ),
    ],
)
def test_cells_are_read_and_doubts_are_named(texts, values, notes):
    table = read_one(texts)
    assert (cells(table.columns[0]), note_keys(table)) == (values, notes)


def test_options_settle_what_is_ambiguous():
    for table, values in [
        (read_one(["1,250", "980"], decimal=","), [1.25, 980]),
        (read_one(["1.250", "980"], decimal=","), [1250, 980]),
        (read_one(["05/03/2024"], date_order="mdy"), ["2024-05-03"]),
        (read_one(["-999.0", "4"], missing=["-999"]), [None, 4]),
    ]:
        assert (cells(table.columns[0]), table.notes) == (values, ())
    assert cells(read_one(["1,250", "980"], ";").columns[0]) == [1.25, 980]


@pytest.mark.parametrize("row", [3, 2900])
@pytest.mark.parametrize("word", ["absent", "inf"])
def test_one_stray_word_is_a_gap_and_its_line_is_named(row, word):
    texts = [str(7 * i % 1000) for i in range(3000)]
    texts[row] = word
    table = read_one(texts)
    assert table.columns[0].spec.kind == "number"
    assert f"row {row + 1} (line {row + 2} of the file) has “{word}”" in str(table.notes[0])


def test_numbers_that_turn_into_text_late_keep_their_spelling():
    texts = ["1.50", "2"] * 1500 + ["low", "high"] * 1500
    assert cells(read_one(texts).columns[0]) == texts


@pytest.mark.parametrize(
    ("name", "texts", "is_left_out"),
    [
        ("n", range(1, 31), True),
        ("n", [7 * i % 30 for i in range(30)], True),
        ("PassengerId", range(892, 922), True),
        ("name", [f"Guest {i}" for i in range(30)], True),
        ("remark", [f"said {i % 150}" for i in range(200)], True),
        ("year", range(1995, 2025), False),
        ("paid", [37 * i for i in range(30)], False),
        ("shop id", [i % 7 for i in range(30)], False),
    ],
)
def test_what_is_left_out(name, texts, is_left_out):
    rows = "".join(f"{text},{i % 3},{'ab'[i % 2]}\n" for i, text in enumerate(texts))
    assert read(f"{name},x,y\n{rows}").left_out == ({name} if is_left_out else set())


@pytest.mark.parametrize(
    ("values", "is_classes"),
    [
        ([0, 1], True),
        ([-1, 1, None], True),
        ([*range(10)] * 3, True),
        ([3, 8, 1, 5, 9], False),
        ([0.5, 1.5] * 5, False),
        ([1200, 3400] * 5, False),
        ([*range(30)] * 3, False),
    ],
)
def test_small_whole_numbers_are_classes(values, is_classes):
    assert looks_like_classes(as_column(values, "y")) == is_classes
