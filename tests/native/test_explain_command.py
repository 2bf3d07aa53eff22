from pathlib import Path

import pytest

import dtree_core
from dtree_core.cli import main

WEATHER = str(Path(dtree_core.__file__).parent / "samples" / "weather_nominal.csv")
EXPLAIN = ["explain", WEATHER, "--algorithm", "id3", "--language", "en"]


@pytest.mark.parametrize("branch", ["sunny", "3"])
def test_a_node_is_named_by_values_or_numbers(capsys, branch):
    assert main([*EXPLAIN, "--node", branch, "--decimals", "4"]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith("outlook = sunny\n")
    assert "H(D) = −3/5 log₂ 3/5 − 2/5 log₂ 2/5 = 0.9710" in printed
    assert "Split on “humidity”" in printed


@pytest.mark.parametrize(
    ("branches", "words"),
    [(["foggy"], "1 (= overcast), 2 (= rainy)"), (["overcast", "1"], "reaches a leaf")],
)
def test_a_path_that_leads_nowhere_is_bad_input(capsys, branches, words):
    assert main([*EXPLAIN, "--node", *branches]) == 2
    assert words in capsys.readouterr().err
