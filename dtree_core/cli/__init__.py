"""The `dtree` command. Each module here that has `add_to(subparsers)` is one of its subcommands."""

from __future__ import annotations

import io
import os
import pkgutil
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module

from dtree_core import __version__
from dtree_core.cli.frame import tell
from dtree_core.messages import InputError, message

BAD_INPUT, INTERRUPTED = 2, 130

EXAMPLES = """examples:
  dtree fit loan.csv --algorithm id3
  dtree fit loan.csv --format html --output tree.html
  dtree fit loan.csv --save model.json
  dtree predict model.json loan.csv

`dtree COMMAND --help` lists the flags of a command."""


def main(words: Sequence[str] | None = None) -> int:
    _speak_utf8()
    parser = _parser()
    arguments = parser.parse_args(words)
    if "run" not in arguments:
        parser.print_help(sys.stderr)
        return BAD_INPUT
    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except InputError as error:
        tell(message("cli.error", reason=error.message), arguments)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="dtree",
        description="Grow, prune, explain and use ID3, C4.5 and CART decision trees.",
        epilog=EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"dtree {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for found in sorted(pkgutil.iter_modules(__path__), key=lambda found: found.name != "fit"):
        module = import_module(f"{__name__}.{found.name}")
        if hasattr(module, "add_to"):
            module.add_to(subparsers)
    return parser


def _speak_utf8() -> None:
    """Outside a console, Windows would pick a code page that lacks most characters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
