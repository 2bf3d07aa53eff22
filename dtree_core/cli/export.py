"""`dtree export`: a saved tree in any format."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from dtree_core.cli.frame import write_result
from dtree_core.export import FORMATS, export
from dtree_core.model import Model


def add_format_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=FORMATS, default="text", help="default: text")
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")


def write_tree(model: Model, arguments: Namespace) -> None:
    write_result([export(model, arguments.format, arguments.language)], arguments.output)
