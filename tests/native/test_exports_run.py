"""Exports are run for real: the Python by Python, the SQL by SQLite and the DOT by Graphviz."""

import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from dtree_core import TreeClassifier, read_table, routing
from dtree_core.dataset import Dataset
from dtree_core.export import export
from dtree_core.grow.edits import path_to
from dtree_core.table import apply_changes
from tests.support import exported
from tests.support.sql import run_sql
from tests.support.tables import dataset, fitted, random_dataset

CASES = Path(__file__).parents[1] / "cases"
ALGORITHMS = ["auto", "id3", "c45", "j48", "cart"]
CASE_NAMES = [
    "export_quotes_keywords",
    "markup_and_formulas",
    "deep_chain",
    "export_cjk_labels",
    "one_class",
    "tie_in_leaf",
    "missing_feature",
    "dates_year_first",
    "thousands_percent",
    "adjacent_floats",
    "coded_categories",
    "needs_double_precision",
    "many_categories",
    "regression_large_offset",
]
REFERENCE_NAMES = [
    "auto_mpg",
    "contact_lenses",
    "cpu",
    "credit_g",
    "cu_summary",
    "iris",
    "kyphosis",
    "labor",
    "lihang_ex5_2",
    "loan",
    "penguins",
    "vote",
    "watermelon_2",
    "watermelon_2_alpha",
    "watermelon_3",
    "weather_nominal",
    "weather_numeric",
]
LARGE_REFERENCES = [pytest.param(name, marks=pytest.mark.slow) for name in ("adult", "letter")]
HOSTILE = [
    "it's",
    'a"b',
    "back\\",
    "x\ny",
    "--;",
    "*/",
    "'); DROP TABLE t; --",
    "\\N",
    "&lt;",
    "$x",
]


def meets_a_gap(tree, cells):
    met = np.zeros(cells.shape[1], dtype=bool)
    for reached, _ in routing.walk(tree, cells, routing.Flow.at_root(np.arange(len(met)))):
        rows, nodes, _ = reached.where(~tree.is_leaf[reached.nodes])
        met[rows[np.isnan(cells[tree.forks.splits.feature[nodes], rows])]] = True
    return met


def check_sql(model, cells):
    sql, expected = export(model, "sql"), exported.predictions(model, cells)
    if not model.rules.uses_surrogates:
        assert "gives NULL" in sql[: sql.index("\nCASE")]
        met = meets_a_gap(model.tree, cells)
        expected = [None if gap else each for each, gap in zip(expected, met, strict=True)]
    assert sql.count("CASE") == 1
    found = run_sql(sql, exported.as_rows(model, cells))
    # SQLite may read the last digit of a long decimal differently.
    assert found == (expected if model.target.levels else pytest.approx(expected, rel=1e-15))


def drawn(model):
    """The texts in Graphviz's drawing, and its number of nodes."""
    if not (shutil.which("dot") or os.environ.get("CI")):
        pytest.skip("Graphviz is not installed")
    source = export(model, "dot").encode()
    svg = subprocess.run(["dot", "-Tsvg"], input=source, capture_output=True, check=True).stdout
    root = ElementTree.fromstring(svg)
    texts = {element.text for element in root.findall(".//{*}text")}
    return texts, len(root.findall(".//{*}g[@class='node']"))


def check_everything(data, algorithm, **settings):
    model = fitted(data, algorithm, **settings).model
    cells = exported.trial_cells(model, data.cells)
    exported.check_python(model, cells)
    exported.check_reloading(model, cells)
    check_sql(model, cells)
    return model


def check_each_algorithm(data):
    for algorithm in ALGORITHMS if data.task == "classification" else ["auto", "cart"]:
        # Ten folds of a 1,200-level tree would take most of these tests' time.
        quicker = {"folds": 2} if algorithm == "auto" and data.n_rows > 1000 else {}
        model = check_everything(data, algorithm, **quicker)
        assert drawn(model)[1] == model.tree.n_nodes


@pytest.mark.parametrize("name", CASE_NAMES)
def test_on_the_cases(name):
    check_each_algorithm(Dataset.from_table(read_table(CASES / f"{name}.csv")))


@pytest.mark.parametrize("name", [*REFERENCE_NAMES, *LARGE_REFERENCES])
def test_on_the_reference_tables(reference, name):
    about = json.loads((reference / "data" / "datasets.json").read_text(encoding="utf-8"))[name]
    table = read_table(reference / "data" / about["file"])
    check_each_algorithm(Dataset.from_table(table, about["target"], about["task"]))


@pytest.mark.parametrize(
    ("algorithm", "settings"),
    [
        ("id3", {"empty_branches": True, "class_order": ["k02", "k00"]}),
        ("c45", {"prune": "error-based", "class_weight": {"k01": 2.5}}),
        ("j48", {"empty_branches": False, "log_base": "e"}),
        ("cart", {"categories": "one-vs-rest"}),
        ("cart", {"prune": "reduced-error", "fold_same_class": True}),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_with_gaps_weights_and_rare_settings(algorithm, settings, seed):
    data = random_dataset(seed, 120, "c6 n c3 n5 c12", 3, gaps=0.2, weighted=seed == 2)
    check_everything(data, algorithm, **settings)


@pytest.mark.parametrize("algorithm", ["id3", "j48", "cart"])
def test_with_ordered_merged_and_declared_values(algorithm):
    random = np.random.default_rng(1)
    sizes = random.choice(["S", "M", "L", "large", "XL", "void"], 200)
    codes = random.choice([1, 2, 3, 4, -999], 200)
    days = np.datetime64("2024-01-01T00:00") + random.integers(0, 10**5, 200).astype("m8[m]")
    good = np.isin(sizes, ["S", "M"]) ^ (codes == 3) ^ (days > np.datetime64("2024-02-20"))
    text = "".join(
        f"{s},{c},{d},{g}\n" for s, c, d, g in zip(sizes, codes, days, good, strict=True)
    )
    changes = [
        {"op": "missing", "column": "size", "values": ["void"]},
        {"op": "missing", "column": "code", "values": ["-999"]},
        {"op": "merge", "column": "size", "groups": [["L", "large"]]},
        {"op": "order", "column": "size", "levels": ["S", "M", "L", "XL"]},
    ]
    data = Dataset.from_table(
        apply_changes(read_table(f"size,code,at,y\n{text}".encode()), changes)
    )
    assert [spec.kind for spec in data.features] == ["category", "number", "date"]
    model = check_everything(data, algorithm)

    as_written = [
        {"size": str(size), "code": int(code), "at": f"{day}:00".replace("T", " ")}
        for size, code, day in zip(sizes, codes, days, strict=True)
    ]
    expected = exported.predictions(model, data.cells)
    assert (
        list(map(exported.run_python(export(model, "python"))["predict"], as_written)) == expected
    )
    tidy = exported.as_rows(model, data.cells)
    assert run_sql(export(model, "sql"), as_written) == run_sql(export(model, "sql"), tidy)


def test_with_the_users_own_splits():
    data = random_dataset(4, 150, "c5 n c4", 2, gaps=0.1)
    edits = [{"path": [], "action": "split", "feature": "x2", "levels": ["v001", "v003"]}]
    first = fitted(data, edits=edits)
    way = path_to(first.tree, data.features, 2)
    edits.append({"path": way, "action": "split", "feature": "x1", "threshold": 0.25})
    assert check_everything(data, "cart", edits=edits).tree.by_user.sum() == 2


@pytest.mark.parametrize("algorithm", ["id3", "cart"])
def test_text_that_looks_like_code_stays_text(algorithm):
    data = dataset({'a"""\n\'b\\': HOSTILE, "y\n*/": HOSTILE[::-1]})
    texts, _ = drawn(check_everything(data, algorithm))
    assert {name.replace("\n", "\\n") for name in HOSTILE} <= texts


@pytest.mark.parametrize(
    "name", ["export_quotes_keywords", "markup_and_formulas", "export_cjk_labels"]
)
def test_graphviz_draws_every_label_unchanged(name):
    model = TreeClassifier("id3").fit(read_table(CASES / f"{name}.csv")).model_
    root = model.features[model.tree.forks.splits.feature[0]]
    assert {root.name, *(f"= {level}" for level in root.levels)} <= drawn(model)[0]
    predicted = {model.target.levels[i] for i in model.tree.prediction[model.tree.is_leaf]}
    assert predicted <= drawn(model)[0]


def test_graphviz_takes_a_branch_with_thousands_of_values():
    names = [f"a rather long name {i}" for i in range(3000)]
    model = fitted(dataset({"x": names, "y": ["a", "b"] * 1500})).model
    assert drawn(model)[1] == 3


def test_sqlite_takes_thousands_of_leaves():
    data = random_dataset(0, 12_000, "n n n", n_classes=20)
    model = fitted(data).model
    assert model.tree.n_leaves > 5000
    check_sql(model, data.cells[:, :200])


@pytest.mark.parametrize("labels", [[3, 10], [0.0, 1.0], [False, True]])
def test_exported_code_gives_classes_in_their_own_type(labels):
    model = TreeClassifier("cart").fit([[0], [1]], labels)
    rows = [{"x0": 0}, {"x0": 1}]
    found = list(map(exported.run_python(model.export("python"))["predict"], rows))
    assert repr(found) == repr(labels)
    assert run_sql(model.export("sql"), rows) == labels


def test_sql_runs_on_a_data_frame_as_pandas_stores_it():
    frame = pd.DataFrame(
        {
            "member": [True, False] * 8,
            "code": pd.Categorical([1, 1, 2, 2] * 4),
            "day": pd.to_datetime(["2024-01-01"] * 8 + ["2024-01-02"] * 8),
        }
    )
    y = frame.member * 4 + frame.code.astype(int) + frame.day.dt.day * 8
    sql = TreeClassifier("j48", prune="none").fit(frame, y).export("sql")
    with closing(sqlite3.connect(":memory:")) as database:
        frame.to_sql("t", database)
        assert [value for (value,) in database.execute(f"SELECT {sql} FROM t")] == y.tolist()
