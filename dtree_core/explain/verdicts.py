"""Why a node splits as it does, or why it is a leaf, in words."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from dtree_core import describe
from dtree_core.arrays import TOLERANCE
from dtree_core.describe import shortened
from dtree_core.explain.document import Block, of_criterion, phrase, sentence, table
from dtree_core.explain.study import Study
from dtree_core.fit import Fit
from dtree_core.messages import Message, message
from dtree_core.plain_text import few
from dtree_core.rounding import Rounding
from dtree_core.rules import Rules
from dtree_core.tree import Stop, Tree


def score_name(rules: Rules) -> Message:
    return phrase("score_ratio") if rules.by_ratio else of_criterion(rules, "score")


def place(fit: Fit, node: int) -> str | Message:
    """A node by the branch that leads to it."""
    condition = describe.condition(fit.grown, fit.model.features, node)
    return shortened(condition) or message("describe.all_rows")


def growth(fit: Fit, node: int, rounding: Rounding) -> Message:
    """One sentence on a split, for which nothing has to be searched again."""
    tree, rules = fit.grown, fit.rules
    is_leaf = tree.is_leaf[tree.children(node)]
    ends = "all" if is_leaf.all() else {0: "none", 1: "one"}.get(int(is_leaf.sum()), "some")
    return phrase(
        "step_yours" if tree.by_user[node] else "step_split",
        place=place(fit, node),
        name=describe.question(tree, fit.model.features, node).name,
        measure=score_name(rules),
        among=_among(rules),
        score=rounding.text(tree.score[node]),
        n=tree.n_children[node],
        ends=phrase(f"ends_{ends}", n=is_leaf.sum()),
    )


def _among(rules: Rules) -> str | Message:
    return phrase("among_above_mean") if rules.is_j48 or rules.mean_gain_rule else ""


def verdict(study: Study, rounding: Rounding) -> Iterator[Block]:
    if study.feature < 0:
        yield sentence(_why_leaf(study, rounding), phrase("ask_leaf"))
        return
    names = [spec.name for spec in study.data.features]
    own, favourite = study.division(study.feature), int(study.ranking[0])
    assert own is not None
    best = float(study.choice.scores[favourite, 0])
    facts = {"name": names[study.feature], "measure": score_name(study.rules)}
    facts |= {"score": rounding.text(max(own.score, 0)), "among": _among(study.rules)}
    is_yours = bool(study.tree.by_user[study.node])
    is_best = study.choice.tied[study.feature, 0] and own.score >= best * (1 - TOLERANCE)
    if is_yours and not is_best:
        told = [phrase("split_yours", **facts)]
        if study.choice.feature[0] >= 0:
            told.append(phrase("would_take", name=names[favourite], score=rounding.text(best)))
    else:
        told = [phrase("split", **facts)]
        if rivals := [names[at] for at in np.flatnonzero(study.tied) if at != study.feature]:
            is_chosen = is_yours or names[study.feature] in study.rules.feature_order
            told.append(phrase("tie_chosen" if is_chosen else "tie_leftmost", names=few(rivals)))
        if is_yours:
            told.append(phrase("held"))
    whole = told[0]
    for more in told[1:]:
        whole = phrase("and", first=whole, second=more)
    yield sentence(whole, phrase("ask_split"))


def _why_leaf(study: Study, rounding: Rounding) -> Message:
    rules, stop = study.rules, Stop(study.tree.stop[study.node])
    best = study.choice.scores.max() if stop == Stop.MIN_GAIN else 0
    key = "one_value" if stop == Stop.PURE and rules.task == "regression" else stop.name.lower()
    return phrase(
        f"leaf_{key}",
        rules=rules,
        prediction=describe.prediction(study.tree, study.data.target, study.node),
        weight=rounding.count_text(study.weight),
        measure=score_name(rules),
        score=rounding.text(best),
    )


def tied_classes(tree: Tree, node: int) -> list[int]:
    """The classes that share the largest weight; none if one has it alone."""
    shares = tree.answer[node]
    tied: list[int] = np.flatnonzero(shares >= shares.max() - TOLERANCE).tolist()
    return tied if len(tied) > 1 else []


def surrogates(study: Study, rounding: Rounding) -> Iterator[Block]:
    found, features = study.tree.forks.surrogates, study.data.features
    if not len(mine := found.of(study.node)):
        return
    first = study.tree.first_child[study.node]
    yield sentence(phrase("surrogates", branch=describe.condition(study.tree, features, first)))

    def cells(at: int) -> list[str]:
        spec = features[found.splits.feature[at]]
        label = describe.branch_label(found.splits, at, int(found.reverse[at]), spec)
        figures = map(rounding.text, (found.agreement[at], found.adjusted[at]))
        return [f"{spec.name} {shortened(label)}", *figures]

    yield table([phrase("surrogate"), phrase("agreement"), phrase("adjusted")], map(cells, mine))
