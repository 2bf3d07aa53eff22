import gzip
import json

import pytest

from dtree_core import TreeClassifier
from dtree_core.messages import InputError
from dtree_core.table import as_category, looks_like_classes, read_table
from tests.support.files import CASES, EXPECTED, cells, contents, language_of, note_keys


@pytest.mark.parametrize("case", EXPECTED)
def test_every_cell_and_the_root(case):
    expected = EXPECTED[case]
    table = read_table(CASES / case, language=language_of(case))
    columns = [*table.columns[:-1], as_category(table.columns[-1])]
    assert table.names == expected["columns"]
    assert [list(row) for row in zip(*map(cells, columns), strict=True)] == expected["rows"]
    assert table.reading["separator"] == expected["separator"]
    is_legacy = expected["encoding"] in ("gbk", "cp950", "cp1252")
    assert ("encoding" in note_keys(table)) == is_legacy

    root = TreeClassifier(algorithm="id3").fit(table).to_dict()["nodes"][0]
    assert root["feature"] == expected["root"]
    assert root["threshold"] == pytest.approx(expected["threshold"])
    assert root["score"] == pytest.approx(expected["gain"], abs=1e-6)


@pytest.mark.parametrize("case", ["uci_style.data", "plants.arff", "excel_utf16_tabs.txt"])
def test_gzip_changes_nothing(case):
    data = (CASES / case).read_bytes()
    assert contents(read_table(gzip.compress(data))) == contents(read_table(data))


def test_a_ragged_row_is_named():
    with pytest.raises(InputError, match="Line 4 has 4 cells where 3 were expected"):
        read_table(CASES / "ragged_row.csv")


def test_dates_split_in_date_order_and_print_as_dates():
    table = read_table(CASES / "dates_year_first.csv")
    model = TreeClassifier(algorithm="id3").fit(table)
    threshold = model.to_dict()["nodes"][0]["threshold"]
    assert model.get_n_leaves() == 2
    assert table.columns[0].spec.format(threshold) == "2024-11-09"


def test_identifiers_are_left_out_unless_they_are_the_only_feature():
    assert read_table(CASES / "id_columns.csv").left_out == {"编号", "学号"}
    for case in ("deep_chain.csv", "many_categories.csv", "regression_large_offset.csv"):
        assert not read_table(CASES / case).left_out


def test_none_and_na_are_values_among_text():
    table = read_table(CASES / "none_and_na_are_values.csv")
    assert [column.spec.levels for column in table.columns[:2]] == [
        ("Full", "None", "Some"),
        ("AS", "EU", "NA"),
    ]
    assert note_keys(table) == ["kept_as_value"]
    declared = read_table(CASES / "none_and_na_are_values.csv", missing=["NA"])
    assert cells(declared.column("region")).count(None) == 3


def test_units_print_as_written():
    specs = [column.spec for column in read_table(CASES / "thousands_percent.csv").columns]
    assert [spec.format(12.5) for spec in specs[:3]] == ["12.5", "12.5%", "¥12.5"]


def test_the_reference_tables_read_as_described(reference):
    described = json.loads((reference / "data" / "datasets.json").read_text(encoding="utf-8"))
    for name, facts in described.items():
        table = read_table(reference / "data" / facts["file"])
        found = [
            (column.spec.name, list(column.spec.levels), cells(column).count(None))
            for column in table.columns[:-1]
        ]
        wanted = [(f["name"], f.get("levels", []), f["missing"]) for f in facts["features"]]
        assert (found, table.n_rows, table.notes) == (wanted, facts["rows"], ()), name
        assert looks_like_classes(table.columns[-1]) == (facts["task"] == "classification"), name
