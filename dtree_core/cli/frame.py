"""What every subcommand shares. Results go to standard output; notes and progress to error."""

from __future__ import annotations

import locale
import os
import sys
import time
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter, _SubParsersAction
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias, get_args

from dtree_core.files import write_whole
from dtree_core.messages import InputError, Language, Message, message
from dtree_core.plain_text import one_line
from dtree_core.progress import Progress, Result, Work, finish

Subparsers: TypeAlias = "_SubParsersAction[ArgumentParser]"

FILE_HELP = "a CSV, TSV or ARFF file or a workbook; - for standard input"
_QUIET_SECONDS = 0.5  # work that ends sooner shows no progress
_REDRAW_SECONDS = 0.1
_BAR_WIDTH = 24


def add_command(
    subparsers: Subparsers,
    name: str,
    summary: str,
    examples: Sequence[str],
    run: Callable[[Namespace], None],
    operands: str = "FILE",
) -> ArgumentParser:
    """A subcommand with `--language`, and with the argument `file` if its operands name FILE."""
    parser = subparsers.add_parser(
        name,
        help=summary,
        description=f"{summary[0].upper()}{summary[1:]}.",
        usage=f"dtree {name} {operands} [flags]",
        epilog="examples:\n" + "\n".join(f"  {example}" for example in examples),
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.set_defaults(run=run)
    for operand in operands.split():
        meaning = FILE_HELP if operand == "FILE" else "a file saved by dtree, Python or the page"
        parser.add_argument(operand.lower(), metavar=operand, help=meaning)
    parser.add_argument(
        "--language",
        choices=get_args(Language),
        default=_system_language(),
        help="of the output, and of the encodings to consider (default: the system's)",
    )
    return parser


def _system_language() -> Language:
    named = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, named), None) or locale.setlocale(locale.LC_CTYPE)
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


def tell(note: Message, arguments: Namespace) -> None:
    print(one_line(note.text(arguments.language)), file=sys.stderr)


def with_progress(work: Work[Result], arguments: Namespace) -> Result:
    """Run the work. If it is long and a terminal is watching, show how far it has come."""
    if not sys.stderr.isatty():
        return finish(work)
    due, has_drawn = time.monotonic() + _QUIET_SECONDS, False

    def draw(progress: Progress) -> None:
        nonlocal due, has_drawn
        if time.monotonic() >= due:
            stage = message(f"cli.{progress.stage}").text(arguments.language)
            bar = "#" * round(progress.done * _BAR_WIDTH)
            _overwrite(f"[{bar:.<{_BAR_WIDTH}}] {progress.done:4.0%} {stage}")
            due, has_drawn = time.monotonic() + _REDRAW_SECONDS, True

    try:
        return finish(work, draw)
    finally:
        if has_drawn:
            _overwrite("")


def _overwrite(line: str) -> None:
    print(f"{line:<{2 * _BAR_WIDTH}}", end="\r", file=sys.stderr, flush=True)


def write_result(pieces: Iterable[str], path: str | None) -> None:
    """To a file, or with no path to standard output. Line ends are written as they are."""
    if path not in (None, "-"):
        write_whole(str(path), pieces)
        return
    sys.stdout.flush()
    try:
        sys.stdout.buffer.writelines(piece.encode() for piece in pieces)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError("saved.cannot_write", path="-", reason=error.strerror) from None


def protect(inputs: Sequence[str | None], outputs: Iterable[str | None]) -> None:
    """Refuse to write over a file that the same command reads or writes."""
    if inputs.count("-") > 1:
        raise InputError("cli.input_twice")
    taken = {os.path.realpath(path) for path in inputs if path and path != "-"}
    for path in outputs:
        if path and path != "-":
            if os.path.realpath(path) in taken:
                raise InputError("cli.would_overwrite", path=path)
            taken.add(os.path.realpath(path))
