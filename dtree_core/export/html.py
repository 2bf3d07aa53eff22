"""The collapsible list in HTML with no script: a page of its own, or a piece for a notebook."""

from __future__ import annotations

from dataclasses import replace
from html import escape
from itertools import pairwise
from pathlib import Path

from dtree_core import describe
from dtree_core.export.wording import Line, Wording, lines
from dtree_core.messages import Language
from dtree_core.model import Model
from dtree_core.tree import Stop

_MOST_OPEN_NODES = 200
_MOST_NOTEBOOK_NODES = 2000  # a notebook keeps its output in its file
_N_COLOURS = 10

_PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<main class="dtree dtree-page">
<h1>{title}</h1>
{tree}</main>
</body>
</html>
"""


def to_html(model: Model, language: Language) -> str:
    words = Wording(model, language)
    return _PAGE.format(
        language="zh-Hans" if language == "zh" else language,
        title=escape(words.title()),
        style=_style(),
        tree=_list(words, words.summary()),
    )


def to_notebook_html(model: Model) -> str:
    """A big tree is shown down to some depth, and says so."""
    words, tree = Wording(model, "en"), model.tree
    summary, depth = words.summary(), _depth_holding(model, _MOST_NOTEBOOK_NODES)
    if depth < tree.max_depth:
        words = Wording(replace(model, tree=tree.fold(tree.depth >= depth, Stop.NONE)), "en")
        summary += f" · {words.say('shown_to', depth=depth)}"
    return f'<style>{_style()}</style>\n<div class="dtree">\n{_list(words, summary)}</div>'


def _style() -> str:
    return Path(__file__).with_name("html.css").read_text(encoding="utf-8")


def _depth_holding(model: Model, n_nodes: int) -> int:
    """The greatest depth down to which the tree has no more than so many nodes, but at least 1."""
    return max(sum(level.stop <= n_nodes for level in model.tree.levels) - 1, 1)


def _list(words: Wording, summary: str) -> str:
    model = words.model
    legend = "".join(
        f'<span class="key"><i class="c{index % _N_COLOURS}"></i>{escape(name)}</span> '
        for index, name in enumerate(model.target.levels)
    )
    parts = [f'<p class="quiet">{escape(summary)}</p>\n', legend and f"<p>{legend}</p>\n"]
    open_depth = _depth_holding(model, _MOST_OPEN_NODES)
    for line, following in pairwise([*lines(model.tree), Line(0, 0, True, False)]):
        if line.depth == 0:
            parts.append(f'<ul id="node-{line.node}">' if line.node else "<ul>")
        if following.depth > line.depth:
            state = " open" if line.depth < open_depth else ""
            parts.append(f"<li><details{state}><summary>{_row(words, line)}</summary><ul>\n")
        else:
            parts.append(f'<li class="end">{_row(words, line)}</li>\n')
            parts.append("</ul></details></li>" * (line.depth - following.depth))
            parts.append("</ul>\n" * (following.depth == 0))
    return "".join(parts)


def _row(words: Wording, line: Line) -> str:
    tree, node = words.model.tree, line.node
    number = f"[{node}] " if node and not line.depth else ""
    parts = [f"<span>{number}{escape(words.condition(node))}</span>"]
    if tree.is_leaf[node]:
        parts.append(f"<b>→ {escape(words.prediction(node))}</b>")
    if tree.class_order is not None and tree.weight[node]:
        shares = enumerate(tree.answer[node].tolist())
        bar = (f'<i class="c{i % _N_COLOURS}" style="width:{p:.1%}"></i>' for i, p in shares if p)
        parts.append(f'<span class="bar">{"".join(bar)}</span>')
    remark = words.evidence(node)
    if tree.stop[node]:
        remark += f" {describe.stop_label(tree.stop[node]).text(words.language)}"
    parts.append(f'<span class="quiet">{escape(remark)}</span>')
    if line.is_continued:
        parts.append(f'<a href="#node-{node}">{words.say("continued", node=node)}</a>')
    return " ".join(parts)
