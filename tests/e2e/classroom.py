"""Reading the working off the page."""

import pytest

from tests.e2e.driving import settle

SIDE_BY_SIDE = "(rows) => rows.map((row) => [...row.cells].map((cell) => cell.innerText.trim()))"


def select(page, condition):
    page.locator("[role=tree] .line-condition").get_by_text(condition, exact=True).first.click()
    settle(page)


def number(text):
    return float(text.replace("−", "-"))


def values(figures):
    """A book's figure or figures, without the notes on how they were printed."""
    if not isinstance(figures, dict):
        return figures
    return figures.get("value", {key: values(each) for key, each in figures.items()})


def close_to(expected):
    """The same when rounded to the page's three decimals."""
    return pytest.approx(values(expected), abs=0.0005001)


def ranking(page, place=-1):
    """One of the figures of each column that can split the node, in the page's order."""
    names = page.locator(".candidate-name").all_inner_texts()
    rows = page.locator(".candidate").evaluate_all(SIDE_BY_SIDE)
    return {n: number(row[place]) for n, row in zip(names, rows, strict=True) if row[place] != "–"}


def open_column(page, name):
    named = page.locator(".candidate-name").get_by_text(name, exact=True)
    column = page.locator(".ranking > tbody").filter(has=named)
    if not column.locator(".column-detail").count():
        column.locator(".candidate button").click()
    settle(page)
    return column.locator(".column-detail")


def ways(detail):
    """By label, the impurity that each way to split leaves."""
    if not detail.locator(".ways").count():
        detail.locator("summary").click()
    detail.locator(".ways").wait_for()
    rows = detail.locator(".ways tbody tr").evaluate_all(SIDE_BY_SIDE)
    return {" ".join(label.split()[:2]): number(after) for label, after, _ in rows}


def result(scope, caption):
    """What the formula under this caption comes to."""
    equation = scope.locator(".equation").filter(has=scope.page.get_by_text(caption, exact=True))
    return number(equation.first.locator("mn").last.text_content())
