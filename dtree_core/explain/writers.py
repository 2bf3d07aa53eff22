"""A document as plain text, Markdown or LaTeX. In each, the user's text stays text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Literal

from dtree_core.explain.document import Block, TableBlock, Words
from dtree_core.formula import BLANK, Term, lowered, raised
from dtree_core.messages import Language
from dtree_core.plain_text import aligned, one_line, width

Markup = Literal["text", "markdown", "latex"]

_MATH = {
    **{"−": "-", "×": r"\times ", "|": r"\mid ", "%": r"\%", "⋯": r"\cdots ", "′": "'"},
    **{"α": r"\alpha ", "ε": r"\varepsilon ", "ρ": r"\rho ", "Δ": r"\Delta ", "Σ": r"\Sigma "},
    **{"≤": r"\leq ", "≠": r"\neq ", "∈": r"\in ", "∉": r"\notin ", "→": r"\to ", "›": ">"},
    **{"ḡ": r"\bar{g}", "·": r"\cdot ", "<": "<", ">": ">"},
}
_LATEX_SPACING = r"{\raggedright \parskip=1.5ex \lineskip=0.7ex \lineskiplimit=0.3ex"
_LATEX_TEXT = str.maketrans(
    {sign: f"${code.strip()}$" for sign, code in _MATH.items()}
    | {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {
        "|": r"\textbar{}",
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
    }  # these would extend a \\ or an \item
    | {lowered(digit): f"$_{digit}$" for digit in "0123456789"}
)


def written(blocks: Iterable[Block], markup: Markup, language: Language) -> str:
    def say(words: Words) -> str:
        return one_line(words if isinstance(words, str) else words[language])

    write = {"text": _as_text, "markdown": _as_markdown, "latex": _as_latex}[markup]
    body = "\n\n".join(filter(None, (write(block, say) for block in blocks)))
    return f"{_LATEX_SPACING}\n\n{body}\n\n}}\n" if markup == "latex" else f"{body}\n"


def _cells(block: TableBlock, say: Callable[[Words], str]) -> list[list[str]]:
    return [[say(cell) for cell in row] for row in [block["head"], *block["rows"]]]


# Plain text


def _as_text(block: Block, say: Callable[[Words], str]) -> str:
    if block["kind"] == "heading":
        title = say(block["text"])
        return f"{title}\n{('-' if block['level'] > 2 else '=') * width(title)}"
    if block["kind"] == "equation":
        line = say("".join(map(plain, chain(*block["sides"]))))
        return f"{say(block['caption'])}\n  {line}" if block["caption"] else f"  {line}"
    if block["kind"] == "table":
        cells = _cells(block, lambda words: say(words) or plain(BLANK))
        return "\n".join(f"  {line}" for line in aligned(cells, block["n_given"]))
    if block["kind"] == "outline":
        return "\n".join("  " * depth + say(text) for depth, text in block["lines"])
    return say(block["text"])


def plain(term: Term) -> str:
    parts, kind = [plain(part) for part in term["parts"]], term["kind"]
    if kind == "fraction":
        return "/".join(
            f"({part.strip()})" if _is_compound(each) else part
            for part, each in zip(parts, term["parts"], strict=True)
        )
    if kind == "subscript":
        index = lowered(parts[1]) if parts[1].isdigit() else f"_{parts[1]}"
        return f" log{index} " if parts[0] == "log" else parts[0] + index
    text = term["text"]
    forms = {"operator": f" {text} ", "blank": "___"}
    if parts:
        forms = {"power": parts[0] + raised(parts[-1]), "tilde": f"{parts[0]}\u0303"}
        forms["remainder"] = f"{parts[0]} [{parts[-1]}]"
    return forms.get(kind) or "".join(parts) or {",": ", ", "ln": " ln "}.get(text, text)


def _is_compound(term: Term) -> bool:
    """On one line, `a − b` and `log 3` need brackets, and `H(D)` does not."""
    return term["kind"] == "row" and term["parts"][-1]["text"] != ")"


# LaTeX


def _as_latex(block: Block, say: Callable[[Words], str]) -> str:
    def escaped(words: Words) -> str:
        return say(words).translate(_LATEX_TEXT)

    if block["kind"] == "heading":
        return f"\\{'sub' * (block['level'] - 1)}section*{{{escaped(block['text'])}}}"
    if block["kind"] == "equation":
        # Within a line, and not displayed, because only there does TeX break a long formula.
        formula = _formula(chain(*block["sides"]), lambda name: _boxed(escaped(name)))
        line = f"$\\displaystyle {formula}$"
        return f"{escaped(block['caption'])}\\\\\n{line}" if block["caption"] else line
    if block["kind"] == "table":
        head, *rows = (" & ".join(row) + r" \\" for row in _cells(block, escaped))
        columns = ("l" * block["n_given"]).ljust(len(block["head"]), "r")
        return "\n".join(
            [rf"\begin{{tabular}}{{{columns}}}", head, r"\hline", *rows, r"\end{tabular}"]
        )
    if block["kind"] == "outline":
        lines = (rf"\hspace*{{{depth}em}}{escaped(text)}" for depth, text in block["lines"])
        return "\n\n".join(lines)
    return escaped(block["text"])


def _boxed(text: str) -> str:
    return rf"\text{{{text}}}"


def _formula(terms: Iterable[Term], named: Callable[[str], str]) -> str:
    return "".join(_tex(term, named) for term in terms).strip()


def _tex(term: Term, named: Callable[[str], str]) -> str:
    kind, parts = term["kind"], [_formula([part], named) for part in term["parts"]]
    text = "".join(_MATH.get(each, each) for each in term["text"])
    if kind == "name":
        return named(term["text"])
    if kind == "function":
        return f"\\{text}" if text in ("log", "ln") else rf"\mathrm{{{text}}}"
    if kind == "power":
        return rf"\left{parts[0][:-1]}\right)^{{{parts[1]}}}"
    if kind == "figure":
        return re.sub(r"e\+?(-?)0*(\d+)", r"\\cdot 10^{\1\2}", text)
    forms = {
        "fraction": r"\frac{{{}}}{{{}}}",
        "subscript": "{}_{{{}}}",
        "tilde": r"\tilde{{{}}}",
        "remainder": r"\underbrace{{{}}}_{{{}}}",
        "blank": r"\boxed{{\phantom{{000}}}}",
    }
    if kind in forms:
        return forms[kind].format(*parts)
    return " ".join(parts) + " " if parts else text


# Markdown


def _as_markdown(block: Block, say: Callable[[Words], str]) -> str:
    def escaped(words: Words) -> str:
        text = re.sub(r"[\\`*_\[\]<>|$&~#!@]|:(?=\S)|(?<=www)\.", r"\\\g<0>", say(words).strip())
        return re.sub(r"^(\d+(?=[.)] ))?([-+=.)])(?= |$)", r"\1\\\2", text)  # not a list

    def named(name: str) -> str:
        """Markdown readers differ on escapes inside formulas, so only letters go in."""
        return _boxed(name) if name.replace(" ", "").isalnum() else "A"

    if block["kind"] == "heading":
        return f"{'#' * block['level']} {escaped(block['text'])}"
    if block["kind"] == "equation":
        line = f"$$\n{_formula(chain(*block['sides']), named)}\n$$"
        return f"{escaped(block['caption'])}\n\n{line}" if block["caption"] else line
    if block["kind"] == "table":
        head, *rows = _cells(block, escaped)
        rule = ["---" if place < block["n_given"] else "--:" for place in range(len(head))]
        return "\n".join(f"| {' | '.join(row)} |" for row in [head, rule, *rows])
    if block["kind"] == "outline":
        return "\n".join(f"{'  ' * depth}- {escaped(text)}" for depth, text in block["lines"])
    return escaped(block["text"])
