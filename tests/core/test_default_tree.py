"""What `algorithm="auto"` gives. Its accuracy on public tables is a benchmark."""

import numpy as np
import pytest

from dtree_core import routing
from dtree_core.fit import fit
from dtree_core.progress import finish
from dtree_core.settings import resolve
from tests.support.tables import dataset, fitted


def noisy_rule(n_rows, is_numeric):
    """Three leaves tell all that there is to tell. Returns the noisy rows and the true rule."""
    random = np.random.default_rng(0)
    cells = random.integers(20, size=(4, n_rows)) / 1
    rule = (cells[0] > 7) & (cells[1] > 7)
    if is_numeric:
        y = (rule + random.normal(0, 0.3, n_rows)).tolist()
    else:
        y = np.where(rule ^ (random.random(n_rows) < 0.1), "yes", "no").tolist()
    return dataset({**dict(zip("abcd", cells.tolist(), strict=True)), "y": y}), rule


@pytest.mark.parametrize("is_numeric", [False, True])
@pytest.mark.parametrize("n_rows", [500, 21_000])
def test_it_finds_the_rule_and_not_the_noise(n_rows, is_numeric):
    data, rule = noisy_rule(n_rows, is_numeric)
    stages = set()
    tree = finish(fit(data, {}), lambda progress: stages.add(progress.stage)).tree
    assert tree.n_leaves <= 5
    assert ((routing.predict(tree, data.cells) > 0.5) == rule).mean() > 0.99
    assert n_rows < 20_000 or "validating" not in stages, "a large table is grown once"


def test_a_small_table_is_shown_unpruned_with_a_note():
    data, _ = noisy_rule(49, is_numeric=False)
    shown, pruned = fitted(data, "auto"), fitted(data, "auto", prune_small_tables=True)
    assert [note.key for note in shown.notes] == ["settings.small_table"]
    assert shown.tree.n_leaves == fitted(data, "id3").tree.n_leaves > pruned.tree.n_leaves
    assert not pruned.notes


@pytest.mark.parametrize(
    ("n_rows", "settings", "algorithm", "prune"),
    [
        (49, {}, "id3", "none"),
        (49, {"prune": "loss"}, "id3", "loss"),
        (49, {"alpha": 0.01}, "id3", "cost-complexity"),
        (49, {"criterion": "gini"}, "cart", "none"),
        (49, {"prune_small_tables": True}, "j48", "error-based"),
        (9, {"prune_small_tables": True}, "id3", "error-based"),
        (50, {}, "cart", "error-based"),
    ],
)
def test_what_auto_stands_for(n_rows, settings, algorithm, prune):
    rules, _ = resolve(settings, "classification", n_rows)
    assert (rules.algorithm, rules.prune) == (algorithm, prune)
