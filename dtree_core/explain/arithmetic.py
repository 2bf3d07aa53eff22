"""The textbook's formulas with a node's numbers filled in, in Li Hang's notation."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from dtree_core import formula as f
from dtree_core.arrays import Floats
from dtree_core.choices import choice_name
from dtree_core.criteria import ENTROPY, SQUARED_ERROR, ClassCriterion
from dtree_core.describe import shortened
from dtree_core.explain.document import Block, equation, of_criterion, phrase, sentence, table
from dtree_core.explain.study import Division, Study
from dtree_core.formula import MINUS, PLUS, TIMES, Term
from dtree_core.grow import j48
from dtree_core.messages import Message
from dtree_core.plain_text import few, width
from dtree_core.rounding import Pen, Rounding
from dtree_core.routing import Flow
from dtree_core.tree import Summary

MOST_WORKED_BRANCHES = 6
MOST_LISTED_BRANCHES = 200
MOST_CLASS_COLUMNS = 4
LONGEST_NAME = 18  # a column with a longer name is `A` in formulas

D, KNOWN, RHO = f.symbol("D"), f.tilde(f.symbol("D")), f.symbol("ρ")


class Arithmetic:
    def __init__(self, study: Study, rounding: Rounding) -> None:
        self.study, self.rules, self.criterion = study, study.rules, study.rules.measure
        self.criterion_name = choice_name("criterion", self.rules.criterion)
        self.pen = Pen(rounding.decimals, self.rules.bit)
        self.figure, self.count = self.pen.figure, self.pen.count

    def shown(self, weight: float, impurity: float) -> float:
        """An impurity as the books give it: squared errors as a sum, the others per row."""
        return impurity * (weight if self.rules.task == "regression" else self.rules.impurity_unit)

    def of_node(self) -> Iterator[Block]:
        study = self.study
        if self.rules.task == "regression":
            total = float(study.data.y[study.flow.rows] @ study.flow.amounts)
            ratio = f.fraction(self.figure(total), self.count(study.weight))
            mean = self.figure(study.summary.value[0, 0])
            yield equation(phrase("mean"), f.symbol("c"), ratio, mean)
        yield self._impurity(self.criterion_name, D, study.summary, 0, study.flow)

    def of_division(self, division: Division) -> Iterator[Block]:
        yield from self._branch_table(division)
        rows = D
        if division.missing:
            rows, known = KNOWN, float(division.whole.weight[0])
            share = self.pen.share(known, self.study.weight)
            yield equation(
                phrase("known_share"), RHO, share, self.figure(known / self.study.weight)
            )
            caption = phrase("of_known", measure=self.criterion_name)
            yield self._impurity(caption, KNOWN, division.whole, 0, division.known)
        branches = division.branches
        if len(branches.weight) <= MOST_WORKED_BRANCHES:
            for place, branch in enumerate(np.flatnonzero(branches.impurity).tolist()):
                label = None if place else phrase("of_branches", measure=self.criterion_name)
                flow = division.known.where(division.known.nodes == branch)
                yield self._impurity(label, f.subscript(rows, branch + 1), branches, branch, flow)
        yield from self._gain(division, rows)
        if self.rules.by_ratio:
            yield from self._ratio(division)
        if division.missing:
            yield self._gaps(division)

    def mean_gain(self) -> Iterator[Block]:
        study, mean = self.study, self.study.choice.mean_gain
        if mean is None:
            return
        counted = study.choice.gain[:, 0] > -np.inf
        if self.rules.is_j48:
            fair = j48.counts_towards_mean(study.data.features, len(study.training))
            if names := [study.data.features[at].name for at in np.flatnonzero(counted & ~fair)]:
                yield sentence(phrase("many_values", names=few(names)))
            counted &= fair
        if counted.any():
            gains = np.maximum(study.choice.gain[counted, 0], 0) * self.rules.bit
            n = len(gains)
            first, *rest = self.pen.series(gains, lambda at: self.figure(gains[at]), PLUS)
            parts = [
                f.row(f.sign("("), first),
                *rest,
                f.row(f.sign(")"), f.operator("/"), self.count(n)),
            ]
            result = self.figure(mean[0] * self.rules.bit)
            yield equation(phrase("mean_gain"), f.symbol("ḡ"), parts, result)

    def _impurity(
        self, caption: Message | None, rows: Term, summary: Summary, at: int, flow: Flow
    ) -> Block:
        value, weight = summary.value[at], float(summary.weight[at])
        if isinstance(self.criterion, ClassCriterion):
            terms = self.criterion.written(value[value > 0], self.pen)
        else:
            y = self.study.data.y[flow.rows]
            terms = SQUARED_ERROR.written(y, flow.amounts, float(value[0]), self.pen)
        result = self.figure(self.shown(weight, summary.impurity[at]))
        return equation(caption, f.applied(self.criterion.symbol, rows), terms, result)

    def _column(self, division: Division) -> Term:
        name = division.spec.name
        return f.name(name) if width(name) <= LONGEST_NAME else f.symbol("A")

    def _of_split(self, head: Term, division: Division, rows: Term = D) -> Term:
        return f.applied(head, rows, f.sign(","), self._column(division))

    def _gain(self, division: Division, rows: Term) -> Iterator[Block]:
        known, branches = float(division.whole.weight[0]), division.branches
        is_sum = self.rules.task == "regression"
        weights, impurities = (
            each[branches.weight > 0] for each in (branches.weight, branches.impurity)
        )

        def term(at: int) -> Term:
            impurity = self.figure(self.shown(weights[at], impurities[at]))
            return (
                impurity if is_sum else f.row(self.pen.share(weights[at], known), TIMES, impurity)
            )

        sizes = self.shown(known, 1) * weights * impurities / known
        symbol, head = self.criterion.symbol, self.criterion.gain_symbol
        before_name = f.applied(symbol, rows)
        after_name = f.applied(symbol, rows, self.criterion.given, self._column(division))
        before = self.figure(self.shown(known, division.whole.impurity[0]))
        after = self.figure(self.shown(known, division.after))
        caption = of_criterion(self.rules, "after")
        yield equation(caption, after_name, self.pen.series(sizes, term, PLUS), after)

        gain = division.gain * self.rules.impurity_unit
        share = known / self.study.weight
        sides = [f.joined(MINUS, [before_name, after_name]), f.joined(MINUS, [before, after])]
        if is_sum:
            sides = [[f.fraction(f.row(before, MINUS, after), self.count(known))]]
        caption, name = of_criterion(self.rules, "gain"), self._of_split(head, division, rows)
        label = phrase("of_known", measure=caption) if division.missing else caption
        yield equation(label, name, *sides, self.figure(gain / share))
        if division.missing:
            product = [self.pen.share(known, self.study.weight), self.figure(gain / share)]
            sides = [f.joined(TIMES, [RHO, name]), f.joined(TIMES, product)]
            yield equation(caption, self._of_split(head, division), *sides, self.figure(gain))

    def _ratio(self, division: Division) -> Iterator[Block]:
        bit, weight = self.rules.bit, self.study.weight
        gain, name = division.gain * bit, self._of_split(f.symbol("g"), division)
        if division.n_cuts:
            charge = f.fraction(
                f.row(self.pen.log, self.count(division.n_cuts)), self.count(weight)
            )
            side = f.joined(MINUS, [self.figure(gain), charge])
            gain, name = gain - division.penalty * bit, self._of_split(f.symbol("g′"), division)
            yield equation(phrase("penalty", n=division.n_cuts), name, side, self.figure(gain))
        if division.score == -np.inf:
            yield sentence(phrase("nothing_left"))
            return
        weights = np.append(division.branches.weight, division.missing)
        terms = ENTROPY.written(weights[weights > 0], self.pen)
        information = self.figure(division.split_information * bit)
        spread = f.applied(f.subscript(f.symbol("H"), "A"), D)
        caption = phrase("split_information_gaps" if division.missing else "split_information")
        yield equation(caption, spread, terms, information)
        yield equation(
            phrase("ratio"),
            self._of_split(f.subscript(f.symbol("g"), "R"), division),
            f.fraction(name, spread),
            f.fraction(self.figure(gain), information),
            self.figure(division.score),
        )

    def _gaps(self, division: Division) -> Block:
        text, weights = self.pen.count_text, division.branches.weight
        if self.rules.uses_surrogates:
            return sentence(phrase("gaps_surrogates"))
        total = float(weights.sum())
        shares = [
            f"{text(weights[at])}/{text(total)} ({division.label(at)})"
            for at in np.flatnonzero(weights)[: MOST_WORKED_BRANCHES + 1].tolist()
        ]
        told = phrase("gaps_fractions", shares=few(shares, MOST_WORKED_BRANCHES))
        return sentence(told, phrase("ask_gaps"))

    def _branch_table(self, division: Division) -> Iterator[Block]:
        branches, levels = division.branches, self.study.data.target.levels
        text, count = self.pen.text, self.pen.count_text
        present = np.flatnonzero(self.study.summary.value[0]) if levels else np.zeros(1, np.intp)
        is_wide = len(present) > MOST_CLASS_COLUMNS
        middle: list[str | Message] = [phrase("classes" if is_wide else "mean")]
        if levels and not is_wide:
            middle = [levels[label] for label in present]

        def cells(branch: int) -> list[str]:
            weight, value = branches.weight[branch], branches.value[branch]
            if is_wide:
                largest = np.argsort(-value, kind="stable")[: np.count_nonzero(value)]
                each = [f"{levels[label]} {count(value[label])}" for label in largest[:4]]
                figures = [", ".join(map(str, few(each, 3)))]
            else:
                figures = [(count if levels else text)(each) for each in value[present]]
            test = shortened(division.label(branch)).removeprefix("= ")
            label = f"D{f.lowered(str(branch + 1))}: {test}"
            return [
                label,
                count(weight),
                *figures,
                text(self.shown(weight, branches.impurity[branch])),
            ]

        listed = _largest(branches.weight, MOST_LISTED_BRANCHES)
        head = [phrase("branch"), phrase("rows"), *middle, self.criterion.symbol["text"]]
        yield table(head, map(cells, listed))
        if len(listed) < len(branches.weight):
            yield sentence(phrase("largest_branches", n=len(listed), total=len(branches.weight)))


def _largest(sizes: Floats, most: int) -> list[int]:
    """The places of the largest, in their own order."""
    return sorted(np.argsort(-sizes, kind="stable")[:most].tolist())
