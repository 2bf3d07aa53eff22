"""What the formats for reading have in common: a node's words, and the order of the nodes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from dtree_core import describe
from dtree_core.messages import Language, catalogue, message
from dtree_core.model import Model
from dtree_core.tree import Tree

SECTION_DEPTH = 50  # a branch below this starts afresh, or a deep tree would be mostly margin


class Wording:
    def __init__(self, model: Model, language: Language) -> None:
        self.model, self.language = model, language
        self._texts = catalogue(language, "export")
        # After a class that ends in a digit, its count needs a sign to stand apart.
        self._times = "×" if any(name[-1:].isdigit() for name in model.target.levels) else ""

    def say(self, key: str, **values: object) -> str:
        return self._texts[key].format_map(values)

    def title(self) -> str:
        return self.say("title", target=self.model.target.name)

    def summary(self) -> str:
        model, tree = self.model, self.model.tree
        method = [model.rules.algorithm]
        if model.rules.prune != "none":
            method.append(self.say("pruning", method=model.rules.prune))
        if model.alpha is not None:
            method.append(f"α = {model.alpha:.6g}")
        size = [self._counted("leaves", tree.n_leaves), self._counted("nodes", tree.n_nodes)]
        return " · ".join([*size, self.say("depth", n=tree.max_depth), *method])

    def condition(self, node: int) -> str:
        if node == 0:
            return message("describe.all_rows").text(self.language)
        return describe.condition(self.model.tree, self.model.features, node)

    def prediction(self, node: int) -> str:
        return describe.prediction(self.model.tree, self.model.target, node)

    def rows(self, node: int) -> str:
        return self._counted("rows", float(self.model.tree.weight[node]))

    def classes(self, node: int) -> str:
        """Such as `no 2, yes 3`; empty for regression."""
        if not (levels := self.model.target.levels):
            return ""
        counts = zip(levels, self.model.tree.summary.value[node].tolist(), strict=True)
        return self.say("comma").join(
            f"{name} {self._times}{_amount(n)}" for name, n in counts if n
        )

    def evidence(self, node: int) -> str:
        """Such as `(5 rows: no 2, yes 3)`."""
        if classes := self.classes(node):
            return self.say("evidence", rows=self.rows(node), classes=classes)
        return self.say("evidence_rows", rows=self.rows(node))

    def _counted(self, noun: str, n: float) -> str:
        return self.say(f"{noun}_one" if n == 1 else noun, n=_amount(n))


def _amount(weight: float) -> str:
    return f"{weight:.3g}" if weight < 1 else f"{weight:.2f}".rstrip("0").rstrip(".")


class Line(NamedTuple):
    node: int
    depth: int  # within its section, whose first line has 0
    is_last: bool  # among its siblings
    is_continued: bool  # its children follow in a later section


def lines(tree: Tree) -> Iterator[Line]:
    """The nodes from the top of the list to its bottom."""
    first_child, n_children = tree.first_child.tolist(), tree.n_children.tolist()
    sections = [0]
    for root in sections:
        waiting = [(root, 0, True)]
        while waiting:
            node, depth, is_last = waiting.pop()
            is_continued = depth == SECTION_DEPTH and n_children[node] > 0
            yield Line(node, depth, is_last, is_continued)
            if is_continued:
                sections.append(node)
                continue
            last = first_child[node] + n_children[node] - 1
            for child in range(last, first_child[node] - 1, -1):
                waiting.append((child, depth + 1, child == last))
