"""Graphviz's DOT language."""

from __future__ import annotations

import textwrap

import numpy as np

from dtree_core import describe
from dtree_core.export.wording import Wording
from dtree_core.messages import Language
from dtree_core.model import Model
from dtree_core.plain_text import one_line
from dtree_core.tree import Tree

_LONGEST_LINE = 120  # characters
_MOST_LAID_OUT_NODES = 2000  # past this, Graphviz can take many minutes to place them
_COLUMN_POINTS, _ROW_POINTS = 500, 70
_LOOKS = """\
  node [shape=box, style="rounded,filled", fillcolor=white, fontname="sans-serif"];
  edge [fontname="sans-serif"];
"""
# In a label, Graphviz gives a meaning to backslashes and to HTML entities.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def to_dot(model: Model, language: Language) -> str:
    words, tree, statements = Wording(model, language), model.tree, []
    places = _places(tree) if tree.n_nodes > _MOST_LAID_OUT_NODES else None
    for node in range(tree.n_nodes):
        if tree.is_leaf[node]:
            heading, look = words.prediction(node), ', fillcolor="#ecedfd"'
        else:
            heading, look = describe.question(tree, model.features, node).name, ""
        if places:
            look += f', pos="{places[node]}"'
        label = _quoted(heading, words.rows(node), words.classes(node))
        statements.append(f"  {node} [label={label}{look}];\n")
        if node:
            label = _quoted(describe.label(tree, model.features, node))
            statements.append(f"  {tree.parent[node]} -> {node} [label={label}];\n")
    layout = "layout=nop" if places else "ordering=out"
    return f"digraph tree {{\n  graph [{layout}];\n{_LOOKS}{''.join(statements)}}}\n"


def _places(tree: Tree) -> list[str]:
    """From left to right: each leaf has a row, and each other node is midway beside its leaves."""
    n_leaves = tree.sum_leaves(np.ones(tree.n_nodes))
    before, first_row = np.cumsum(n_leaves) - n_leaves, np.zeros(tree.n_nodes)
    for level in tree.levels[1:]:
        parents = tree.parent[level]
        first_row[level] = first_row[parents] + before[level] - before[tree.first_child[parents]]
    across, down = tree.depth * _COLUMN_POINTS, (first_row + n_leaves / 2) * _ROW_POINTS
    return [f"{x},{-y:.0f}" for x, y in zip(across.tolist(), down.tolist(), strict=True)]


def _quoted(*texts: str) -> str:
    """One text below the other. Graphviz limits the length of a string, but not of a sum."""
    lines = [
        line.translate(_ESCAPES)
        for text in map(one_line, filter(None, texts))
        for line in (textwrap.wrap(text, _LONGEST_LINE) if len(text) > _LONGEST_LINE else [text])
    ]
    return '"' + ("\\n" if len(lines) <= 10 else '\\n" + "').join(lines) + '"'
