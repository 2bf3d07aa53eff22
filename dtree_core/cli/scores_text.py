"""The report of `dtree evaluate`, laid out for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from dtree_core.evaluate import Score
from dtree_core.evaluate.report import Classification, Report
from dtree_core.evaluate.sizes import SizeCurve
from dtree_core.messages import Language, catalogue
from dtree_core.plain_text import aligned, one_line

_MOST_CLASSES = 20  # in a confusion matrix that a terminal can show


class ScoresText:
    def __init__(self, language: Language) -> None:
        self.language, self.words = language, catalogue(language, "evaluate")

    def paragraphs(
        self, main: Report, sizes: SizeCurve | None, rivals: dict[str, Report]
    ) -> Iterator[str]:
        words, headline = self.words, main["scores"][0]
        scores = [[self.title(score), _figure(score)] for score in main["scores"]]
        baseline = words["baseline"].format(guess=main["guess"])
        scores.insert(1, [baseline, _figure({**headline, "value": headline["baseline"]})])
        yield _table([*scores, [words["leaves"], str(main["n_leaves"])]])
        yield "\n".join(text[self.language] for text in (main["method"], main["caution"]) if text)
        if main["classification"]:
            yield from self.by_class(main["classification"], words[headline["kind"]])
        if errors := main["regression"]:
            figures = map(_number, (errors["rmse"], errors["mae"], errors["r_squared"]))
            yield _table([["", "RMSE", "MAE", "R²"], [words[headline["kind"]], *figures]])
        shares = [[each["name"], f"{each['share']:.1%}"] for each in main["importance"]]
        yield _table([self.heads("column", "importance"), *shares])
        if sizes:
            yield self.by_size(sizes)
        if rivals:
            heads = [*self.heads("algorithm", "leaves"), self.title(headline, marked=False)]
            lines = [
                [name, str(r["n_leaves"]), _figure(r["scores"][0])] for name, r in rivals.items()
            ]
            yield _table([heads, *lines])

    def heads(self, *keys: str) -> list[str]:
        return [self.words[key] for key in keys]

    def title(self, score: Score, *, marked: bool = True) -> str:
        words = self.words
        title = words["score"].format(kind=words[score["kind"]], metric=words[score["metric"]])
        is_marked = marked and score["optimistic"] and score["kind"] != "training"
        return words["optimistic"].format(score=title) if is_marked else title

    def by_class(self, found: Classification, kind: str) -> Iterator[str]:
        rates = [
            [each["name"], f"{each['weight']:.10g}"]
            + [_number(each[key], ".3f") for key in ("precision", "recall", "f1", "auc")]
            for each in found["classes"]
        ]
        yield _table([[kind, *self.heads("rows", "precision", "recall"), "F1", "AUC"], *rates])
        names = [each["name"] for each in found["classes"]]
        if len(names) <= _MOST_CLASSES:
            actual = zip([*names, self.words["new_class"]], found["confusion"], strict=False)
            cells = [[name, *(f"{weight:.10g}" for weight in row)] for name, row in actual]
            yield _table([[self.words["confusion"], *names], *cells])

    def by_size(self, curve: SizeCurve) -> str:
        marks = {curve["within_one_se"]: "1-SE", curve["lowest"]: self.words["lowest"]}
        errors = self.heads("training", curve["kind"] or "validation")
        lines = [[*self.heads(curve["loss"], "leaves"), "α", *errors, "SE"]]
        for size in reversed(curve["sizes"]):
            figures = [
                _number(size[k]) for k in ("alpha", "training", "held_out", "standard_error")
            ]
            lines.append([marks.get(size["step"], ""), str(size["n_leaves"]), *figures])
        return _table(lines)


def _figure(score: Score) -> str:
    return _number(score["value"], ".1%" if score["metric"] == "accuracy" else ".6g")


def _number(value: float | None, form: str = ".4g") -> str:
    return "–" if value is None else format(value, form)


def _table(lines: Sequence[Sequence[str]]) -> str:
    return "\n".join(aligned([list(map(one_line, cells)) for cells in lines], 1))
