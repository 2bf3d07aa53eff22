"""What one given test does to the rows at a node."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import TOLERANCE, divide
from dtree_core.criteria import ENTROPY, split_cost
from dtree_core.dataset import Dataset
from dtree_core.routing import Flow
from dtree_core.rules import Rules
from dtree_core.splits import NO_BRANCH, Splits
from dtree_core.tree import Summary


@dataclass(frozen=True, eq=False)
class Partition:
    """Gains and entropies are in bits."""

    known: Flow  # the rows that have a value, each at its branch
    whole: Summary  # of those together
    branches: Summary
    missing: float  # the weight of the others
    gain: float
    split_information: float
    score: float  # as it is shown


def partition(data: Dataset, rules: Rules, flow: Flow, test: Splits) -> Partition:
    branch = test.branches(np.zeros_like(flow.rows), data.cells[test.feature[0], flow.rows])
    known = flow._replace(nodes=branch).where(branch != NO_BRANCH)
    whole = data.summarise(Flow.at_root(known.rows, known.weights), 1, rules.measure)
    parts = data.summarise(known, int(test.n_branches[0]), rules.measure)
    missing = float(flow.amounts[branch == NO_BRANCH].sum())
    weight, before = whole.weight + missing, float(whole.weight @ whole.impurity)
    saved = before - float(parts.weight @ parts.impurity)
    gain = float(saved / weight[0]) if saved > TOLERANCE * before else 0.0
    cost = split_cost(ENTROPY.term(parts.weight).sum(), whole.weight, weight)
    information = float(cost[0] / weight[0])
    score = float(divide(gain, information) if rules.by_ratio else gain) * rules.score_unit
    return Partition(known, whole, parts, missing, gain, information, score)
