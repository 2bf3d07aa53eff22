"""One if-then rule for each leaf."""

from __future__ import annotations

from dtree_core.conditions import leaf_rules
from dtree_core.export.wording import Wording
from dtree_core.messages import Language
from dtree_core.model import Model
from dtree_core.plain_text import one_line


def to_rules(model: Model, language: Language) -> str:
    words, rules = Wording(model, language), []
    for leaf, conditions in leaf_rules(model.tree, model.features):
        rule = words.say(
            "rule" if conditions else "only_rule",
            conditions=words.say("and").join(map(str, conditions)),
            outcome=f"{model.target.name} = {words.prediction(leaf)}",
        )
        rules.append(one_line(f"{rule}  {words.evidence(leaf)}") + "\n")
    return "".join(rules)
