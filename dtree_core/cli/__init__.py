"""The `dtree` command. A subcommand is a module here with `add_to`, and a name in `COMMANDS`."""

from __future__ import annotations

import io
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module

from dtree_core import __version__
from dtree_core.cli.frame import tell
from dtree_core.messages import InputError, message

COMMANDS = ("fit", "predict", "export", "explain", "evaluate", "inspect")
BAD_INPUT, INTERRUPTED = 2, 130

EXAMPLES = """examples:
  dtree fit loan.csv --algorithm id3
  dtree fit loan.csv --format html --output tree.html
  dtree fit loan.csv --save model.json
  dtree predict model.json loan.csv

`dtree COMMAND --help` lists the flags of a command."""


def main(words: Sequence[str] | None = None) -> int:
    _speak_utf8()
    words = sys.argv[1:] if words is None else words
    parser = _parser(words[0] if words else "")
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


def _parser(first_word: str) -> ArgumentParser:
    parser = ArgumentParser(
        prog="dtree",
        description="Grow, prune, explain and use ID3, C4.5 and CART decision trees.",
        epilog=EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"dtree {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    # Importing is most of a short run, so only the command that is asked for is loaded.
    wanted = (
        () if first_word == "--version" else [first_word] if first_word in COMMANDS else COMMANDS
    )
    for name in wanted:
        import_module(f"{__name__}.{name}").add_to(subparsers)
    return parser


def _speak_utf8() -> None:
    """Outside a console, Windows would pick a code page that lacks most characters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
