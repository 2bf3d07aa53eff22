import pytest

from dtree_core import TreeClassifier
from dtree_core.messages import InputError
from dtree_core.table import apply_changes, read_table
from dtree_core.table.profile import profile
from dtree_core.table.remedies import remedies
from tests.support.files import CASES, cells, contents, note_keys, read

TEXT = "size,age,buys\nlow,30,no\nhigh,41.50,yes\nmedium,25,no\nlow,52,no\n"


def changed(*changes):
    return apply_changes(read(TEXT), changes)


def test_edits_apply_in_order_and_leave_the_original_alone():
    original = read(TEXT)
    table = apply_changes(
        original,
        [
            {"op": "remove_row", "row": 0},
            {"op": "add_row"},
            {"op": "add_column", "name": "pets"},
            {"op": "rename", "column": "age", "name": "years"},
            {"op": "cell", "row": 3, "column": "years", "text": "１８"},
            {"op": "cell", "row": 0, "column": "pets", "text": "2"},
            {"op": "remove_column", "column": "size"},
        ],
    )
    assert list(contents(table).items()) == [
        ("years", [41.5, 25, 52, 18]),
        ("pets", [2, None, None, None]),
        ("buys", ["yes", "no", "no", None]),
    ]
    assert table.column("years").written() == ["41.50", "25", "52", "１８"]
    assert contents(original) == contents(read(TEXT))


def test_edits_in_a_long_file_keep_the_other_cells_as_written():
    table = read("x,y\n" + "".join(f"{i}.50,a\n" for i in range(3000)))
    changes = [
        {"op": "remove_row", "row": 5},
        {"op": "cell", "row": 2001, "column": "x", "text": "7"},
    ]
    column = apply_changes(table, changes).column("x")
    assert column.written(slice(2000, 2003)) == ["2001.50", "7", "2003.50"]
    assert column.values[2000:2003].tolist() == [2001.5, 7, 2003.5]


def test_an_order_survives_edits_and_splits_at_a_point():
    table = changed(
        {"op": "order", "column": "size", "levels": ["low", "medium", "high"]},
        {"op": "cell", "row": 1, "column": "size", "text": "huge"},
        {"op": "role", "columns": ["age"], "role": "left_out"},
    )
    assert table.column("size").spec.levels == ("low", "medium", "huge")
    assert TreeClassifier(algorithm="id3").fit(table).get_n_leaves() == 2


def test_row_numbers_win_on_gain_and_an_empty_column_does_no_harm():
    table = changed({"op": "row_number", "name": "n"}, {"op": "add_column", "name": "empty"})
    root = TreeClassifier(algorithm="id3").fit(table).to_dict()["nodes"][0]
    assert (root["feature"], len(root["children"])) == ("n", 4)


def test_row_numbers_are_listed_in_the_order_of_the_rows():
    table = apply_changes(read("x,y\n" + "1,a\n" * 12), [{"op": "row_number", "name": "n"}])
    assert table.column("n").values.tolist() == list(range(12))


def test_a_declared_kind_survives_an_edit():
    change = {"op": "cell", "row": 0, "column": "pot", "text": "4"}
    assert cells(apply_changes(read_table(CASES / "plants.arff"), [change]).column("pot"))[0] == "4"


@pytest.mark.parametrize(
    "change",
    [
        {"op": "cell", "row": 4, "column": "age", "text": ""},
        {"op": "cell", "row": "0", "column": "age", "text": ""},
        {"op": "rename", "column": "age", "name": "size"},
        {"op": "kind", "columns": ["height"], "kind": "date"},
        {"op": "sort"},
    ],
)
def test_an_impossible_change_is_refused(change):
    with pytest.raises(InputError):
        changed(change)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Title,,\n" + TEXT, "titles_skipped"),
        (TEXT.replace("\n", "\n,years,\n", 1), "units_skipped"),
        (TEXT + "Total,148.5,\n", "footer_skipped"),
        (TEXT.replace("\n", ",\n").replace("buys,", "buys,notes"), "empty_columns"),
        (TEXT.replace("\n", ",\n").replace("yes,", "yes,!"), "margin_skipped"),
        (TEXT.partition("\n")[2], "no_header"),
        ('x,y\n"1,250",a\n3,b\n', "decimal_guessed"),
        ("x,y\n01/02/2024,a\n", "date_order_guessed"),
        ("id,x,y\n4,1,a\n9,1,b\n", "left_out_identifier"),
        (TEXT.replace("25", "young"), "not_a_number"),
        ("x,y\n01,a\n02,b\n", "codes"),
        (TEXT.replace("medium", "Low"), "case_twins"),
        (TEXT.replace("medium", "NA"), "kept_as_value"),
    ],
)
def test_each_remedy_settles_its_note(text, key):
    table = read(text)
    note = table.notes[note_keys(table).index(key)]
    offered = list(remedies(note, table))
    assert offered
    for label, options, change in offered:
        assert all(label.texts().values())
        after = apply_changes(read(text, **options or {}), [change] if change else [])
        assert key not in note_keys(after)


def test_a_profile_counts_every_row():
    table = changed({"op": "cell", "row": 2, "column": "age", "text": ""})
    size, age = profile(table.column("size")), profile(table.column("age"))
    assert [(bar["label"], bar["count"]) for bar in size["bars"]] == [
        ("low", 2),
        ("high", 1),
        ("medium", 1),
    ]
    assert (age["n_gaps"], age["span"]) == (1, ["30", "52"])
    assert [bar["count"] for bar in age["bars"]] == [1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
