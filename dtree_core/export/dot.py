"""Graphviz's DOT language."""

from __future__ import annotations

import textwrap

from dtree_core import describe
from dtree_core.export.wording import Wording, one_line
from dtree_core.messages import Language
from dtree_core.model import Model

_LONGEST_LINE = 120  # characters
_HEAD = """digraph tree {
  graph [ordering=out];
  node [shape=box, style="rounded,filled", fillcolor=white, fontname="sans-serif"];
  edge [fontname="sans-serif"];
"""
# In a label, Graphviz gives a meaning to backslashes and to HTML entities.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def to_dot(model: Model, language: Language) -> str:
    words, tree, statements = Wording(model, language), model.tree, []
    for node in range(tree.n_nodes):
        if tree.is_leaf[node]:
            heading, look = words.prediction(node), ', fillcolor="#ecedfd"'
        else:
            heading, look = describe.question(tree, model.features, node).name, ""
        label = _quoted(heading, words.rows(node), words.classes(node))
        statements.append(f"  {node} [label={label}{look}];\n")
        if node:
            label = _quoted(describe.label(tree, model.features, node))
            statements.append(f"  {tree.parent[node]} -> {node} [label={label}];\n")
    return _HEAD + "".join(statements) + "}\n"


def _quoted(*texts: str) -> str:
    """One text below the other. Graphviz limits the length of a string, but not of a sum."""
    lines = [
        line.translate(_ESCAPES)
        for text in map(one_line, filter(None, texts))
        for line in (textwrap.wrap(text, _LONGEST_LINE) if len(text) > _LONGEST_LINE else [text])
    ]
    return '"' + ("\\n" if len(lines) <= 10 else '\\n" + "').join(lines) + '"'
