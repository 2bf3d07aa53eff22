"""The columns that competed at a node, with the few figures that compare them."""

from __future__ import annotations

from typing import Literal, TypedDict

import numpy as np

from dtree_core.describe import shortened
from dtree_core.explain.arithmetic import Arithmetic
from dtree_core.explain.document import of_criterion, phrase
from dtree_core.messages import Message

Standing = Literal["below_mean", "penalised", "no_split"]


class RankedColumn(TypedDict):
    name: str
    test: str  # its first branch, if it has two; otherwise empty
    figures: list[str]  # the score last
    strength: float  # the score as a share of the highest
    chosen: bool
    tied: bool
    standing: Standing | None  # why it was out of the running


def head(arithmetic: Arithmetic) -> list[Message]:
    rules, gain = arithmetic.rules, of_criterion(arithmetic.rules, "gain_short")
    if rules.by_ratio:
        return [gain, phrase("split_information_short"), phrase("ratio_short")]
    return [of_criterion(rules, "after_short"), gain]


def ranked(arithmetic: Arithmetic, feature: int) -> RankedColumn:
    study, rules, text = arithmetic.study, arithmetic.rules, arithmetic.pen.text
    division = study.division(feature)
    column: RankedColumn = {
        "name": study.data.features[feature].name,
        "test": "",
        "figures": ["–"] * len(head(arithmetic)),
        "strength": 0,
        "chosen": feature == study.feature,
        "tied": bool(study.tied[feature]),
        "standing": "no_split",
    }
    if division is None:
        return column
    if rules.by_ratio:
        gain = division.gain - division.penalty
        figures = [gain * rules.bit, division.split_information * rules.bit, division.score]
    else:
        figures = [arithmetic.shown(division.whole.weight[0], division.after), division.score]
    column["figures"] = [text(each) if np.isfinite(each) else "–" for each in figures]
    if division.spec.has_order or rules.categories != "multiway":
        column["test"] = shortened(division.label(0))
    if division.score > 0:
        column["strength"] = float(division.score / max(study.choice.scores.max(), division.score))
    column["standing"] = None
    if division.score == -np.inf:
        column["standing"] = "penalised"
    elif not study.choice.eligible[feature, 0] and not column["chosen"]:
        column["standing"] = "below_mean"
    return column
