"""`dtree evaluate`: how well the tree does on rows that it has not seen."""

from __future__ import annotations

import json
from argparse import Namespace

from dtree_core.cli.fitting import add_fitting_flags, inputs_from, settings_from
from dtree_core.cli.frame import Subparsers, add_command, tell, with_progress
from dtree_core.cli.reading import read_from
from dtree_core.cli.scores_text import ScoresText
from dtree_core.evaluate import evaluate
from dtree_core.evaluate.compare import algorithms, rival
from dtree_core.evaluate.report import report
from dtree_core.evaluate.sizes import size_curve, training_errors, with_curve

EXAMPLES = [
    "dtree evaluate iris.csv",
    "dtree evaluate iris.csv --algorithm j48 --outer-folds 5",
    "dtree evaluate iris.csv --compare",
    "dtree evaluate iris.csv --sizes --format json",
]


def add_to(subparsers: Subparsers) -> None:
    summary = "score a tree on rows that neither grew nor pruned it"
    parser = add_command(subparsers, "evaluate", summary, EXAMPLES, run)
    rows = parser.add_mutually_exclusive_group()
    rows.add_argument("--test", metavar="FILE", help="score the rows of this file")
    rows.add_argument(
        "--outer-folds", type=int, metavar="N", help="default: 10, 5 or a hold-out, by table size"
    )
    add = parser.add_argument
    add("--compare", action="store_true", help="also score every algorithm on the same rows")
    add("--sizes", action="store_true", help="also list the error of each subtree that α gives")
    add("--format", choices=["text", "json"], default="text")
    add_fitting_flags(parser)


def run(arguments: Namespace) -> None:
    data, validation, _, _ = inputs_from(arguments)
    test = None
    if arguments.test is not None:
        test = data.like(read_from(arguments.test, arguments, [*data.features, data.target]).table)
    settings, n_folds = settings_from(arguments), arguments.outer_folds
    work = evaluate(data, settings, validation=validation, test=test, n_folds=n_folds)
    result = with_progress(work, arguments)
    for note in result.fit.notes:
        tell(note, arguments)

    main, sizes = report(result), None
    if arguments.sizes:
        validated = with_progress(with_curve(result.fit, settings), arguments)
        sizes = size_curve(validated, training_errors(validated))
    names = algorithms(data.task) if arguments.compare else []
    rivals = {name: report(with_progress(rival(result, name), arguments)) for name in names}
    if arguments.format == "json":
        print(json.dumps({**main, "sizes": sizes, "comparison": rivals}, ensure_ascii=False))
    else:
        print("\n\n".join(ScoresText(arguments.language).paragraphs(main, sizes, rivals)))
