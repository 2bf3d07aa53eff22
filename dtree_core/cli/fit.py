"""`dtree fit`: from a table to a tree."""

from __future__ import annotations

from argparse import Namespace

from dtree_core.cli.export import add_format_flags, write_tree
from dtree_core.cli.fitting import add_fitting_flags, fit_from
from dtree_core.cli.frame import Subparsers, add_command, protect
from dtree_core.export import export
from dtree_core.files import write_whole

EXAMPLES = [
    "dtree fit loan.csv",
    "dtree fit loan.csv --algorithm id3 --prune loss --alpha 2",
    "dtree fit iris.csv --max-depth 2 --format rules",
    "dtree fit loan.csv --format html --output tree.html",
    "dtree fit - --save model.json < loan.csv",
]


def add_to(subparsers: Subparsers) -> None:
    parser = add_command(subparsers, "fit", "grow and prune a tree, and print it", EXAMPLES, run)
    add_format_flags(parser)
    parser.add_argument("--save", metavar="MODEL", help="also save the model, without any rows")
    add_fitting_flags(parser)


def run(arguments: Namespace) -> None:
    protect([arguments.file, arguments.validation_file], [arguments.save, arguments.output])
    model = fit_from(arguments).model
    if arguments.save is not None:
        write_whole(arguments.save, [export(model, "json")])
    write_tree(model, arguments)
