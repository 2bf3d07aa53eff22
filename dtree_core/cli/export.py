"""`dtree export`: a saved tree in any format."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace

from dtree_core.cli.frame import Subparsers, add_command, protect, write_result
from dtree_core.export import FORMATS, export
from dtree_core.model import Model
from dtree_core.saved import read_model

EXAMPLES = [
    "dtree fit loan.csv --save model.json",
    "dtree export model.json",
    "dtree export model.json --format sql --output tree.sql",
]


def add_to(subparsers: Subparsers) -> None:
    summary = "print a saved tree in any format"
    add_format_flags(add_command(subparsers, "export", summary, EXAMPLES, run, "MODEL"))


def run(arguments: Namespace) -> None:
    protect([arguments.model], [arguments.output])
    write_tree(model_from(arguments), arguments)


def model_from(arguments: Namespace) -> Model:
    return read_model(sys.stdin.buffer.read() if arguments.model == "-" else arguments.model)


def add_format_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=FORMATS, default="text", help="default: text")
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")


def write_tree(model: Model, arguments: Namespace) -> None:
    write_result([export(model, arguments.format, arguments.language)], arguments.output)
