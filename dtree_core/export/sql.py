"""One flat CASE expression in standard SQL.

The first WHEN that holds wins, so a node's last branch needs no condition: it gets what the others
left. With the largest branch last, a WHEN has at most log₂(leaves) conditions, however deep the
tree is. That matters, because SQLite refuses an expression with 1,000.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np

from dtree_core.export.routes import Choice, Cut, majority_child, tests_at
from dtree_core.export.wording import Wording
from dtree_core.messages import Language
from dtree_core.model import Label, Model
from dtree_core.table.column import ColumnSpec
from dtree_core.table.dates import format_date, parse_date
from dtree_core.table.numbers import format_number, parse_number


def to_sql(model: Model, language: Language) -> str:
    words = Wording(model, language)
    gaps = "sql_surrogates" if model.rules.uses_surrogates else "sql_fractions"
    comment = "\n".join([words.say("sql_about"), words.say(gaps), words.summary()])
    *whens, (_, otherwise) = _cases(model)
    clauses = [f"  WHEN {' AND '.join(conditions)} THEN {result}" for conditions, result in whens]
    clauses += [f"  ELSE {otherwise}" if whens else f"  WHEN 1 = 1 THEN {otherwise}"]
    return "\n".join([*(f"-- {line}" for line in comment.split("\n")), "CASE", *clauses, "END\n"])


def _cases(model: Model) -> Iterator[tuple[list[str], str]]:
    """Conditions and their result, in the order in which they must be tried."""
    tree, predictions = model.tree, model.node_predictions
    n_leaves = tree.sum_leaves(np.ones(tree.n_nodes)).tolist()
    waiting: list[tuple[int, list[str]]] = [(0, [])]
    while waiting:
        node, above = waiting.pop()
        if tree.is_leaf[node]:
            yield above, _literal(predictions[node])
            continue
        tests, majority = tests_at(model, node), majority_child(model, node)
        if majority is None:
            yield [*above, f"{_column(tests[0].spec)} IS NULL"], "NULL"
            if isinstance(own := tests[0], Choice) and own.others is None:
                yield [*above, _outside(own, own.levels)], _literal(predictions[node])
        *smaller, largest = sorted(tree.children(node), key=n_leaves.__getitem__)
        waiting.append((largest, above))
        for child in reversed(smaller):
            taken = _takes(tests[0], child) if majority is None else _goes(tests, majority, child)
            waiting.append((child, [*above, taken]))


def _goes(tests: list[Cut | Choice], majority: int, child: int) -> str:
    """That a row goes to this child, by the first test that places it or else by the majority."""
    *earlier, last = tests
    condition = _takes(last, child)
    if child == majority:
        condition = f"({_column(last.spec)} IS NULL OR {_takes(last, child, unlisted=True)})"
    for test in reversed(earlier):
        undecided = f"{_column(test.spec)} IS NULL"
        if isinstance(test, Choice) and test.others is None:
            undecided = f"({undecided} OR {_outside(test, test.levels)})"
        condition = f"({_takes(test, child)} OR {undecided} AND {condition})"
    return condition


def _takes(test: Cut | Choice, child: int, unlisted: bool = False) -> str:
    """That the test sends a value to this child or, with `unlisted`, has no branch for it."""
    if isinstance(test, Cut):
        sign = "<=" if child == test.low else ">"
        return f"{_column(test.spec)} {sign} {_quantity(test.spec, test.threshold)}"
    if child == test.others or (unlisted and test.others is None):
        return _outside(test, (rival for rival in test.levels if rival != child))
    return _among(test.spec, test.levels[child])


def _outside(test: Choice, children: Iterable[int]) -> str:
    levels = [level for child in children for level in test.levels[child]]
    return _among(test.spec, levels, negated=True)


def _among(spec: ColumnSpec, levels: list[str], negated: bool = False) -> str:
    spellings = [*levels, *(written for written, level in spec.aliases if level in levels)]
    if spec.levels == ("False", "True"):  # from Python's booleans, which a database may hold as 0/1
        spellings += [str(spec.levels.index(level)) for level in levels]
    if not spellings:
        return f"{_column(spec)} IS NOT NULL" if negated else "1 = 0"
    if len(spellings) == 1:
        return f"{_column(spec)} {'<>' if negated else '='} {_literal(spellings[0])}"
    return (
        f"{_column(spec)} {'NOT IN' if negated else 'IN'} ({', '.join(map(_literal, spellings))})"
    )


def _column(spec: ColumnSpec) -> str:
    """The column, with NULL in place of the values that the user declared to be gaps."""
    expression = '"' + spec.name.replace('"', '""') + '"'
    for gap in spec.missing:
        if spec.kind == "category":
            expression = f"NULLIF({expression}, {_literal(gap)})"
        elif spec.kind == "number" and (number := parse_number(gap)):
            expression = f"NULLIF({expression}, {_literal(number.value(spec.decimal))})"
        elif spec.kind == "date" and (day := parse_date(gap, spec.date_order or "ymd")) == day:
            expression = f"NULLIF({expression}, {_literal(spec.format(day))})"
    return expression


def _quantity(spec: ColumnSpec, value: float) -> str:
    return _literal(format_date(value, with_time=True) if spec.kind == "date" else value)


def _literal(value: Label) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return format_number(value) if isinstance(value, float) else str(value).upper()
