"""`dtree predict`: a saved tree's predictions for the rows of a file."""

from __future__ import annotations

import os
import stat
import sys
from argparse import Namespace

from dtree_core.cli.export import model_from
from dtree_core.cli.frame import Subparsers, add_command, protect, tell, with_progress, write_result
from dtree_core.cli.reading import add_reading_flags, read_from
from dtree_core.export.csv import predictions_csv
from dtree_core.messages import message
from dtree_core.predictions import predict_table

EXAMPLES = [
    "dtree fit loan.csv --save model.json",
    "dtree predict model.json loan.csv",
    "dtree predict model.json loan.csv --details --output scored.csv",
]


def add_to(subparsers: Subparsers) -> None:
    summary = "print a file's rows as CSV, with a saved tree's prediction for each"
    parser = add_command(subparsers, "predict", summary, EXAMPLES, run, "MODEL FILE")
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", help="a file for Excel (default: standard output)")
    add("--details", action="store_true", help="add probabilities, and notes on unusual rows")
    add("--plain", action="store_true", help="for programs: no byte-order mark, and no ' before =")
    add_reading_flags(parser)


def run(arguments: Namespace) -> None:
    protect([arguments.model, arguments.file], [arguments.output])
    model = model_from(arguments)
    table = read_from(arguments.file, arguments, [*model.features, model.target]).table
    predictions = with_progress(predict_table(model, table), arguments)
    work = predictions_csv(
        predictions,
        arguments.language,
        details=arguments.details,
        for_excel=not arguments.plain and (arguments.output not in (None, "-") or _starts_a_file()),
        verbatim=arguments.plain,
    )
    write_result(with_progress(work, arguments), arguments.output)
    for note in predictions.notes:
        tell(note, arguments)
    if score := predictions.score:
        tell(message("predictions.on_this_file", score=score), arguments)


def _starts_a_file() -> bool:
    """Whether standard output is an empty file, as after `>`, and not a pipe or a terminal."""
    try:
        status = os.fstat(sys.stdout.fileno())
    except OSError:
        return False
    return stat.S_ISREG(status.st_mode) and status.st_size == 0
