"""How the figures of the working are rounded, and written into formulas."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

from dtree_core import formula as f
from dtree_core.arrays import Floats
from dtree_core.formula import MINUS, PLUS, Term

MOST_TERMS = 12  # of a sum


@dataclass(frozen=True)
class Rounding:
    decimals: int = 3

    def text(self, value: float) -> str:
        """What would round to zero keeps two digits."""
        spec = f".{self.decimals}f"
        if 0 < abs(value) < 10**-self.decimals:
            spec = ".1e" if abs(value) < 1e-6 else f".{1 - math.floor(math.log10(abs(value)))}f"
        elif abs(value) >= 1e15:
            spec = f".{self.decimals}e"
        return format(value + 0.0, spec).replace("-", "−")

    def showing(self, small: float) -> Rounding:
        """With more decimals, if that is what it takes to show three digits of a small figure."""
        needed = 2 - math.floor(math.log10(small)) if 0 < small < 1 else 0
        return Rounding(max(self.decimals, min(needed, 15)))

    def count_text(self, weight: float) -> str:
        """Rows or their weight: whole numbers stay whole."""
        is_whole = abs(weight - round(weight)) <= 1e-12 * abs(weight) < 1e3
        return str(round(weight)).replace("-", "−") if is_whole else self.text(weight)

    def percent(self, share: float) -> str:
        return f"{100 * share:.{max(self.decimals - 2, 1)}f}%"

    def figure(self, value: float) -> Term:
        return f.figure(self.text(value))

    def count(self, weight: float) -> Term:
        return f.figure(self.count_text(weight))

    def share(self, part: float, whole: float) -> Term:
        return f.fraction(self.count(part), self.count(whole))

    def series(self, sizes: Floats, term: Callable[[int], Term], between: Term) -> list[Term]:
        """Terms of these sizes. In a long sum, all but the first few are given as one figure."""
        if len(sizes) <= MOST_TERMS:
            return f.joined(between, map(term, range(len(sizes))))
        n_shown = MOST_TERMS // 2
        total = float(sizes[n_shown:].sum())
        rest = f.remainder(self.figure(abs(total)), len(sizes) - n_shown)
        sign = PLUS if (total >= 0) == (between is PLUS) else MINUS
        return [*f.joined(between, map(term, range(n_shown))), f.row(sign, rest)]


@dataclass(frozen=True)
class Pen(Rounding):
    """A rounding that also knows the base of the logarithms."""

    bit: float = 1.0  # in their unit

    @property
    def log(self) -> Term:
        return f.subscript(f.function("log"), 2) if self.bit == 1 else f.function("ln")
