"""`dtree` as a shell runs it: its streams, its exit status and its files."""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from dtree_core import TreeClassifier, __version__, load, read_table
from dtree_core.cli import frame, main
from dtree_core.cli.fitting import MEANINGS
from dtree_core.export import FORMATS
from dtree_core.messages import catalogue
from dtree_core.progress import Stage
from dtree_core.samples import sample_path
from dtree_core.saved import read_saved
from dtree_core.settings import SETTINGS

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copy(sample_path("loan.csv"), tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def dtree(capsys):
    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return run


def process(*words, environment=(), **streams):
    environment = {**os.environ, "PYTHONPATH": str(ROOT), **dict(environment)}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    return subprocess.run([sys.executable, "-m", "dtree_core", *words], env=environment, **streams)


def test_help_and_version(dtree):
    assert dtree("--version")[:2] == (0, f"dtree {__version__}\n")
    assert MEANINGS.keys() == SETTINGS.keys()
    for command in ("fit", "predict", "export", "explain", "evaluate", "inspect"):
        assert f"    {command} " in dtree("--help")[1]
        assert f"  dtree {command} " in dtree(command, "--help")[1].split("examples:")[1]


@pytest.mark.parametrize("format", FORMATS)
def test_fit_export_and_python_write_the_same(dtree, format):
    status, out, err = dtree(
        "fit", "loan.csv", "--algorithm=id3", "--format", format, "--save=m.json"
    )
    assert (status, err) == (0, "")
    assert out == dtree("export", "m.json", "--format", format)[1] == load("m.json").export(format)


@pytest.mark.parametrize(("alpha", "n_nodes"), [(8.26, 5), (8.27, 1)])
def test_pruning_flags(dtree, alpha, n_nodes):
    flags = ["--algorithm", "c45", "--prune", "loss", "--alpha", alpha, "--format", "json"]
    assert len(json.loads(dtree("fit", "loan.csv", *flags)[1])["nodes"]) == n_nodes


def test_flags_of_every_kind_become_settings(dtree):
    flags = "--algorithm c45 --mean-gain-rule --prune reduced-error --no-fold-ties --min-gain 0.01"
    flags += " --validation-rows 1,4-6 --class-weight y=2,n=0.5 --feature-order 有工作，年龄"
    dtree(
        "fit", "loan.csv", *flags.split(), "--leave-out=信贷情况", "--save=m.json", "--with-table"
    )
    model, source = read_saved("m.json")
    assert source["settings"] == {
        **{
            "algorithm": "c45",
            "mean_gain_rule": True,
            "prune": "reduced-error",
            "fold_ties": False,
        },
        **{"min_gain": 0.01, "validation_rows": [0, 3, 4, 5], "class_weight": {"y": 2, "n": 0.5}},
        "feature_order": ["有工作", "年龄"],
    }
    assert (model.n_rows, len(model.features), len(source["changes"])) == (11, 3, 1)


def test_predict_prints_the_files_columns_and_a_prediction(dtree):
    training, new = CASES / "unseen_value.csv", CASES / "unseen_value.new.csv"
    TreeClassifier("id3").fit(read_table(training)).save("m.json")
    status, out, err = dtree("predict", "m.json", new)
    added = zip(new.read_text().split(), ["prediction", "yes", "no", "no", "yes"], strict=True)
    assert (status, out.split()) == (0, [f"{line},{answer}" for line, answer in added])
    assert "road = coast, weather = snow" in err
    assert "(10 of 10 rows)" in dtree("predict", "m.json", training)[2]


@pytest.mark.parametrize(
    "name", ["uci_style.data", "workbook.xlsx", "plants.arff", "excel_gbk.csv"]
)
def test_predict_reads_a_file_as_fit_did(dtree, name):
    dtree("fit", CASES / name, "--algorithm=cart", "--language=zh", "--save=m.json")
    out = dtree("predict", "m.json", CASES / name, "--language=zh")[1]
    predicted = [row["prediction"] for row in csv.DictReader(io.StringIO(out))]
    assert predicted == load("m.json").predict(read_table(CASES / name, language="zh")).tolist()


def test_a_file_is_for_excel_unless_it_is_plain(dtree):
    table = CASES / "markup_and_formulas.csv"
    dtree("fit", table, "--algorithm=id3", "--save=m.json")
    dtree("predict", "m.json", table, "-o", "named.csv")
    with Path("redirected.csv").open("wb") as file:
        process("predict", "m.json", table, stdout=file)
    content = Path("named.csv").read_bytes()
    assert content == Path("redirected.csv").read_bytes()
    assert content.startswith(
        b"\xef\xbb\xbftag,band,label,prediction\r\n<b>new</b>,<30,'=1+1,'=1+1"
    )
    assert dtree("predict", "m.json", table, "--plain")[1].split()[1] == "<b>new</b>,<30,=1+1,=1+1"


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("fit absent.csv", "no file “absent.csv”"),
        ("fit m.json", "not a table"),
        ("fit loan.csv --target nope", "no column named “nope”"),
        ("fit loan.csv --alpha -1", "0 or more"),
        ("fit loan.csv --alpha nan", "0 or more"),
        ("fit loan.csv --algorithm id3 --criterion gini", "not defined"),
        ("fit loan.csv --validation-rows 0", "count from 1"),
        ("fit loan.csv --save ./loan.csv", "would be overwritten"),
        ("fit loan.csv --save nowhere/m.json", "cannot be written"),
        ("fit loan.csv --save .", "cannot be written"),
        ("fit loan.csv --with-table", "needs --save"),
        ("predict loan.csv m.json", "not a saved tree"),
        ("predict m.json short.csv", "missing: 有自己的房子"),
        ("predict m.json short.csv --language zh", "dtree："),
        ("predict - -", "only one"),
        ("", "usage"),
    ],
)
def test_bad_input_exits_with_2(dtree, words, complaint):
    dtree("fit", "loan.csv", "--save", "m.json")
    Path("short.csv").write_text("有工作,年龄\n无工作,青年\n", encoding="utf-8")
    status, out, err = dtree(*words.split())
    assert (status, out) == (2, "")
    assert complaint in err
    assert Path("loan.csv").read_bytes() == sample_path("loan.csv").read_bytes()


def test_standard_input_and_chinese_under_a_windows_code_page():
    windows = {"PYTHONIOENCODING": "cp1252", "LC_ALL": "zh_CN"}
    ran = process("fit", "-", input=Path("loan.csv").read_bytes(), environment=windows)
    assert "├─ 有自己的房子 = 无房子" in ran.stdout.decode()
    assert "剪枝" in ran.stderr.decode()


def test_a_reader_that_stops_early_causes_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    ran = process("fit", "loan.csv", "--algorithm=id3", stdout=writing)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_progress_shows_on_a_terminal_only(dtree, monkeypatch):
    assert set(get_args(Stage)) <= catalogue("en", "cli").keys()
    monkeypatch.setattr(frame, "_QUIET_SECONDS", 0)
    assert dtree("fit", "loan.csv", "--algorithm=id3")[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    *drawn, last, _ = dtree("fit", "loan.csv", "--algorithm=id3")[2].split("\r")
    assert any("% growing" in line for line in drawn)
    assert last.isspace()
