"""How well one split imitates another, by which surrogates are found."""

from __future__ import annotations

import numpy as np

from dtree_core.arrays import Array, Floats
from dtree_core.criteria.base import NumberCriterion, Spread


class Agreement(NumberCriterion):
    """With a target of +1 or −1, the weight that a cut sorts correctly."""

    def pivot(self, total: Array, left: Array, weight: Array, spread: Spread) -> Floats:
        return spread(total / 2)

    def scale(self, left: Array, weight: Array) -> Floats:
        return weight * 0.5

    def gain(self, lean: Floats, scale: Floats) -> Floats:
        gain: Floats = np.abs(lean) + scale
        return gain


AGREEMENT = Agreement()
