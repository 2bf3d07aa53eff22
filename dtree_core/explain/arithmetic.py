"""The textbook's formulas with a node's numbers filled in, in Li Hang's notation."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np

from dtree_core.arrays import Floats
from dtree_core.explain import formula as f
from dtree_core.explain.alignment import width
from dtree_core.explain.document import Block, Rounding, equation, few, phrase, sentence, table
from dtree_core.explain.formula import MINUS, PLUS, TIMES, Term
from dtree_core.explain.study import Division, Study
from dtree_core.grow import j48
from dtree_core.messages import Message
from dtree_core.routing import Flow
from dtree_core.tree import Summary

MOST_TERMS = 12  # of a sum; the smaller ones are given as one figure
MOST_WORKED_BRANCHES = 6
MOST_LISTED_BRANCHES = 200
MOST_CLASS_COLUMNS = 4
LONGEST_NAME = 18  # a column with a longer name is `A` in formulas

D, KNOWN, RHO = f.symbol("D"), f.tilde(f.symbol("D")), f.symbol("ρ")
_NAMES = {"entropy": f.symbol("H"), "gini": f.function("Gini"), "squared_error": f.function("SSE")}


class Arithmetic:
    def __init__(self, study: Study, rounding: Rounding) -> None:
        self.study, self.rules, self.rounding = study, study.rules, rounding
        self.figure, self.count = rounding.figure, rounding.count
        self.criterion = self.rules.criterion
        self.name = _NAMES[self.criterion]
        natural = self.rules.log_base == "e"
        self.log = f.function("ln") if natural else f.subscript(f.function("log"), 2)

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
        yield self._impurity(phrase(self.criterion), D, study.summary, 0, study.flow)

    def of_division(self, division: Division) -> Iterator[Block]:
        yield from self._branch_table(division)
        rows = D
        if division.missing:
            rows, known = KNOWN, float(division.whole.weight[0])
            share = self._share(known, self.study.weight)
            yield equation(
                phrase("known_share"), RHO, share, self.figure(known / self.study.weight)
            )
            caption = phrase("of_known", measure=phrase(self.criterion))
            yield self._impurity(caption, KNOWN, division.whole, 0, division.known)
        branches = division.branches
        if len(branches.weight) <= MOST_WORKED_BRANCHES:
            for place, branch in enumerate(np.flatnonzero(branches.impurity).tolist()):
                label = None if place else phrase("of_branches", measure=phrase(self.criterion))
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
            first, *rest = _sum(gains, lambda at: self.figure(gains[at]), PLUS, self.rounding)
            parts = [
                f.row(f.sign("("), first),
                *rest,
                f.row(f.sign(")"), f.operator("/"), self.count(n)),
            ]
            result = self.figure(mean[0] * self.rules.bit)
            yield equation(phrase("mean_gain"), f.symbol("ḡ"), parts, result)

    def _share(self, part: float, whole: float) -> Term:
        return f.fraction(self.count(part), self.count(whole))

    def _impurity(
        self, caption: Message | None, rows: Term, summary: Summary, at: int, flow: Flow
    ) -> Block:
        value, weight = summary.value[at], float(summary.weight[at])
        if self.criterion == "entropy":
            terms = self._entropy(value)
        elif self.criterion == "gini":
            counts = value[value > 0]
            squares = _sum(
                (counts / weight) ** 2,
                lambda k: f.squared(self._share(counts[k], weight)),
                MINUS,
                self.rounding,
            )
            terms = [f.constant("1"), f.row(MINUS, squares[0]), *squares[1:]]
        else:
            terms = self._squared_errors(flow, float(value[0]))
        result = self.figure(self.shown(weight, summary.impurity[at]))
        return equation(caption, f.applied(self.name, rows), terms, result)

    def _entropy(self, weights: Floats) -> list[Term]:
        weights, total = weights[weights > 0], float(weights.sum())
        sizes = weights / total * np.log2(weights / total) * self.rules.bit

        def term(at: int) -> Term:
            share = self._share(weights[at], total)
            return f.row(share, self.log, share)

        first, *rest = _sum(sizes, term, MINUS, self.rounding)
        return [f.row(f.sign("−"), first), *rest]

    def _squared_errors(self, flow: Flow, mean: float) -> list[Term]:
        y, weights = self.study.data.y[flow.rows], flow.amounts
        less = (MINUS if mean >= 0 else PLUS, self.figure(abs(mean)))

        def term(at: int) -> Term:
            square = f.squared(f.figure(f"{y[at]:.15g}".replace("-", "−")), *less)
            return square if weights[at] == 1 else f.row(self.count(weights[at]), TIMES, square)

        return _sum(weights * (y - mean) ** 2, term, PLUS, self.rounding)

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
            return impurity if is_sum else f.row(self._share(weights[at], known), TIMES, impurity)

        sizes = self.shown(known, 1) * weights * impurities / known
        before_name, after_name = (
            f.applied(self.name, rows),
            self._of_split(self.name, division, rows),
        )
        head = f.row(f.symbol("Δ"), f.function("MSE") if is_sum else self.name)
        if self.criterion == "entropy":
            head = f.symbol("g")
            after_name = f.applied(self.name, rows, f.operator("|"), self._column(division))
        before = self.figure(self.shown(known, division.whole.impurity[0]))
        after = self.figure(self.shown(known, division.after))
        caption = phrase(f"after_{self.criterion}")
        yield equation(caption, after_name, _sum(sizes, term, PLUS, self.rounding), after)

        gain = division.gain * self.rules.impurity_unit
        share = known / self.study.weight
        sides = [f.joined(MINUS, [before_name, after_name]), f.joined(MINUS, [before, after])]
        if is_sum:
            sides = [[f.fraction(f.row(before, MINUS, after), self.count(known))]]
        caption, name = phrase(f"gain_{self.criterion}"), self._of_split(head, division, rows)
        label = phrase("of_known", measure=caption) if division.missing else caption
        yield equation(label, name, *sides, self.figure(gain / share))
        if division.missing:
            product = [self._share(known, self.study.weight), self.figure(gain / share)]
            sides = [f.joined(TIMES, [RHO, name]), f.joined(TIMES, product)]
            yield equation(caption, self._of_split(head, division), *sides, self.figure(gain))

    def _ratio(self, division: Division) -> Iterator[Block]:
        bit, weight = self.rules.bit, self.study.weight
        gain, name = division.gain * bit, self._of_split(f.symbol("g"), division)
        if division.n_cuts:
            charge = f.fraction(f.row(self.log, self.count(division.n_cuts)), self.count(weight))
            side = f.joined(MINUS, [self.figure(gain), charge])
            gain, name = gain - division.penalty * bit, self._of_split(f.symbol("g′"), division)
            yield equation(phrase("penalty", n=division.n_cuts), name, side, self.figure(gain))
        if division.score == -np.inf:
            yield sentence(phrase("nothing_left"))
            return
        terms = self._entropy(np.append(division.branches.weight, division.missing))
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
        text, weights = self.rounding.count_text, division.branches.weight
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
        text, count = self.rounding.text, self.rounding.count_text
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
        head = [phrase("branch"), phrase("rows"), *middle, self.name["text"]]
        yield table(head, map(cells, listed))
        if len(listed) < len(branches.weight):
            yield sentence(phrase("largest_branches", n=len(listed), total=len(branches.weight)))


def shortened(label: str) -> str:
    """A long set of values, cut after a whole value."""
    start = max(label.find("∈ {"), label.find("∉ {"))
    cut = label.find(", ", start + 60) if start >= 0 else -1
    return label if cut < 0 else f"{label[:cut]}, …}}"


def _largest(sizes: Floats, most: int) -> list[int]:
    """The places of the largest, in their own order."""
    return sorted(np.argsort(-sizes, kind="stable")[:most].tolist())


def _sum(
    sizes: Floats, term: Callable[[int], Term], between: Term, rounding: Rounding
) -> list[Term]:
    """The terms of these sizes. In a long sum, all but the first few are given as one figure."""
    if len(sizes) <= MOST_TERMS:
        return f.joined(between, map(term, range(len(sizes))))
    n_shown = MOST_TERMS // 2
    total = float(sizes[n_shown:].sum())
    rest = f.remainder(rounding.figure(abs(total)), len(sizes) - n_shown)
    is_added = (total >= 0) == (between is PLUS)
    return [*f.joined(between, map(term, range(n_shown))), f.row(PLUS if is_added else MINUS, rest)]
