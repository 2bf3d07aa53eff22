"""An example of a new export: one JSON object a line, for each leaf."""

from __future__ import annotations

import json

from dtree_core.conditions import leaf_rules
from dtree_core.messages import Language
from dtree_core.model import Model


def to_json_lines(model: Model, language: Language) -> str:
    predictions = model.node_predictions
    return "".join(
        json.dumps({"if": list(map(str, conditions)), "then": predictions[leaf]}) + "\n"
        for leaf, conditions in leaf_rules(model.tree, model.features)
    )
