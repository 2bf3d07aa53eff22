"""`dtree fit`: from a table to a tree."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from dtree_core.cli.export import add_format_flags, write_tree
from dtree_core.cli.fitting import Inputs, add_fitting_flags, fit_from, inputs_from, settings_from
from dtree_core.cli.frame import Subparsers, add_command, protect, write_result
from dtree_core.messages import InputError
from dtree_core.saved import Source, document_text, pack, to_document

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
    parser.add_argument(
        "--with-table", action="store_true", help="save the file too, to carry on in the page"
    )
    add_fitting_flags(parser)


def run(arguments: Namespace) -> None:
    protect([arguments.file, arguments.validation_file], [arguments.save, arguments.output])
    if arguments.with_table and arguments.save is None:
        raise InputError("cli.nowhere_to_save")
    inputs = inputs_from(arguments)
    model = fit_from(arguments, inputs).model
    if arguments.save is not None:
        source = {"source": _source(inputs, arguments)} if arguments.with_table else {}
        write_result([document_text(to_document(model) | source)], arguments.save)
    if arguments.save != "-" or arguments.output:
        write_tree(model, arguments)


def _source(inputs: Inputs, arguments: Namespace) -> Source:
    file, second = inputs.file, inputs.validation_file
    return {
        "table": pack(Path(arguments.file).name, file.data),
        "read": file.options,
        "changes": file.changes,
        "target": arguments.target,
        "task": arguments.task,
        "weights": arguments.weights,
        "settings": settings_from(arguments),
        "edits": [],
        "validation": pack(Path(arguments.validation_file).name, second.data) if second else None,
    }
