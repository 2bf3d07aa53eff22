"""Set validation rows aside, grow a tree, and prune it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtree_core.arrays import Ints
from dtree_core.dataset import Dataset
from dtree_core.folds import assign_folds, hold_out, shuffled
from dtree_core.grow import Edit, grow, grow_each, prepare
from dtree_core.grow.columns import Columns
from dtree_core.grow.edits import awake
from dtree_core.messages import InputError, Message
from dtree_core.model import Model
from dtree_core.progress import Work, as_part
from dtree_core.prune import METHODS
from dtree_core.prune.method import Evidence, Judging, Pricing, Verdicts
from dtree_core.prune.same_class import fold_same_class
from dtree_core.prune.subtrees import ErrorCurve, Subtrees
from dtree_core.routing import Flow, rows_at
from dtree_core.rules import Rules
from dtree_core.settings import SETTINGS, resolve
from dtree_core.tree import Tree

_CELLS_AT_ONCE = 300_000  # folds grow side by side while they have no more cells together


@dataclass(frozen=True, eq=False)
class Fit:
    """A model together with how it came about."""

    model: Model
    given: Dataset  # as it was passed in
    given_validation: Dataset | None
    edits: tuple[Edit, ...]  # those that are awake
    data: Dataset  # with class weights applied
    training: Ints  # the rows of `data` that grew the tree
    validation: Dataset | None  # the rows held out, or those of the second file
    grown: Tree
    verdicts: Verdicts | None  # from a method that judges nodes
    subtrees: Subtrees | None  # from a method with an α
    curve: ErrorCurve | None  # of those subtrees, if they were validated
    step: int | None  # which of them is the model's
    notes: tuple[Message, ...]

    @property
    def rules(self) -> Rules:
        return self.model.rules

    @property
    def tree(self) -> Tree:
        return self.model.tree

    def rows_at(self, node: int, tree: Tree | None = None) -> Flow:
        """The training rows at a node of the model's tree, or of another tree of this fit."""
        everyone = self.data.flow(np.sort(self.training))
        return rows_at(tree or self.tree, self.data.cells, everyone, node)


def fit(
    data: Dataset,
    settings: Mapping[str, object],
    *,
    edits: Sequence[Edit] = (),
    validation: Dataset | None = None,
    previous: Fit | None = None,
) -> Work[Fit]:
    """`validation` comes from `data.like`. What still holds of `previous` is not done again."""
    has_file = validation is not None
    rules, notes = resolve(settings, data.task, data.n_rows, has_validation_file=has_file)
    edits, method, before = tuple(awake(edits, data, rules)), METHODS[rules.prune], previous
    if before and not (
        before.given is data
        and before.given_validation is validation
        and before.edits == edits
        and _growing(before.rules) == _growing(rules)
    ):
        before = None

    columns = None
    if before:
        weighted, training, held, grown = (
            before.data,
            before.training,
            before.validation,
            before.grown,
        )
    else:
        is_auto = settings.get("algorithm") in (None, "auto")
        weighted, training, held = _divide(data, validation, rules, is_auto)
        prepared = yield from prepare(weighted, rules)
        columns = prepared.copy() if rules.validation == "folds" else None
        grown = yield from grow(weighted, rules, prepared, training, edits)

    tree, verdicts, subtrees, curve, step, alpha = grown, None, None, None, None, None
    if isinstance(method, Judging):
        tree, verdicts = yield from method.prune(grown, rules, Evidence(weighted, training, held))
    elif isinstance(method, Pricing):
        if before and before.subtrees and _pricing(before.rules) == _pricing(rules):
            subtrees, curve = before.subtrees, before.curve
        else:
            subtrees = Subtrees.of(grown, method, rules)
            if held is not None:
                losses = subtrees.losses(held, rules.validation_loss)
                curve = ErrorCurve.of(losses, held.flow().amounts)
            elif rules.validation == "folds" and data.n_rows > 1:
                columns = columns or (yield from prepare(weighted, rules))
                curve = yield from _cross_validate(
                    weighted, rules, columns, training, edits, subtrees
                )
        alpha = _chosen_alpha(rules, subtrees, curve)
        step = int(subtrees.step_at(alpha))
        tree = subtrees.subtree(step)
    if rules.fold_same_class:
        tree = fold_same_class(tree)

    return Fit(
        Model(data.features, data.target, rules, tree, len(training), alpha),
        given=data,
        given_validation=validation,
        edits=edits,
        data=weighted,
        training=training,
        validation=held,
        grown=grown,
        verdicts=verdicts,
        subtrees=subtrees,
        curve=curve,
        step=step,
        notes=(*data.notes, *notes),
    )


def _growing(rules: Rules) -> list[object]:
    """What the grown tree depends on."""
    held_out = "none" if rules.validation == "folds" else rules.validation
    groups = ("growing", "limits", "ties")
    names = [name for name, setting in SETTINGS.items() if setting.group in groups]
    names += ["algorithm", "validation_share", "validation_rows", "random_state"]
    return [held_out, *(getattr(rules, name) for name in names)]


def _pricing(rules: Rules) -> Rules:
    """The rules, less those that only pick among the subtrees."""
    return replace(rules, alpha=None, selection="min", fold_same_class=False)


def _divide(
    data: Dataset, second_file: Dataset | None, rules: Rules, is_auto: bool
) -> tuple[Dataset, Ints, Dataset | None]:
    """The weighted rows, those among them to grow on, and the rows to validate on."""
    if is_auto and data.weights is not None and data.weights.mean() < 1:
        data = replace(data, weights=data.weights / data.weights.mean())  # its limits count rows
    if rules.class_weight != "equal":
        by_class = data.class_weights(rules.class_weight)
        data, second_file = (
            data.reweighted(by_class),
            second_file and second_file.reweighted(by_class),
        )

    # Floats add up differently in another order, so they are put in an order of their own.
    has_fractions = not rules.uses_surrogates and data.has_gaps.any()
    whole = data.task == "classification" and data.weights is None and not has_fractions
    rows = np.arange(data.n_rows) if whole else shuffled(data)
    if rules.validation in ("none", "folds"):
        return data, rows, None
    if rules.validation == "file":
        if second_file is None:
            raise InputError("fit.no_validation_file")
        return data, rows, second_file
    if rules.validation == "share":
        held = hold_out(data, rules.validation_share, rules.random_state)
    else:
        if (last := max(rules.validation_rows, default=0)) > data.table_rows[-1]:
            raise InputError("fit.no_such_row", row=last + 1, n=data.table_rows[-1] + 1)
        held = np.flatnonzero(np.isin(data.table_rows, rules.validation_rows))
    if not 0 < len(held) < data.n_rows:
        raise InputError("fit.cannot_hold_out", n_held=len(held), n=data.n_rows)
    is_held = np.zeros(data.n_rows, dtype=bool)
    is_held[held] = True
    return data, rows[~is_held[rows]], data.take(held)


def _cross_validate(
    data: Dataset,
    rules: Rules,
    columns: Columns,
    rows: Ints,
    edits: Sequence[Edit],
    subtrees: Subtrees,
) -> Work[ErrorCurve]:
    """Each subtree stands for a range of α, in the middle of which every fold's tree is cut."""
    method, alphas = METHODS[rules.prune], subtrees.alphas
    assert isinstance(method, Pricing)
    middles = np.append(np.sqrt(alphas[:-1]) * np.sqrt(alphas[1:]), np.inf)
    n_folds = min(rules.folds, data.n_rows)
    fold_of = assign_folds(data, n_folds, rules.random_state)[rows]
    losses = np.zeros((2, len(alphas)))
    at_once = max(_CELLS_AT_ONCE // data.cells.size, 1)
    batches = [range(first, min(first + at_once, n_folds)) for first in range(0, n_folds, at_once)]
    for number, folds in enumerate(batches):
        growth = grow_each(data, rules, columns, [rows[fold_of != fold] for fold in folds], edits)
        trees = yield from as_part(growth, "validating", number, len(batches))
        for fold, tree in zip(folds, trees, strict=True):
            theirs = Subtrees.of(tree, method, rules)
            scale = 1 if method.per_row else tree.weight[0] / subtrees.tree.weight[0]
            each = theirs.losses(data, rules.validation_loss, rows[fold_of == fold])
            losses += each[:, theirs.step_at(middles * scale)]
    return ErrorCurve.of(losses, data.flow().amounts)


def _chosen_alpha(rules: Rules, subtrees: Subtrees, curve: ErrorCurve | None) -> float:
    if rules.alpha is not None or curve is None:
        return rules.alpha or 0.0
    return float(subtrees.alphas[curve.lowest if rules.selection == "min" else curve.within_one_se])
