"""Tables from Python values, and rows read the way the training columns were."""

import json
from datetime import date, datetime
from decimal import Decimal

import numpy as np
import pytest

from dtree_core.messages import InputError
from dtree_core.table import (
    UNSEEN,
    ColumnSpec,
    apply_changes,
    as_category,
    as_column,
    as_table,
    conform,
)
from tests.support.files import cells, contents, read

GAP = np.nan


def specs_of(table):
    """As a saved model would bring them back."""
    specs = [column.spec for column in table.columns]
    again = [ColumnSpec.from_json(json.loads(json.dumps(spec.to_json()))) for spec in specs]
    assert again == specs
    return again


def test_values_keep_their_types():
    rows = [
        [1, "1", True, date(2024, 1, 2), Decimal("1.5")],
        [None, " ?", None, None, np.float32(2)],
        [2.5, "", False, datetime(2024, 1, 3), GAP],
    ]
    table = as_table(rows)
    assert not table.named
    assert list(contents(table).values()) == [
        [1, None, 2.5],
        ["1", " ?", None],
        ["True", None, "False"],
        ["2024-01-02", None, "2024-01-03"],
        [1.5, 2, None],
    ]
    assert contents(as_table([{"a": 1}, {"b": "x"}])) == {"a": [1, None], "b": [None, "x"]}
    assert cells(as_column(np.ma.array([1, 2], mask=[0, 1]), "a")) == [1, None]


def test_a_float_array_is_never_copied():
    array = np.random.default_rng(0).normal(size=(50, 3))
    table = as_table(array)
    columns = [*(column.values for column in table.columns), *conform(array, specs_of(table))]
    assert all(np.shares_memory(column, array) for column in columns)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (np.array([[1.0], [np.inf]]), "infinity in row 2"),
        ([[1, "a"], [-np.inf, "b"]], "infinity in row 2"),
        ([[1, 2], [3]], "Row 2 has 1 values"),
        ([1, 2], "must be a table"),
        ("table.csv", "must be a table"),
        ({"a": [1], "b": [1, 2]}, "different lengths"),
        ([[[1]]], "holds a list"),
    ],
)
def test_what_is_no_table_is_refused(data, words):
    with pytest.raises(InputError, match=words):
        as_table(data)


def test_numbers_as_classes_are_written_without_a_point():
    assert cells(as_category(as_column([1.0, 0.0, None, 2.5], "y"))) == ["1", "0", None, "2.5"]


def test_new_rows_are_read_as_the_training_rows_were():
    training = read("room;mass;day;ok\n01;1,5;03/25/2024;Yes\n1;2,5;03/26/2024;no\n")
    specs = specs_of(training)
    new = read("OK\textra\tday\tmass\troom\nYES\ta\t04/05/2024\t1,250\t1\n\tb\t\t\t9\n", like=specs)
    day = (date(2024, 4, 5) - date(1970, 1, 1)).days
    np.testing.assert_array_equal(
        conform(new, specs), [[1, UNSEEN], [1.25, GAP], [day, GAP], [0, GAP]]
    )


def test_numbers_meet_levels_and_merged_values_their_level():
    training = read("code,sky\n1,Sun\n2,sun\n10,rain\n")
    changes = [
        {"op": "kind", "columns": ["code"], "kind": "category"},
        {"op": "merge", "column": "sky", "groups": [["sun", "Sun"]]},
    ]
    specs = specs_of(apply_changes(training, changes))
    values = conform([[2.0, "Sun"], ["10.0", "SUN"], [None, "?"]], specs)
    np.testing.assert_array_equal(values, [[2, 1, GAP], [1, UNSEEN, GAP]])


def test_a_new_file_may_have_one_column_an_empty_one_or_no_header():
    specs = specs_of(read("dose;note\n0,5;a\n1,5;b\n"))
    assert conform(read("dose\n0,4\n1,2\n", like=specs[:1]), specs[:1])[0].tolist() == [0.4, 1.2]
    np.testing.assert_array_equal(conform(read("dose,note\n2,\n", like=specs), specs), [[2], [GAP]])
    np.testing.assert_array_equal(conform(read("2,b\n3,a\n", like=specs), specs), [[2, 3], [1, 0]])


@pytest.mark.parametrize(
    ("text", "doses"),
    [
        ("dose,note\n,\n1,a\n\n,\n2,b\n,\n\n", [GAP, 1, GAP, 2]),
        ("dose,note\n,\n", [GAP]),
        (",\n1,a\n2,b\n", [GAP, 1, 2]),
        ('dose\n1\n\n2\n""\n\n\n', [1, GAP, 2]),
        ("dose,note\n1,a\n,\n2,b\n3,a\n,\nSource: a survey,\n", [1, GAP, 2, 3]),
        ("dose\n" + "1\n\n" * 3000 + "2\n\n\n", [1, GAP] * 3000 + [2]),
        ("dose,note\n" + "1,a\n,\n" * 2000, [1, GAP] * 1999 + [1]),
    ],
    ids=range(7),
)
def test_a_row_of_gaps_is_a_row_to_predict_unless_it_trails(text, doses):
    specs = specs_of(read("dose,note\n0.5,a\n1.5,b\n"))
    new = read(text, like=specs)
    np.testing.assert_array_equal(new.columns[0].values, doses)
    assert len(new.columns[0].written()) == len(doses)


def test_a_line_of_known_names_is_the_header_though_most_are_absent():
    specs = specs_of(read("job,a,b,c\njob,1,2,3\nnone,4,5,6\n"))
    with pytest.raises(InputError, match="missing: a, b, c"):
        conform(read("job\njob\n", like=specs), specs)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([{"size": 1}], "missing: share"),
        ([[1]], "1 columns without names"),
        ([{"size": "big", "share": "5%"}], "“size” needs a number, but row 1 has “big”"),
        ([{"size": 1, "share": 0.05}], "could mean 50% or 0.5%"),
        ([{"size": "5%", "share": "5%"}], "could mean 50 or 0.5"),
        ([{"size": 1, "share": "5 kg"}], "is in kg here"),
        (np.array([[np.inf, 5]]), "infinity"),
    ],
)
def test_rows_that_cannot_be_read_alike_are_refused(rows, words):
    with pytest.raises(InputError, match=words):
        conform(rows, specs_of(read("size,share\n1,5%\n2,10%\n")))


@pytest.mark.parametrize(
    "value",
    [
        None,
        {"name": "a"},
        {"name": "a", "kind": "text"},
        {"name": "a", "kind": "category", "levels": [1]},
        {"name": "a", "kind": "category", "levels": ["x", "x"]},
        {"name": "a", "kind": "category", "aliases": [["x", "y"]]},
    ],
)
def test_a_damaged_spec_is_refused(value):
    with pytest.raises(InputError, match="damaged"):
        ColumnSpec.from_json(value)
