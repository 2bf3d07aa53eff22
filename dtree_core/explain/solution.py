"""The working as a document: of one column, one node, or the whole tree, or as a worksheet."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypedDict

import numpy as np

from dtree_core import describe
from dtree_core.arrays import Ints
from dtree_core.choices import choice_name
from dtree_core.describe import shortened
from dtree_core.explain import ranking
from dtree_core.explain.arithmetic import Arithmetic
from dtree_core.explain.document import Block, Words, heading, phrase, sentence, table, words
from dtree_core.explain.options import options
from dtree_core.explain.pruning import instruction, judgement
from dtree_core.explain.steps import Steps
from dtree_core.explain.study import Division, Study
from dtree_core.explain.verdicts import place, score_name, surrogates, verdict
from dtree_core.explain.worksheet import blanked, later_node
from dtree_core.fit import Fit
from dtree_core.messages import Message
from dtree_core.plain_text import few
from dtree_core.progress import Progress, Work
from dtree_core.rounding import Rounding
from dtree_core.rules import Rules
from dtree_core.settings import SETTINGS

MOST_SPLITS = 40  # of a larger tree, only the splits that pruning keeps are worked out
MOST_WORKED_LINES = 2500  # the node that passes this is the last
MOST_COLUMNS = 12  # at a node
MOST_ROWS = 60  # of the table, and of the pruning's verdicts
MOST_WAYS = 20  # to split a column
MOST_TURNS = 4  # in the title of a node
MOST_LINES = 200  # of the finished tree


class Sheets(TypedDict):
    worksheet: list[Block]
    solution: list[Block]


def trail(fit: Fit, node: int) -> list[tuple[int, str | Message]]:
    """The nodes on the way from the root, by name. The middle of a long way is left out."""
    path = fit.grown.path(node)
    skipped = [(path[-MOST_TURNS - 1], "…")] if len(path) > MOST_TURNS + 1 else []
    return [(0, place(fit, 0)), *skipped, *((at, place(fit, at)) for at in path[1:][-MOST_TURNS:])]


def title(fit: Fit, node: int) -> str | Message:
    return " › ".join(str(name) for _, name in trail(fit, node)[1:]) or place(fit, node)


def of_column(arithmetic: Arithmetic, division: Division) -> Iterator[Block]:
    name, found = division.spec.name, options(arithmetic, division)
    yield heading(3, name)
    if found and len(found.scores) > 1:
        text = arithmetic.pen.text
        listed = np.sort(np.argsort(-found.scores, kind="stable")[:MOST_WAYS]).tolist()
        rows = [
            [shortened(found.label(at)), text(found.after[at]), text(found.scores[at])]
            for at in listed
        ]
        yield table([name, *found.head], rows)
        if len(listed) < len(found.scores):
            yield sentence(phrase("best_ways", n=len(listed), total=len(found.scores)))
    yield from arithmetic.of_division(division)


def of_node(fit: Fit, study: Study, rounding: Rounding) -> Sheets:
    blocks = list(_the_choice(fit, study, rounding))
    # Surrogates name the split that they stand in for.
    return {"worksheet": blanked(blocks), "solution": [*blocks, *surrogates(study, rounding)]}


def _the_choice(fit: Fit, study: Study, rounding: Rounding) -> Iterator[Block]:
    arithmetic, data = Arithmetic(study, rounding), study.data
    yield heading(2, title(fit, study.node))
    if study.weight:
        numbers = np.sort(data.table_rows[study.flow.rows])[: MOST_ROWS + 1] + 1
        yield sentence(
            phrase("row_numbers", rows=few(numbers.tolist(), MOST_ROWS)), phrase("ask_rows")
        )
        if data.target.levels:
            present = np.flatnonzero(study.summary.value[0])
            counts = [rounding.count_text(each) for each in study.summary.value[0, present]]
            told = [f"{data.target.levels[at]} {n}" for at, n in zip(present, counts, strict=True)]
            yield sentence(
                phrase("class_counts", counts=few(told, MOST_ROWS)), phrase("ask_counts")
            )
        yield from arithmetic.of_node()
    if study.has_candidates:
        # In the table's order, so that a worksheet does not give the ranking away.
        leading = {*study.ranking[:MOST_COLUMNS].tolist(), study.feature} - {-1}
        divisions = {at: each for at in sorted(leading) if (each := study.division(at))}
        for division in divisions.values():
            yield from of_column(arithmetic, division)
        yield heading(3, phrase("comparison"))
        if divisions:
            columns = [ranking.ranked(arithmetic, at) for at in divisions]
            rows = [[each["name"], *each["figures"]] for each in columns]
            yield table([phrase("column"), *ranking.head(arithmetic)], rows)
        if len(data.features) > MOST_COLUMNS:
            yield sentence(phrase("best_columns", n=len(divisions), total=len(data.features)))
        yield from arithmetic.mean_gain()
    yield from verdict(study, rounding)


def of_tree(fit: Fit, rounding: Rounding) -> Work[Sheets]:
    inner, solved, asked = np.flatnonzero(~fit.grown.is_leaf), list[Block](), list[Block]()
    wanted = inner if len(inner) <= MOST_SPLITS else np.sort(fit.tree.origin[~fit.tree.is_leaf])
    n_worked = n_lines = 0
    for node in wanted.tolist() or [0]:
        if n_lines > MOST_WORKED_LINES:
            break
        yield Progress("writing", max(n_lines / MOST_WORKED_LINES, n_worked / max(len(wanted), 1)))
        study, n_worked = Study(fit, node), n_worked + 1
        sheets, leaves = of_node(fit, study, rounding), _leaves(fit, node)
        worked = sheets["solution"] + leaves["solution"]
        n_lines += sum(len(each["rows"]) if each["kind"] == "table" else 2 for each in worked)
        solved += worked
        later = later_node(Arithmetic(study, rounding), n_worked, MOST_COLUMNS)
        asked += [*(later if node else sheets["worksheet"]), *leaves["worksheet"]]

    opening = [sentence(_the_method(fit)), *_the_limits(fit.rules), *_the_table(fit)]
    if n_worked < len(inner):
        opening.insert(1, sentence(phrase("first_splits", n=n_worked, total=len(inner))))
    pruning = _the_pruning(Steps.of(fit), rounding)
    closing = [heading(2, phrase("the_tree")), _outline(fit)]
    return {
        "worksheet": [*opening, *asked, *pruning["worksheet"], *blanked(closing)],
        "solution": [*opening, *solved, *pruning["solution"], *closing],
    }


def _the_method(fit: Fit) -> Message:
    rules = fit.rules
    return phrase(
        "method",
        target=fit.model.target.name,
        algorithm=choice_name("algorithm", rules.algorithm),
        measure=score_name(rules),
        logs=phrase("logs", base=rules.log_base) if rules.measure.in_bits else "",
    )


def _the_limits(rules: Rules) -> Iterator[Block]:
    names = [name for name, setting in SETTINGS.items() if setting.group == "limits"]
    changed = {n: getattr(rules, n) for n in names if getattr(rules, n) != getattr(Rules(), n)}
    if changed:
        limits = [phrase(f"limit_{name}", n=value) for name, value in changed.items()]
        yield sentence(phrase("limits", limits=limits))


def _the_table(fit: Fit) -> Iterator[Block]:
    data = fit.data
    if data.n_rows > MOST_ROWS or len(data.features) > MOST_COLUMNS:
        return
    specs, columns = [*data.features, data.target], [*data.cells, data.y]
    head: list[str | Message] = [phrase("row"), *(spec.name for spec in specs)]
    cells = [[str(row + 1) for row in data.table_rows]]
    cells += [[s.format(v) or "–" for v in each] for s, each in zip(specs, columns, strict=True)]
    if data.weights is not None:
        head.append(phrase("weight"))
        cells.append([f"{weight:g}" for weight in data.weights])
    yield table(head, zip(*cells, strict=True), len(head))
    held: Ints = np.delete(data.table_rows, fit.training) + 1
    if len(held):
        yield sentence(phrase("held_out", rows=held.tolist()))


def _leaves(fit: Fit, node: int) -> Sheets:
    tree, model = fit.grown, fit.model
    rows: list[list[str | Message]] = [
        [
            place(fit, leaf),
            describe.prediction(tree, model.target, leaf),
            describe.stop_label(tree.stop[leaf]),
        ]
        for leaf in [child for child in tree.children(node) if tree.is_leaf[child]][:MOST_ROWS]
    ]
    if not rows:
        return {"worksheet": [], "solution": []}
    head = [phrase("leaf"), phrase("prediction"), phrase("reason")]
    return {"worksheet": blanked([table(head, rows, n_given=0)]), "solution": [table(head, rows)]}


def _the_pruning(steps: Steps, rounding: Rounding) -> Sheets:
    n_steps, opening = len(steps.judged), list[Block]()
    if n_steps:
        opening += [heading(2, phrase("pruning")), sentence(instruction(steps.fit))]
    if n_steps > MOST_ROWS:
        opening.append(sentence(phrase("last_verdicts", n=MOST_ROWS, total=n_steps)))
    solved, asked = opening.copy(), opening.copy()
    for number, at in enumerate(range(n_steps)[-MOST_ROWS:], 1):
        judged = judgement(steps, at, rounding)
        blocks = [*judged.blocks, sentence(judged.sentence, phrase("ask_prune"))]
        solved += [heading(3, title(steps.fit, int(steps.judged[at]))), *blocks]
        asked += [heading(3, phrase("ask_judged", number=number)), *blanked(blocks)]
    return {"worksheet": asked, "solution": solved}


def _outline(fit: Fit) -> Block:
    tree, model, waiting = fit.tree, fit.model, [0]
    lines: list[tuple[int, Words]] = []
    while waiting and len(lines) < MOST_LINES:
        node = waiting.pop()
        waiting += reversed(tree.children(node))
        text = describe.condition(tree, model.features, node) or place(fit, 0)
        if tree.is_leaf[node]:
            text = phrase(
                "predicts", place=text, answer=describe.prediction(tree, model.target, node)
            )
        lines.append((int(tree.depth[node]), words(text)))
    return {"kind": "outline", "lines": lines + [(0, "…")] * bool(waiting)}
