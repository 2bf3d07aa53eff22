"""One verdict of a pruning method: the cost with the subtree and without it, and the result."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dtree_core import formula as f
from dtree_core.choices import choice_text
from dtree_core.explain.document import Block, equation, phrase, sentence, table
from dtree_core.explain.steps import Steps
from dtree_core.explain.verdicts import place
from dtree_core.fit import Fit
from dtree_core.formula import MINUS, PLUS, TIMES
from dtree_core.messages import Message
from dtree_core.prune import METHODS
from dtree_core.prune.method import Judging, Pricing
from dtree_core.rounding import Rounding


@dataclass(frozen=True)
class Judgement:
    sentence: Message
    blocks: list[Block]


def judgement(steps: Steps, at: int, rounding: Rounding) -> Judgement:
    """The verdict at this place in `steps.judged`."""
    method = METHODS[steps.fit.rules.prune]
    if isinstance(method, Pricing):
        return _by_price(steps, method, at, rounding)
    assert isinstance(method, Judging)
    if method.validation == "required":
        return _by_validation(steps, at, rounding)
    return _by_estimate(steps, method, at, rounding)


def instruction(fit: Fit) -> Message:
    """The method with its settings, as a worksheet has to state it."""
    when = phrase("when_no_worse" if fit.rules.fold_ties else "when_better")
    part = "instruction" if fit.model.alpha is None else "instruction_alpha"
    return _of_method(fit, part, alpha=f"{fit.model.alpha or 0:g}", when=when)


def _of_method(fit: Fit, part: str, /, **values: object) -> Message:
    """One of the method's own texts. Each may name any setting, as in `{rules.confidence}`."""
    return choice_text("prune", fit.rules.prune, part, rules=fit.rules, **values)


def _facts(steps: Steps, at: int) -> dict[str, object]:
    fit, node = steps.fit, int(steps.judged[at])
    outcome = "fold" if steps.folded[at] else "pinned" if fit.grown.pinned[node] else "keep"
    if fit.verdicts is not None and fit.verdicts.raised[at]:
        outcome = "raise"
    elif steps.from_the_top and outcome != "pinned":
        outcome = "stop" if steps.folded[at] else "go_on"
    name = fit.model.features[fit.grown.forks.splits.feature[node]].name
    return {"place": place(fit, node), "name": name, "verdict": phrase(f"verdict_{outcome}")}


def _by_price(steps: Steps, method: Pricing, at: int, rounding: Rounding) -> Judgement:
    fit, node, alpha = steps.fit, int(steps.judged[at]), steps.fit.model.alpha or 0.0
    tree, subtrees = steps.tree(len(steps.split) + at), fit.subtrees
    assert subtrees is not None
    here, cost = int(np.argmax(tree.origin == node)), subtrees.cost[tree.origin]
    costs, leaves = tree.sum_leaves(cost), tree.sum_leaves(np.ones(tree.n_nodes))
    link = float(subtrees.node_alphas[node])
    rounding = rounding.showing(alpha or link)
    figure, count = rounding.figure, rounding.count
    setting = phrase(f"cost_{fit.rules.cost if fit.model.target.levels else 'squares'}")
    total = f.subscript(f.symbol("C"), "α")

    def priced(when: str, index: str, cost: float, n_leaves: float) -> tuple[Block, str]:
        side = f.joined(PLUS, [figure(cost), f.row(figure(alpha), TIMES, count(n_leaves))])
        name, result = f.applied(total, f.subscript(f.symbol("T"), index)), cost + alpha * n_leaves
        caption = phrase(when, cost=_of_method(fit, "cost", cost=setting))
        return equation(caption, name, side, figure(result)), rounding.text(result)

    folded = max(costs[0] - costs[here], 0) + cost[here], leaves[0] - leaves[here] + 1
    first, before = priced("cost_before", "B", costs[0], leaves[0])
    second, after = priced("cost_after", "A", *folded)
    facts = _facts(steps, at) | {"before": before, "after": after, "alpha": rounding.text(alpha)}
    if steps.folded[at] and math.isclose(
        costs[0] + alpha * leaves[0], folded[0] + alpha * folded[1]
    ):
        facts["verdict"] = phrase("verdict_fold_tie")
    if not method.weakest_first:
        return Judgement(_of_method(fit, "step", **facts), [first, second])
    rise = f.row(figure(cost[here]), MINUS, figure(costs[here]))
    ratio = f.fraction(rise, f.row(count(leaves[here]), MINUS, f.constant("1")))
    name = f.applied(f.symbol("g"), f.symbol("t"))
    blocks = [equation(phrase("link"), name, ratio, figure(link)), first, second]
    facts |= {"link": rounding.text(link), "relation": "≤" if steps.folded[at] else ">"}
    return Judgement(_of_method(fit, "step", **facts), blocks)


def _by_estimate(steps: Steps, method: Judging, at: int, rounding: Rounding) -> Judgement:
    fit, verdicts = steps.fit, steps.fit.verdicts
    assert verdicts is not None
    costs = {
        "as_subtree": verdicts.as_subtree[at],
        "as_leaf": verdicts.as_leaf[at],
        "as_heir": verdicts.as_heaviest_child[at],
    }
    texts = {form: rounding.text(cost) for form, cost in costs.items() if np.isfinite(cost)}
    rows = [(phrase(form), text) for form, text in texts.items()]
    blocks = [table([phrase("form"), _of_method(fit, "cost")], rows)]
    if method.allowance:
        blocks.append(sentence(phrase("allowance", allowance=method.allowance)))
    step = "step_heir" if "as_heir" in texts else "step"
    facts = _facts(steps, at) | texts | {"before": texts["as_subtree"], "after": texts["as_leaf"]}
    return Judgement(_of_method(fit, step, **facts), blocks)


def _by_validation(steps: Steps, at: int, rounding: Rounding) -> Judgement:
    fit, verdicts, is_early = steps.fit, steps.fit.verdicts, steps.from_the_top
    assert verdicts is not None
    assert fit.validation is not None
    rises = verdicts.as_leaf - verdicts.as_subtree
    if is_early:  # it starts from the bare root, and each split that stays changes the errors
        before = verdicts.as_leaf[0] - rises[:at][~verdicts.folded[:at]].sum()
    else:  # the root is judged last, when its subtree's errors are the whole tree's
        before = verdicts.as_subtree[-1] - rises[at:-1][verdicts.folded[at:-1]].sum()
    errors = np.maximum([before, before - rises[at] if is_early else before + rises[at]], 0)
    weight = float(fit.validation.flow().amounts.sum())
    shown: Callable[[float], str]
    top: Callable[[float], f.Term]
    if fit.rules.task == "classification":
        tops, measure = weight - errors, "accuracy"
        shown, top = rounding.percent, rounding.count
    else:
        tops, measure = errors, "mse"
        shown, top = rounding.text, rounding.figure
    texts = [shown(each / weight) for each in tops]
    forms = ("as_leaf", "as_split") if is_early else ("as_subtree", "as_leaf")
    blocks = [
        equation(
            phrase("validated", measure=phrase(measure), form=phrase(form)),
            f.function("acc" if measure == "accuracy" else "MSE"),
            f.fraction(top(each), rounding.count(weight)),
            f.figure(text),
        )
        for form, each, text in zip(forms, tops, texts, strict=True)
    ]
    facts = _facts(steps, at) | {"before": texts[0], "after": texts[1], "measure": phrase(measure)}
    step = "step_from_the_top" if is_early else "step_validated"
    return Judgement(_of_method(fit, step, **facts), blocks)
