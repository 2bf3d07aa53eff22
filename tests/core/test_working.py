"""The working is checked as a student would check it: by doing the sums that it shows."""

import math
import re
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
import pytest

import dtree_core
from dtree_core.dataset import Dataset
from dtree_core.explain import solution
from dtree_core.explain.arithmetic import Arithmetic
from dtree_core.explain.options import options
from dtree_core.explain.pruning import judgement
from dtree_core.explain.steps import Steps
from dtree_core.explain.study import Study
from dtree_core.explain.verdicts import verdict
from dtree_core.explain.writers import written
from dtree_core.fit import fit
from dtree_core.progress import finish
from dtree_core.rounding import Rounding
from dtree_core.routing import predict
from dtree_core.table import as_table, read_table
from dtree_core.tree import Stop

SAMPLES = Path(dtree_core.__file__).parent / "samples"
EXACT = Rounding(13)
GROWERS = {
    "id3": {"algorithm": "id3"},
    "id3 in nats": {"algorithm": "id3", "log_base": "e", "empty_branches": True},
    "c45": {"algorithm": "c45"},
    "c45 above the mean": {"algorithm": "c45", "mean_gain_rule": True, "log_base": "e"},
    "j48": {"algorithm": "j48"},
    "cart": {"algorithm": "cart", "min_samples_leaf": 3},
    "cart by entropy": {"algorithm": "cart", "criterion": "entropy", "categories": "one-vs-rest"},
    "regression": {"algorithm": "cart"},
}


def random_data(seed, *, gaps=False, weights=False, regression=False, n_rows=70):
    random = np.random.default_rng(seed)
    x, few, many = random.normal(size=n_rows), *random.integers(0, [[4], [15]], (2, n_rows))
    signal = x + few + many / 5 + random.normal(size=n_rows)
    columns = {
        "x": np.round(x, 2).tolist(),
        "count": random.integers(0, 6, n_rows).tolist(),
        "few": [f"f{each}" for each in few],
        "many": [f"m{each}" for each in many],
    }
    for cells in columns.values() if gaps else ():
        for row in np.flatnonzero(random.random(n_rows) < 0.15):
            cells[row] = None
    labels = [f"c{int(each * [0.4, 0.7, 3][seed % 3])}" for each in signal]
    columns["y"] = (signal - 3).tolist() if regression else labels
    amounts = random.uniform(0.5, 3, n_rows) if weights else None
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    return Dataset.from_table(as_table(rows), weights=amounts)


def sample(name):
    return Dataset.from_table(read_table(SAMPLES / name))


def source(term):
    """A term in Python's syntax. A symbol makes it a name that nothing defines."""
    kind, text, parts = term["kind"], term["text"], [source(part) for part in term["parts"]]
    if kind == "row" and len(parts) == 3 and parts[1] in ("log2", "log"):
        return f"{parts[0]} * {parts[1]}({parts[2]})"
    if kind == "row" and parts[0] in ("log2", "log"):
        return f"{parts[0]}({parts[1]})"
    if kind == "subscript":
        return "log2" if term["parts"][0]["text"] == "log" else "symbol"
    if kind in ("symbol", "name", "function", "tilde"):
        return "log" if text == "ln" else "symbol"
    forms = {"fraction": "(({}) / ({}))", "power": "{} ** {}", "remainder": "{}"}
    text = text.replace("−", "-").replace("×", "*").replace("%", " / 100")
    return forms[kind].format(*parts) if kind in forms else " ".join(parts) or text


def sums(block):
    """The value of each side of an equation that has only numbers."""
    sides = " ".join(map(source, chain(*block["sides"]))).split("=")
    names = {"log2": math.log2, "log": math.log}
    return [eval(side, names) for side in sides if "symbol" not in side]


def checked_results(blocks):
    results = []
    for block in blocks:
        if block["kind"] == "equation":
            *steps, result = sums(block)
            assert steps, block
            assert steps == pytest.approx([result] * len(steps), rel=1e-8, abs=1e-8), block
            results.append(result)
    return results


@pytest.mark.parametrize("weights", [False, True], ids=["", "weights"])
@pytest.mark.parametrize("gaps", [False, True], ids=["", "gaps"])
@pytest.mark.parametrize("grower", GROWERS)
def test_the_terms_shown_add_up_to_the_score_that_chose_the_split(grower, gaps, weights):
    for seed in range(3):
        data = random_data(seed, gaps=gaps, weights=weights, regression=grower == "regression")
        fitted = finish(fit(data, {**GROWERS[grower], "prune": "none"}))
        inner = np.flatnonzero(~fitted.grown.is_leaf)
        assert len(inner)
        for node in inner[:: max(len(inner) // 3, 1)].tolist():
            study = Study(fitted, node)
            arithmetic = Arithmetic(study, EXACT)
            checked_results([*arithmetic.of_node(), *arithmetic.mean_gain()])
            assert study.ranking[0] == study.feature
            for feature, score in enumerate(study.choice.scores[:, 0]):
                if division := study.division(feature):
                    shown = checked_results(arithmetic.of_division(division))[-1]
                    score = fitted.grown.score[node] if feature == study.feature else score
                    assert shown == pytest.approx(score, abs=1e-9) or (
                        score == -np.inf and shown < 1e-6  # J48's charge took all the gain
                    )


@pytest.mark.parametrize("grower", ["id3", "c45", "cart", "cart by entropy", "regression"])
def test_each_listed_way_to_split_has_the_figures_of_its_own_arithmetic(grower):
    data = random_data(1, gaps=True, weights=True, regression=grower == "regression", n_rows=40)
    study = Study(finish(fit(data, {**GROWERS[grower], "prune": "none"})), 0)
    arithmetic, n_checked = Arithmetic(study, EXACT), 0
    for feature in range(len(data.features)):
        best = study.division(feature)
        if found := options(arithmetic, best):
            assert found.scores[found.best] == pytest.approx(best.score)
            assert found.best[found.place_of(best)]
            for at in range(0, len(found.scores), 2):
                tried = study.tried(found.way(at))
                after = arithmetic.shown(tried.whole.weight[0], tried.after)
                shown = checked_results(arithmetic.of_division(tried))[-1]
                assert (found.scores[at], found.after[at]) == pytest.approx((shown, after))
                n_checked += 1
    assert n_checked > 10


def test_a_thinned_plot_keeps_the_best_threshold_and_the_lowest():
    study = Study(finish(fit(random_data(0, n_rows=3000), {"algorithm": "id3", "max_depth": 1})), 0)
    found = options(Arithmetic(study, EXACT), study.division(0))
    kept = found.thinned(40)
    assert len(kept) <= 41 < len(found.scores)
    assert {found.scores.argmax(), found.scores.argmin()} <= set(kept)


@pytest.mark.parametrize(
    ("settings", "stop", "words"),
    [
        ({}, Stop.PURE, "every row here is"),
        ({"empty_branches": True}, Stop.EMPTY, "no training row takes this branch"),
        ({"max_depth": 1}, Stop.MAX_DEPTH, "depth limit, 1"),
        ({"min_gain": 0.9}, Stop.MIN_GAIN, "below the minimum ε = 0.9"),
        ({"min_samples_split": 30}, Stop.MIN_SAMPLES_SPLIT, "at least 30 rows"),
        ({"min_samples_leaf": 9}, Stop.MIN_SAMPLES_LEAF, "branches of at least 9"),
        ({"max_leaves": 3}, Stop.MAX_LEAVES, "limit on leaves, 3"),
    ],
)
def test_a_leaf_says_why_it_stopped(settings, stop, words):
    fitted = finish(fit(random_data(0), {"algorithm": "id3", **settings}))
    leaf = int(np.flatnonzero(fitted.grown.stop == stop)[0])
    assert words in written(verdict(Study(fitted, leaf), Rounding()), "text", "en")


PRUNERS = {
    "loss": {"algorithm": "id3", "prune": "loss", "alpha": 2.5},
    "errors": {"algorithm": "cart", "prune": "cost-complexity", "alpha": 0.02},
    "impurity": {"algorithm": "cart", "cost": "impurity", "alpha": 0.02, "fold_same_class": True},
    "error-based": {"algorithm": "j48", "min_samples_leaf": 1},
    "reduced-error": {"algorithm": "cart", "prune": "reduced-error"},
    "pre-pruning": {"algorithm": "cart", "prune": "pre-pruning"},
}


@pytest.mark.parametrize("pruner", PRUNERS)
def test_the_steps_lead_from_the_bare_root_to_the_finished_tree(pruner):
    n_raised = 0
    for seed in (0, 1, 3, 4):
        fitted = finish(fit(random_data(seed, gaps=seed == 4), PRUNERS[pruner]))
        steps = Steps.of(fitted)
        # One more verdict, which changes nothing, makes the last tree a replay too.
        longer = Steps(
            fitted, steps.split, np.append(steps.judged, 0), np.append(steps.folded, False)
        )
        trees = [steps.tree(step) for step in range(len(steps.split) + len(steps.judged) + 1)]
        assert trees[0].n_nodes == 1
        for step, node in enumerate(steps.split, 1):
            assert trees[step].n_nodes == trees[step - 1].n_nodes + fitted.grown.n_children[node]
        if pruner not in ("pre-pruning", "impurity"):
            replayed = longer.tree(steps.last)
            assert replayed.origin.tolist() == fitted.tree.origin.tolist()
            assert replayed.summary.value == pytest.approx(fitted.tree.summary.value)
            n_raised += fitted.tree.raised.sum()
        for at, node in enumerate(steps.judged):
            before, after = trees[len(steps.split) + at :][:2]
            assert node in before.origin
            if steps.folded[at] and node in after.origin:
                assert after.is_leaf[after.origin == node].all()
    assert n_raised or pruner != "error-based"


@pytest.mark.parametrize("pruner", ["loss", "errors", "reduced-error", "pre-pruning"])
def test_a_pruning_step_shows_the_costs_of_the_trees_before_and_after_it(pruner):
    fitted = finish(fit(random_data(3, n_rows=120), PRUNERS[pruner]))
    steps, held = Steps.of(fitted), fitted.validation

    def cost(tree):
        if held is not None:
            return np.mean(predict(tree, held.cells) == held.y)
        counts = tree.summary.value[tree.is_leaf]
        if pruner == "errors":
            return 1 - counts.max(axis=1).sum() / 120 + 0.02 * len(counts)
        bits = sum(-n * math.log2(n / leaf.sum()) for leaf in counts for n in leaf if n)
        return bits + 2.5 * len(counts)

    assert 0 < steps.folded.sum() < len(steps.judged)
    for at, folded in enumerate(steps.folded):
        *_, before, after = checked_results(judgement(steps, at, EXACT).blocks)
        step = len(steps.split) + at
        assert before == pytest.approx(cost(steps.tree(step)))
        if folded != (pruner == "pre-pruning"):
            assert after == pytest.approx(cost(steps.tree(step + 1)))
        if held is None:
            assert folded == (after <= before + 1e-9)


@pytest.mark.parametrize("markup", ["text", "markdown", "latex"])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_worksheet_is_the_solution_without_its_figures(markup, language):
    fitted = finish(fit(sample("loan.csv"), {"algorithm": "c45", "prune": "loss", "alpha": 9}))
    sheets = finish(solution.of_tree(fitted, Rounding()))
    solved, blank = (written(sheets[each], markup, language) for each in ("solution", "worksheet"))
    for figure in ("0.971", "0.420", "0.433", "0.918", "8.265"):
        assert figure in solved
    assert not re.search(r"\d\.\d\d", blank)
    assert "信贷情况" in blank
    assert re.search(r"(α|alpha\$) = 9\b", blank)  # without which no one could prune


@pytest.mark.parametrize("pruner", PRUNERS)
def test_every_method_has_a_solution_in_both_languages(pruner):
    settings = {**PRUNERS[pruner], "max_depth": 2, "min_gain": 0.01}
    blocks = finish(solution.of_tree(finish(fit(random_data(0), settings)), Rounding()))["solution"]
    assert "Limits: depth at most 2, least gain ε = 0.01." in written(blocks, "text", "en")
    assert "## 剪枝" in written(blocks, "markdown", "zh")


@pytest.mark.parametrize("algorithm", ["id3", "cart"])
def test_a_worksheet_names_no_split(algorithm):
    data = sample("weather_nominal.csv")
    cells = data.cells.copy()
    cells[0, 0] = np.nan  # so that CART has surrogates
    settings = {"algorithm": algorithm, "prune": "loss", "alpha": 9}
    sheets = finish(solution.of_tree(finish(fit(replace(data, cells=cells), settings)), Rounding()))
    solved, blank = (written(sheets[each], "text", "en") for each in ("solution", "worksheet"))
    a_branch = re.compile(r"(outlook|temperature|humidity|windy) [=≠∈∉] ")
    assert a_branch.search(solved)
    assert not a_branch.search(blank)
    below_the_root = blank.partition("Node 2: ___")[2]
    assert len({below_the_root.count(spec.name) for spec in data.features} - {0}) == 1


def hostile_solution():
    name, value = r"<b>a_1</b> $x$ & \input{y}", "![i](u) | 50% #1 *z*\n\x1b[31m"
    rows = [{name: cell, "y": label} for cell, label in [(value, "- p"), ("~^", "`q`")]]
    fitted = finish(fit(Dataset.from_table(as_table(rows)), {"algorithm": "id3"}))
    return finish(solution.of_tree(fitted, Rounding()))["solution"]


def test_the_users_text_stays_text_in_latex():
    latex = written(hostile_solution(), "latex", "en")
    assert r"$<$b$>$a\_1$<$/b$>$ \$x\$ \& \textbackslash{}input\{y\}" in latex
    assert r"50\% \#1" in latex
    assert r"\textasciitilde{}\textasciicircum{}" in latex
    assert r"\input" not in latex


def test_the_users_text_stays_text_in_markdown():
    markdown = written(hostile_solution(), "markdown", "en")
    assert r"\<b\>a\_1\</b\> \$x\$ \& \\input{y}" in markdown
    assert r"\!\[i\](u) \| 50% \#1 \*z\*\\n" in markdown
    assert "<b>" not in markdown
    assert not any("input" in formula for formula in markdown.split("$$")[1::2])


def test_terminal_codes_in_the_users_text_are_shown_and_not_obeyed():
    text = written(hostile_solution(), "text", "en")
    assert "\x1b" not in text
    assert r"*z*\n\x1b[31m" in text


@pytest.mark.parametrize(
    ("value", "text"), [(0.41997, "0.420"), (-0.0, "0.000"), (-2, "−2.000"), (0.000051, "0.000051")]
)
def test_rounding(value, text):
    assert Rounding().text(value) == text


def test_a_small_alpha_gets_the_decimals_that_tell_the_costs_apart():
    fitted = finish(fit(sample("penguins.csv"), {"algorithm": "cart", "alpha": 0.0028}))
    steps = Steps.of(fitted)
    told = judgement(steps, len(steps.judged) - 1, Rounding(3)).sentence.text()
    assert "g(t) = 0.00291 > α = 0.00280" in told  # one row of the 344
