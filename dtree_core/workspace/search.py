"""Find nodes by the words on their lines."""

from __future__ import annotations

import unicodedata
from typing import TypedDict

from dtree_core import describe
from dtree_core.progress import Progress, Work
from dtree_core.workspace import Project, Workspace, command
from dtree_core.workspace.shown import Shown, shown_tree

_NODES_PER_REPORT = 2000
_AS_TYPED = str.maketrans({"≤": "<=", "≠": "!=", "−": "-", " ": None})


class FoundNode(TypedDict):
    node: int | None
    position: int  # among the matches, from 1
    total: int


@command
def find_node(
    workspace: Workspace, *, project: Project, text: str, turn: int, ghosts: bool, step: int | None
) -> Work[FoundNode]:
    """One of the nodes whose condition, or whose prediction as a leaf, holds the text."""
    shown = yield from shown_tree(workspace, project, ghosts=ghosts, step=step)
    lines = yield from workspace.remember("words", [project, ghosts, step], lambda: _words(shown))
    wanted = _plain(text)
    matches = [id for id, words in lines.items() if wanted in words]
    if not matches:
        return {"node": None, "position": 0, "total": 0}
    turn %= len(matches)
    return {"node": matches[turn], "position": turn + 1, "total": len(matches)}


def _words(shown: Shown) -> Work[dict[int, str]]:
    ids, words = shown.in_reading_order(shown.present).tolist(), {}
    for done, id in enumerate(ids, 1):
        tree, node = shown.locate(id)
        answer = describe.prediction(tree, shown.model.target, node) if tree.is_leaf[node] else ""
        words[id] = _plain(f"{shown.condition(id)}→{answer}")
        if done % _NODES_PER_REPORT == 0:
            yield Progress("searching", done / len(ids))
    return words


def _plain(text: str) -> str:
    """Without case, spaces or full-width forms, and with signs as a keyboard has them."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_AS_TYPED)
