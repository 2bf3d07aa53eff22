"""The ways in which one column could be split in two: each threshold, or each set of values."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from dtree_core import describe
from dtree_core.arrays import TOLERANCE, Floats, Ints, Mask, sum_by
from dtree_core.criteria import ClassCriterion
from dtree_core.explain.arithmetic import Arithmetic
from dtree_core.explain.document import of_criterion, phrase
from dtree_core.explain.study import Division, Study, WayToSplit
from dtree_core.grow import j48
from dtree_core.grow.survey import curve
from dtree_core.messages import Message
from dtree_core.table import ColumnSpec

MOST_GROUPED = 5  # with more values than this, only each value against the rest is listed


@dataclass(frozen=True, eq=False)
class Options:
    spec: ColumnSpec
    thresholds: Floats | None
    groups: list[list[int]]  # of a category: the values on one side
    after: Floats  # the impurity that each leaves, as it is shown
    scores: Floats
    allowed: Mask
    head: list[Message]  # what `after` and `scores` are

    @property
    def best(self) -> Mask:
        top = self.scores[self.allowed].max(initial=0)
        best: Mask = self.allowed & (self.scores >= top * (1 - TOLERANCE)) & (top > 0)
        return best

    def way(self, at: int) -> WayToSplit:
        if self.thresholds is not None:
            return {"feature": self.spec.name, "threshold": float(self.thresholds[at])}
        return {"feature": self.spec.name, "levels": [self.spec.levels[v] for v in self.groups[at]]}

    def label(self, at: int) -> str:
        if self.thresholds is not None:
            return f"≤ {self.spec.format(self.thresholds[at])}"
        return describe.membership(self.spec, self.groups[at])

    def place_of(self, division: Division) -> int | None:
        if self.thresholds is not None:
            return int(np.abs(self.thresholds - division.test.threshold[0]).argmin())
        sides = [division.test.levels(0, branch) for branch in (0, 1)]
        return next((at for at, group in enumerate(self.groups) if group in sides), None)

    def thinned(self, most: int) -> Ints:
        """The lowest and the highest of each run of neighbours, so that no peak is lost."""
        if len(self.scores) <= most:
            return np.arange(len(self.scores))
        runs = np.array_split(np.arange(len(self.scores)), most // 2)
        extremes = [run[pick(self.scores[run])] for run in runs for pick in (np.argmin, np.argmax)]
        return np.unique([*extremes, self.best.argmax()])


def options(arithmetic: Arithmetic, division: Division) -> Options | None:
    """None for a column that gets one branch per value."""
    study, rules, spec = arithmetic.study, arithmetic.rules, division.spec
    feature, known = int(division.test.feature[0]), float(division.whole.weight[0])
    head = [of_criterion(rules, "after_short"), of_criterion(rules, "gain_short")]
    before = float(division.whole.impurity[0])

    def after(gain: Floats) -> Floats:
        left = before - gain * study.weight / known
        return np.where(left > TOLERANCE * before, left, 0) * arithmetic.shown(known, 1)

    if spec.has_order:
        cuts = curve(study.data, rules, study.flow, feature)
        at = cuts.threshold
        if rules.is_j48:
            at = j48.data_values(at, study.data.cells[feature, study.training])
        return Options(
            spec,
            at,
            [],
            after(cuts.gain),
            np.where(cuts.gain > TOLERANCE * before, cuts.score, 0),
            cuts.allowed,
            [head[0], phrase("ratio_short")] if rules.cuts_by_ratio else head,
        )
    if rules.categories == "multiway":
        return None
    groups, gain, lighter = _groups(study, division)
    return Options(
        spec,
        None,
        groups,
        after(gain),
        np.where(gain > TOLERANCE * before, gain, 0) * rules.impurity_unit,
        np.maximum(lighter, 0) >= rules.least_branch_weight * (1 - TOLERANCE),
        head,
    )


def _groups(study: Study, division: Division) -> tuple[list[list[int]], Floats, Floats]:
    """Sets of values to set against the rest; the gain of each, and its lighter side's weight."""
    data, measure, flow = study.data, study.rules.measure, division.known
    values = data.cells[division.test.feature[0], flow.rows].astype(np.intp)
    present, places = np.unique(values, return_inverse=True)
    levels = present.tolist()
    groups = [[at] for at in range(len(levels) if len(levels) > 2 else 1)]
    if study.rules.categories == "subsets" and len(levels) > 3:
        if len(levels) <= MOST_GROUPED:  # one of two pairs stands for both
            firsts = range(1 if len(levels) == 4 else len(levels))
            groups += [[a, b] for a in firsts for b in range(a + 1, len(levels))]
        else:
            best = study.division(int(division.test.feature[0])) or division
            side = np.flatnonzero(np.isin(present, best.test.levels(0, 0))).tolist()
            groups = [side, *groups] if 1 < len(side) < len(levels) - 1 else groups
    members, sizes = np.concatenate(groups), [len(group) for group in groups]
    owner = np.repeat(np.arange(len(groups)), sizes)

    by_value = data.summarise(flow._replace(nodes=places), len(levels), measure)
    weight, left = by_value.weight.sum(), sum_by(owner, by_value.weight[members], len(groups))
    if isinstance(measure, ClassCriterion):
        total = by_value.value.sum(axis=0)[:, None]
        counts = np.stack([sum_by(owner, each[members], len(groups)) for each in by_value.value.T])
        rest = np.maximum(total - counts, 0)
        saved = measure.cost_of(total) - measure.cost_of(counts) - measure.cost_of(rest)
    else:
        leans = by_value.weight * (by_value.value[:, 0] - division.whole.value[0, 0])
        saved = measure.gain(
            sum_by(owner, leans[members], len(groups)), measure.scale(left, weight)
        )
    named = [[levels[at] for at in group] for group in groups]
    return named, saved / study.weight, np.minimum(left, weight - left)
