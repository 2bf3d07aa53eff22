"""`dtree explain`: the arithmetic behind a tree."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence
from typing import get_args

from dtree_core import describe
from dtree_core.cli.fitting import add_fitting_flags, fit_from
from dtree_core.cli.frame import Subparsers, add_command, with_progress, write_result
from dtree_core.explain import solution
from dtree_core.explain.study import Study
from dtree_core.explain.writers import Markup, written
from dtree_core.fit import Fit
from dtree_core.messages import InputError
from dtree_core.plain_text import few
from dtree_core.rounding import Rounding

EXAMPLES = [
    "dtree explain loan.csv --algorithm id3",
    "dtree explain weather_nominal.csv --algorithm c45 --node sunny",
    "dtree explain iris.csv --node 2 1 --decimals 4",
    "dtree explain loan.csv --algorithm id3 --worksheet --format latex",
]


def add_to(subparsers: Subparsers) -> None:
    summary = "print the working behind each split and each cut"
    parser = add_command(subparsers, "explain", summary, EXAMPLES, run)
    parser.add_argument(
        "--node",
        nargs="*",
        metavar="BRANCH",
        help="only the node at the end of these branches, each a value or a number from 1; "
        "with none, the root (default: the whole tree)",
    )
    parser.add_argument("--format", choices=get_args(Markup), default="text")
    parser.add_argument("--worksheet", action="store_true", help="leave the figures blank")
    parser.add_argument(
        "--decimals", type=int, choices=range(16), default=Rounding().decimals, metavar="N"
    )
    add_fitting_flags(parser)


def run(arguments: Namespace) -> None:
    fit, rounding = fit_from(arguments), Rounding(arguments.decimals)
    if arguments.node is None:
        sheets = with_progress(solution.of_tree(fit, rounding), arguments)
    else:
        sheets = solution.of_node(fit, Study(fit, _node(fit, arguments.node)), rounding)
    blocks = sheets["worksheet" if arguments.worksheet else "solution"]
    write_result([written(blocks, arguments.format, arguments.language)], None)


def _node(fit: Fit, branches: Sequence[str]) -> int:
    tree, node = fit.grown, 0
    for branch in branches:
        children = tree.children(node)
        if not children:
            raise InputError("explain.past_a_leaf", name=branch)
        labels = [describe.label(tree, fit.model.features, child) for child in children]
        named = {str(number): child for number, child in enumerate(children, 1)}
        named |= {label.removeprefix("= "): at for label, at in zip(labels, children, strict=True)}
        if branch not in named:
            listed = [f"{number} ({label})" for number, label in enumerate(labels, 1)]
            raise InputError("explain.no_such_branch", name=branch, names=few(listed, 20))
        node = named[branch]
    return node
