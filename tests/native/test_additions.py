"""A criterion, a pruning method or an export is one new file and one registration."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import dtree_core
from dtree_core import TreeClassifier, load, read_table
from dtree_core.criteria import CRITERIA
from dtree_core.export import FORMATS, Format
from dtree_core.progress import finish
from dtree_core.prune import METHODS
from dtree_core.samples import sample_path
from tests.native.additions.json_lines import to_json_lines
from tests.native.additions.laplace import LAPLACE
from tests.native.additions.tsallis import TSALLIS
from tests.support import brute_force
from tests.support.tables import fitted, random_dataset
from tests.support.workspace import Opened, loan

# The folder, the new module, what it defines, the registry, and the entry there.
ADDITIONS = [
    ("criteria", "tsallis", "TSALLIS", "CRITERIA", '"tsallis": TSALLIS'),
    ("prune", "laplace", "LAPLACE", "METHODS", '"laplace": LAPLACE'),
    (
        "export",
        "json_lines",
        "to_json_lines",
        "FORMATS",
        '"jsonl": Format(to_json_lines, ".jsonl")',
    ),
]
LOAN_RULES = [
    {"if": ["owns house = no", "has job = no"], "then": "refuse"},
    {"if": ["owns house = no", "has job = yes"], "then": "approve"},
    {"if": ["owns house = yes"], "then": "approve"},
]


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(CRITERIA, "tsallis", TSALLIS)
    monkeypatch.setitem(METHODS, "laplace", LAPLACE)
    monkeypatch.setitem(FORMATS, "jsonl", Format(to_json_lines, ".jsonl"))


def solution(page, language="en"):
    asked = {"sheets": ["solution"], "markup": "text", "language": language, "decimals": 3}
    return page.ask("sheets_as_text", **asked)


def test_a_copy_of_the_package_with_all_three_offers_them_on_the_command_line(tmp_path):
    package = shutil.copytree(Path(dtree_core.__file__).parent, tmp_path / "dtree_core")
    for folder, module, name, registry, entry in ADDITIONS:
        shutil.copy(Path(__file__).with_name("additions") / f"{module}.py", package / folder)
        listing = package / folder / "__init__.py"
        lines = listing.read_text(encoding="utf-8").split("\n")
        at = next(at for at, line in enumerate(lines) if line.startswith(registry))
        lines[at] = f"from dtree_core.{folder}.{module} import {name}\n{lines[at]}{entry},"
        listing.write_text("\n".join(lines), encoding="utf-8")

    def dtree(command, *flags):
        chosen = ["--criterion", "tsallis", "--prune", "laplace", "--language", "en"]
        words = ["-m", "dtree_core", command, sample_path("loan_en.csv"), *chosen, *flags]
        ran = subprocess.run([sys.executable, *words], cwd=tmp_path, capture_output=True)
        assert ran.returncode == 0, ran.stderr.decode()
        return ran.stdout.decode()

    rules = [json.loads(line) for line in dtree("fit", "--format", "jsonl").splitlines()]
    assert sorted(rules, key=str) == sorted(LOAN_RULES, key=str)
    working = dtree("explain")
    assert "S(D) = (1 − (9/15)³ − (6/15)³)/2 = 0.360" in working
    # As a leaf, 9·(3 + 1)/11. With the split, 6·1/8 + 3·1/5.
    assert "takes the cost from 1.350 to 3.273, so it stays" in working


@pytest.mark.parametrize(
    ("n_rows", "shapes", "gaps", "weighted"),
    [(150, "n n8 c5", 0, False), (150, "n n8 c5", 0.1, True), (1500, "n n30 c4", 0, False)],
)
def test_the_new_criterion_takes_the_splits_that_brute_force_finds(
    monkeypatch, n_rows, shapes, gaps, weighted
):
    # The slow oracle takes any criterion but Gini for entropy.
    monkeypatch.setattr(brute_force, "entropy", lambda p: (p * (1 - p**2)).sum(axis=-1) / 2)
    data = random_dataset(3, n_rows, shapes, 4, gaps, weighted)
    result, by_gini = (fitted(data, criterion=name, max_depth=5) for name in ("tsallis", "gini"))
    brute_force.audit(result)
    assert result.tree.weight.tolist() != by_gini.tree.weight.tolist()


def test_the_new_method_prunes_as_its_definition_says():
    result = fitted(random_dataset(1, 300, "n n8 c5", 3), prune="laplace")
    tree = result.grown

    def charge_and_leaves(node):
        n, right = tree.weight[node], tree.summary.value[node].max()
        below = [charge_and_leaves(child) for child in tree.children(node)]
        as_leaf = (n * (n - right + 2) / (n + 3), 1)
        return min(as_leaf, tuple(map(sum, zip(*below, strict=True)))) if below else as_leaf

    assert result.tree.n_leaves == charge_and_leaves(0)[1] < tree.n_leaves


def test_the_page_offers_all_three():
    page = Opened(sample_path("loan_en.csv"), algorithm="cart", criterion="tsallis")
    found = page.ask("setting_controls")
    choices = {control["name"]: control["choices"] for control in found["controls"]}
    assert "tsallis" in choices["criterion"]
    assert "laplace" in choices["prune"]
    assert found["choice_names"]["prune.laplace"] == {"en": "Laplace", "zh": "Laplace"}
    assert "Tsallis after the split" in solution(page)
    assert "划分后的Tsallis" in solution(page, "zh")

    formats = json.loads(finish(page.workspace.call("export_formats", "{}")))["result"]
    assert formats[-1]["label"]["zh"] == "jsonl"
    exported = loan().ask("export_tree", format="jsonl", language="en")
    assert list(map(json.loads, exported.splitlines())) == LOAN_RULES


def test_an_estimator_with_all_three_is_saved_and_loaded():
    table = read_table(sample_path("iris.csv"))
    model = TreeClassifier("cart", criterion="tsallis", prune="laplace").fit(table)
    again = load(model.to_dict())
    assert (again.criterion, again.prune) == ("tsallis", "laplace")
    assert again.export("jsonl") == model.export("jsonl")


@pytest.mark.parametrize("known", sorted(METHODS.keys() - {"none"}))
def test_a_method_of_any_kind_has_a_working_with_no_words_of_its_own(monkeypatch, known):
    monkeypatch.setitem(METHODS, "new", METHODS[known])
    own, new = (Opened(sample_path("iris.csv"), algorithm="id3", prune=p) for p in (known, "new"))
    for language in ("en", "zh"):
        assert "New" in solution(new, language)
    verdicts = [solution(page).count(", so ") for page in (own, new)]
    assert verdicts[0] == verdicts[1] > 0
