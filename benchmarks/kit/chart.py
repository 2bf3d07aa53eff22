"""The chart of the growth suite: a line per case, and a mark for each ratio, on a log scale."""

from __future__ import annotations

import math
from html import escape
from typing import Any

SERIES = {
    "scikit-learn ÷ browser": ("#0072b2", "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0"),
    "Fastest peer ÷ CPython": ("#d55e00", "M0-6 6 0 0 6-6 0z"),
    "J48 ÷ browser": ("#009e73", "M-4.5-4.5h9v9h-9z"),
}
TICKS = (0.25, 0.5, 1, 2, 4, 8, 16, 32)
WIDTH, LEFT, TOP, LINE, PER_DOUBLING = 900, 420, 84, 19, 64


def x_of(ratio: float) -> float:
    within = min(max(ratio, TICKS[0]), TICKS[-1])
    return round(LEFT + PER_DOUBLING * math.log2(within / TICKS[0]), 1)


def mark(series: str, x: float, y: float) -> str:
    colour, outline = SERIES[series]
    return f'<path d="{outline}" fill="{colour}" transform="translate({x} {y})"/>'


def text(words: str, x: float, y: float, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y + 4}" text-anchor="{anchor}">{escape(words)}</text>'


def chart(rows: list[dict[str, Any]]) -> str:
    bottom = TOP + LINE * len(rows)
    title = "How many times faster we grow a tree (left of 1× we lose)"
    parts = ['<rect width="100%" height="100%" fill="#fff"/>', f"<title>{title}</title>"]
    parts.append(f'<g font-size="15" font-weight="600">{text(title, 16, 20)}</g>')
    for place, series in enumerate(SERIES):
        parts += [mark(series, 22 + 200 * place, 44), text(series, 34 + 200 * place, 44)]
    for tick in TICKS:
        colour = "#555" if tick == 1 else "#ddd"
        parts.append(f'<path d="M{x_of(tick)} {TOP - 8}V{bottom - 8}" stroke="{colour}"/>')
        parts.append(text(f"{tick}×", x_of(tick), TOP - 18, "middle"))
    for line, row in enumerate(rows):
        y = TOP + LINE * line
        parts.append(f'<path d="M{LEFT} {y}H{x_of(TICKS[-1])}" stroke="#eee"/>')
        parts.append(text(row["Case"], LEFT - 12, y, "end"))
        parts += [mark(series, x_of(row[series]), y) for series in SERIES if series in row]
    frame = f'viewBox="0 0 {WIDTH} {bottom}" font-family="sans-serif" font-size="12" fill="#222"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>', *parts, "</svg>\n"])
