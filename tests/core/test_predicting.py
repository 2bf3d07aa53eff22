"""Predicting, saving and exporting through the page's commands."""

import base64
import csv
import io
import json
from pathlib import Path

import pytest

from dtree_core import load
from dtree_core.progress import finish
from dtree_core.samples import sample_path
from dtree_core.workspace import Workspace
from dtree_core.workspace.project import new_project

CASES = Path(__file__).parents[1] / "cases"


class Page:
    def __init__(self, path, algorithm="id3", **choices):
        self.workspace = Workspace()
        self.workspace.add_file("table", path.read_bytes())
        self.project = new_project("table", path.name) | {"settings": {"algorithm": algorithm}}
        self.project |= choices

    def reply(self, name, **arguments):
        if name != "saved_source":
            arguments["project"] = self.project
        return json.loads(finish(self.workspace.call(name, json.dumps(arguments))))

    def ask(self, name, **arguments):
        return self.reply(name, **arguments)["result"]

    def predict(self, rows, only="all"):
        self.workspace.add_file("new", rows if isinstance(rows, bytes) else rows.read_bytes())
        reply = self.reply("predict_file", file="new", offset=0, only=only)
        return reply.get("result") or reply["error"]["en"]

    def download(self, rows):
        self.predict(rows)
        return self.ask("predictions_file", file="new", language="en")


def test_unseen_values_fall_back_and_are_marked():
    found = Page(CASES / "unseen_value.csv").predict(CASES / "unseen_value.new.csv")
    rows = found["rows"]
    assert [row["prediction"] for row in rows] == ["yes", "no", "no", "yes"]
    assert [row["chance"]["probability"] for row in rows] == pytest.approx([0.75, 0.7, 1, 1])
    marked = [[cell["text"] for cell in row["cells"] if cell["mark"]] for row in rows]
    assert marked == [["snow"], ["coast"], [], []]
    assert [row["path"] for row in rows] == [[0, 2], [0], [0, 2, 3], [0, 2, 4]]
    assert (found["score"], found["n_marked"]) == (None, 2)


def test_a_gap_mixes_the_branches():
    page = Page(CASES / "missing_feature.csv", "c45")
    answer = page.ask("predict_row", row={})
    assert [chance["probability"] for chance in answer["chances"]] == pytest.approx([0.5, 0.5])
    assert answer["chances"][0]["name"] == answer["prediction"]
    assert (answer["n_ends"], sorted(answer["path"])) == (3, [0, 1, 2, 3])
    assert answer["remarks"][0]["en"].startswith("Missing: ")


@pytest.mark.parametrize(
    "name", ["thousands_percent.csv", "dates_year_first.csv", "excel_cp1252_semicolons.csv"]
)
def test_the_form_starts_from_rows_that_are_read_back_the_same(name):
    page = Page(CASES / name)
    rows = page.predict(CASES / name)["rows"]
    for example, row in enumerate(rows):
        fields = page.ask("row_form", example=example)["fields"]
        answer = page.ask("predict_row", row={field["name"]: field["example"] for field in fields})
        assert answer["prediction"] == row["actual"]
    assert "needs a" in page.reply("predict_row", row={fields[0]["name"]: "many"})["error"]["en"]


def test_a_file_with_the_target_is_scored_and_labelled():
    page = Page(CASES / "prune_validation.csv")
    found = page.predict(CASES / "prune_validation.valid.csv", only="wrong")
    assert (found["score_kind"], found["total"]) == ("test", 2)
    assert "4 of 6" in found["score"]["en"]
    assert page.predict(CASES / "prune_validation.csv")["score_kind"] == "training"

    regression = Page(CASES / "regression_uneven_sides.csv", settings={"max_depth": 1})
    found = regression.predict(CASES / "regression_uneven_sides.csv")
    assert f"R² {1 - 10.4375 / 26.96875:.3f}" in found["score"]["en"]
    assert found["rows"][0]["prediction"] == "9.625"


def test_only_the_tested_columns_are_needed():
    page = Page(sample_path("loan_en.csv"))
    assert "missing: has job" in page.predict(b"owns house,age\nyes,young\n")
    found = page.predict(b"Has Job ,owns house\nno,no\nYES,no\n")
    assert [row["prediction"] for row in found["rows"]] == ["refuse", "approve"]
    assert "does not test them: age, credit" in found["notes"][-1]["en"]


def test_the_download_is_for_excel():
    path = CASES / "markup_and_formulas.csv"
    text = Page(path).download(path)
    assert text.startswith("\ufefftag,band,label,prediction,P(+),")
    rows = list(csv.DictReader(io.StringIO(text[1:])))
    assert [row["prediction"] for row in rows] == ["'=1+1", "'=1+1", *"++--", "'@home", "+"]
    assert [row["tag"] for row in rows[::2]] == ["<b>new</b>", "&amp;", "'=A1", "<br>"]


@pytest.mark.parametrize(
    ("cell", "is_guarded"),
    [("-3.5", False), ("-5%", False), ("+1", False), ("-1+cmd", True), ("-1-1", True),
     ("\t=A1", True), ("＝A1", True), ("-1\n+A1", True), ("a=b", False)],
)  # fmt: skip
def test_formulas_are_told_from_numbers(cell, is_guarded):
    rows = f'road,weather,remark\nhill,dry,"{cell}"\nhill,dry,text\n'.encode()
    text = Page(CASES / "unseen_value.csv").download(rows)
    assert next(csv.DictReader(io.StringIO(text)))["remark"].startswith("'") == is_guarded


def test_the_download_keeps_semicolons_and_decimal_commas():
    path = CASES / "excel_cp1252_semicolons.csv"
    lines = Page(path, settings={"max_depth": 0}).download(path).splitlines()
    assert lines[0].startswith("\ufeffGröße;Gewicht, kg;Qualität;prediction;")
    assert lines[1].endswith(";gut;0,5;0,5;")


def test_saved_work_comes_back_whole():
    page = Page(
        sample_path("loan_en.csv"),
        changes=[{"op": "remove_row", "row": 0}],
        edits=[{"path": [], "action": "split", "feature": "age"}],
        validation={"file": "table", "name": "held.csv"},
    )
    saved = page.ask("save_with_table").encode()
    assert load(saved).to_dict()["nodes"][0]["feature"] == "age"
    page.workspace.add_file("saved", saved)
    source = page.ask("saved_source", file="saved")
    assert (
        base64.b64decode(source.pop("table")["base64"]) == sample_path("loan_en.csv").read_bytes()
    )
    assert source.pop("validation")["name"] == "held.csv"
    assert source == {key: page.project[key] for key in source}
    assert page.ask("grows_as_saved", file="saved")
    page.project["edits"] = []
    assert not page.ask("grows_as_saved", file="saved")


def test_a_model_alone_predicts_and_exports():
    page = Page(sample_path("loan_en.csv"))
    saved = page.ask("export_tree", format="json", language="en")
    page.workspace.add_file("model", saved.encode())
    assert page.ask("saved_source", file="model") is None
    page.project = new_project("model", "model.json") | {"source": "model"}
    assert page.ask("export_tree", format="json", language="en") == saved
    assert page.ask("row_form", example=0)["n_examples"] == 0
    assert page.ask("predict_row", row={"owns house": "yes"})["prediction"] == "approve"
