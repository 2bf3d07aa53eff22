"""A Python module that needs no library: the tree as a flat table, and the code to follow it.

Nested `if`s would stop compiling at 100 levels, and could not send a row down several branches.
"""

from __future__ import annotations

from pathlib import Path
from string import Template
from typing import Any

from dtree_core.arrays import TOLERANCE
from dtree_core.export.routes import Choice, Cut, majority_child, tests_at
from dtree_core.export.wording import Wording
from dtree_core.messages import Language
from dtree_core.model import Model
from dtree_core.plain_text import one_line
from dtree_core.table.column import ColumnSpec
from dtree_core.table.numbers import MOST_DIGITS
from dtree_core.table.words import ALWAYS_GAPS, GAPS_AMONG_NUMBERS, YES_NO, YES_NO_LETTERS


def to_python(model: Model, language: Language) -> str:
    words, tree, labels = Wording(model, language), model.tree, model.labels
    specs = [model.features[feature] for feature in model.tested_features]
    nodes = [
        f"    {node}: {_node(model, node)!r},  # {one_line(words.condition(node))}\n"
        for node in range(tree.n_nodes)
    ]
    template = Template(Path(__file__).with_name("python.template").read_text(encoding="utf-8"))
    return template.substitute(
        about=words.say("python_about"),
        title=one_line(words.title()),
        summary=words.summary(),
        classes=repr([] if tree.class_order is None else [labels[i] for i in tree.class_order]),
        columns="".join(f"    {spec.name!r}: {_column(spec)!r},\n" for spec in specs),
        nodes="".join(nodes),
        gaps=repr(sorted(ALWAYS_GAPS)),
        gaps_among_numbers=repr(sorted(GAPS_AMONG_NUMBERS)),
        yes_no=repr(sorted(YES_NO | YES_NO_LETTERS)),
        most_digits=MOST_DIGITS,
        tolerance=repr(TOLERANCE),
    )


def _column(spec: ColumnSpec) -> dict[str, object]:
    entries = {
        "kind": spec.kind,
        "values": list(spec.levels),
        "merged": dict(spec.aliases),
        "gaps": list(spec.missing),
        "unit": spec.unit,
    }
    return {key: value for key, value in entries.items() if value}


def _node(model: Model, node: int) -> dict[str, Any]:
    tree, labels = model.tree, model.labels
    answer: Any = tree.answer[node].tolist()
    answer = {k: p for k, p in zip(labels, answer, strict=True) if p} if labels else answer[0]
    if tree.is_leaf[node]:
        return {"answer": answer}
    tests = [_test(test) for test in tests_at(model, node)]
    if (majority := majority_child(model, node)) is not None:
        return {"tests": tests, "majority": majority}
    shares = {child: float(tree.share[child]) for child in tree.children(node)}
    return {"tests": tests, "shares": shares, "answer": answer}


def _test(test: Cut | Choice) -> dict[str, object]:
    if isinstance(test, Cut):
        return {
            "column": test.spec.name,
            "at_most": test.threshold,
            "yes": test.low,
            "no": test.high,
        }
    branches = {level: child for child, levels in test.levels.items() for level in levels}
    others = {} if test.others is None else {"others": test.others}
    return {"column": test.spec.name, "branches": branches, **others}
