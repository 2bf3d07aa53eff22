"""A tree knows its classes as text. Classes that came from Python go back in the type they had."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from dtree_core.model import Model

Label: TypeAlias = str | int | float | bool


@dataclass(frozen=True, eq=False)
class LabelledModel(Model):
    labels: tuple[Label, ...]  # one for each level of the target


def with_labels(model: Model, labels: list[object]) -> Model:
    """Only numbers and truth values are worth keeping: anything else is known by its text."""
    kept = tuple(label for label in labels if isinstance(label, int | float))
    if not kept or len(kept) < len(labels):
        return model
    return LabelledModel(**vars(model), labels=kept)


def labels_of(model: Model) -> tuple[Label, ...]:
    return model.labels if isinstance(model, LabelledModel) else model.target.levels


def node_predictions(model: Model) -> list[Label]:
    """Each node's class or mean."""
    labels, predictions = labels_of(model), model.tree.prediction.tolist()
    return [labels[index] for index in predictions] if labels else list(predictions)
