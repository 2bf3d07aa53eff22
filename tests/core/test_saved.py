"""The saved format: what it holds, and that nothing damaged gets through."""

import copy
import json
import random
from pathlib import Path

import pytest

from dtree_core import InputError, TreeClassifier, TreeRegressor, load, read_table
from dtree_core.export import FORMATS
from dtree_core.files import write_whole
from dtree_core.samples import sample_path
from dtree_core.saved import read_saved

VERSION_1 = Path(__file__).parents[1] / "saved" / "version_1.json"
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    0.5,
    10**400,
    1e999,
    "",
    "x",
    [],
    [0],
    [[]],
    ["x"],
    {},
    {"x": 1},
]


@pytest.fixture
def loan():
    return TreeClassifier("id3").fit(read_table(sample_path("loan.csv"))).to_dict()


def places(value, above=()):
    """The way to every value inside a JSON value."""
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else []
    for key in keys:
        yield (*above, key)
        yield from places(value[key], (*above, key))


def test_the_promised_keys(loan):
    assert (loan["format"], loan["rows"], len(loan["nodes"])) == (1, 15, 5)
    root = {key: loan["nodes"][0][key] for key in ("feature", "threshold", "weight", "children")}
    assert root == {"feature": "有自己的房子", "threshold": None, "weight": 15, "children": [1, 2]}
    assert loan["nodes"][0]["score"] == pytest.approx(0.41997, abs=1e-5)
    assert json.loads(json.dumps(loan, allow_nan=False)) == loan


def test_a_version_1_file_still_opens():
    """This file is never to be written again: it stands for those that users already have."""
    model = load(VERSION_1)
    rows = [
        {"size": "S", "weight": 1, "shop": "north", "sold": "2024-01-05"},
        {"size": "large", "weight": 9, "shop": "north", "sold": "2024-01-05"},
        {"size": None, "weight": 9, "shop": "south", "sold": "2024-03-01"},
    ]
    assert model.predict(rows).tolist() == ["no", "yes", "no"]
    assert model.model_.tree.by_user[0]
    assert read_saved(VERSION_1).source["edits"][0]["feature"] == "size"


def test_a_model_alone_holds_no_rows():
    rows = [[f"person {i}", 1000.123 + i * 7] for i in range(20)]
    model = TreeClassifier("c45").fit(rows, ["a"] * 10 + ["b"] * 10)
    assert "person" not in model.export("json")
    assert not [row for row in rows if str(row[1]) in model.export("json")]
    assert load(model.to_dict()).predict(rows).tolist() == model.predict(rows).tolist()


@pytest.mark.parametrize("y", [[10, 2, 2], [1.0, 0.0, 0.0], [True, False, False], ["10", "2", "2"]])
def test_classes_keep_their_type(y, tmp_path):
    TreeClassifier("cart").fit([[0], [1], [2]], y).save(tmp_path / "m.json")
    loaded = load(tmp_path / "m.json")
    assert repr(loaded.predict([[0], [1], [2]]).tolist()) == repr(y)
    assert loaded.classes_.tolist() == sorted(set(y))


def test_a_loaded_estimator_grows_the_same_tree_again():
    table = read_table(sample_path("penguins.csv"))
    saved = TreeRegressor(max_depth=4, folds=3).fit(table, target="body_mass_g").to_dict()
    loaded = load(saved)
    assert isinstance(loaded, TreeRegressor)
    assert loaded.fit(table, target="body_mass_g").to_dict() == saved


def test_nodes_may_come_in_any_order_and_the_text_in_any_unicode_encoding(loan):
    moved = copy.deepcopy(loan)
    moved["nodes"][1:] = moved["nodes"][:0:-1]
    for node in moved["nodes"]:
        node["children"] = [5 - child for child in node["children"]]
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert load(json.dumps(moved, ensure_ascii=False).encode(encoding)).to_dict() == loan


@pytest.mark.parametrize(
    ("node", "change", "complaint"),
    [
        (1, {"children": [0, 4]}, r"nodes\[1\].children .* cycle"),
        (1, {"children": [1, 4]}, "cycle"),
        (1, {"children": [3, 3]}, "share a child"),
        (1, {"children": [3, 5]}, "does not exist"),
        (1, {"children": [3]}, r"nodes\[4\] cannot be reached"),
        (0, {"feature": "height"}, "not among the features"),
        (0, {"threshold": 0.5}, r"nodes\[0\].threshold"),
        (0, {"branches": [["无房子"], ["无房子"]]}, "branches"),
        (0, {"branches": [["无房子", "有房子"]]}, "does not match the node’s test"),
        (2, {"counts": [0, 7]}, "weight does not match"),
        (2, {"counts": [0, 60], "weight": 60}, "does not match the node’s children"),
        (2, {"prediction": "n"}, "prediction does not match"),
        (2, {"weight": None}, "weight is missing"),
        (2, {"wieght": 6}, "wieght is not part"),
    ],
)
def test_damage_is_refused_by_its_place(loan, node, change, complaint):
    loan["nodes"][node] |= change
    with pytest.raises(InputError, match=f"damaged.*{complaint}"):
        load(json.dumps(loan).encode())


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b'{"format": 2, "anything": []}', "later version"),
        (b'{"format": 1, "nodes": [\n{"feat', "cut short.* line 2"),
        (b'{"format": 1, "x": ' + b"[" * 2000, "damaged"),
        (b'{"format": 1, "x": "\\ud800"}', "damaged"),
        (b'{"format": "1"}', "damaged"),
        (b'{"format": 1}', "nodes is missing"),
        (b'{"name": "package"}', "not a saved tree"),
        (b"a,b\n1,2\n", "not a saved tree"),
        (b"\x80\x04\x95pickle", "not a saved tree"),
        (b"", "not a saved tree"),
    ],
    ids=range(10),
)
def test_other_files_are_refused(content, complaint):
    with pytest.raises(InputError, match=complaint):
        load(content)


def test_any_one_wrong_value_is_refused_or_harmless(loan):
    penguins = read_table(sample_path("penguins.csv"))
    regression = TreeRegressor("cart", max_depth=1).fit(penguins, target="body_mass_g").to_dict()
    chooser, n_refused = random.Random(0), 0
    for document in (loan, regression, json.loads(VERSION_1.read_bytes())):
        text = json.dumps(document)
        for *way, last in places(document):
            for value in chooser.sample(ODD_VALUES, 4):
                holder = changed = json.loads(text)
                for key in way:
                    holder = holder[key]
                holder[last] = value
                try:
                    model = load(json.dumps(changed).encode())
                except InputError:
                    n_refused += 1
                    continue
                assert len(model.predict([dict.fromkeys(model.feature_names_in_)])) == 1
                assert all(model.export(name) for name in FORMATS)
    assert n_refused > 1000


def test_a_failed_save_leaves_the_old_file_whole(tmp_path):
    path = tmp_path / "model.json"
    path.write_text("good")

    def until_the_disk_is_full():
        yield "half"
        raise OSError(28, "No space left on device")

    with pytest.raises(InputError, match="No space left"):
        write_whole(path, until_the_disk_is_full())
    assert [each.read_text() for each in tmp_path.iterdir()] == ["good"]
    with pytest.raises(InputError, match="cannot be written"):
        write_whole(tmp_path / "no folder" / "model.json", ["x"])
