"""The tree as an indented list in plain text."""

from __future__ import annotations

from dtree_core.export.wording import Wording, lines
from dtree_core.messages import Language
from dtree_core.model import Model
from dtree_core.plain_text import one_line


def to_text(model: Model, language: Language) -> str:
    words = Wording(model, language)
    written = [words.title()]
    margins = [""]  # of the children of the latest node at each depth
    for node, depth, is_last, is_continued in lines(model.tree):
        text = words.condition(node)
        if model.tree.is_leaf[node]:
            text += f" → {words.prediction(node)}"
        text += f"  {words.evidence(node)}"
        if is_continued:
            text += f"  {words.say('continued', node=node)}"
        if depth:
            margin = margins[depth - 1]
            margins[depth:] = [margin + ("   " if is_last else "│  ")]
            written.append(margin + ("└─ " if is_last else "├─ ") + text)
        else:
            written += ["", f"[{node}] {text}" if node else text]
    return "".join(f"{one_line(line)}\n" for line in [*written, "", words.summary()])
