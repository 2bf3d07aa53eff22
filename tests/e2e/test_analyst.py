"""An analyst's afternoon: from a large table to a small tree, an honest score, SQL and Python."""

import csv
import gzip
import io
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from dtree_core import load, read_table
from tests.e2e.driving import download, drop, enter, open_table, press, settle, size
from tests.support.sql import run_sql


def customers(path, n_rows, seed):
    """Whether they leave depends on four columns and on luck. `branch` is a code, not a number."""
    random = np.random.default_rng(seed)
    joined = np.datetime64("2019-01-01") + random.integers(0, 2000, n_rows)
    branch, calls = random.integers(101, 113, n_rows), random.poisson(2, n_rows)
    plan, spend = random.choice(["basic", "plus", "team"], n_rows), random.gamma(3, 20, n_rows)
    is_new = joined > np.datetime64("2023-01-01")
    risk = 2.5 * is_new + 2 * (branch % 3 == 0) + 1.5 * (calls > 3) + (plan == "basic") - 3
    left = random.random(n_rows) < 1 / (1 + np.exp(-risk))
    columns = {
        "customer": [f"C{seed}{row:07}" for row in range(n_rows)],
        "joined": joined,
        "branch": branch,
        "plan": np.where(random.random(n_rows) < 0.05, "", plan),
        "spend": np.where(random.random(n_rows) < 0.1, "", spend.round(2).astype(str)),
        "calls": calls,
        "left": np.where(left, "yes", "no"),
    }
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
    return path


def figure(element):
    return float(re.search(r"([\d.]+)%", element.inner_text())[1])


def settle_on_ten_leaves(page):
    press(page, "Choose a size")
    enter(page, "Leaves", "10")
    n_leaves = int(page.get_by_role("textbox", name="Leaves", exact=True).input_value())
    assert 8 <= n_leaves <= 12
    expect(page.locator(".headline h2")).to_have_text("Test accuracy")
    expect(page.locator(".headline")).not_to_contain_text("optimistic")
    return n_leaves


def test_adult(page, reference, tmp_path):
    adult = tmp_path / "adult.csv"
    adult.write_bytes(gzip.decompress((reference / "data" / "adult.csv.gz").read_bytes()))
    drop(page, "main", adult)
    expect(page.get_by_role("heading", name="adult.csv")).to_be_visible()
    press(page, "Evaluate", "tab")
    expect(page.locator(".headline")).to_contain_text("always <=50K75.9%")
    settle_on_ten_leaves(page)
    assert 84 < figure(page.locator(".headline-value")) < 87


@pytest.mark.parametrize("n_rows", [21_000, pytest.param(200_000, marks=pytest.mark.slow)])
def test_customers(page, tmp_path, n_rows):
    open_table(page, customers(tmp_path / f"customers-{n_rows}.csv", n_rows, seed=1))
    press(page, "Data", "tab")
    expect(page.locator("th.left_out")).to_contain_text("customer")
    expect(page.locator("th[data-column=joined]")).to_contain_text("Date")
    expect(page.locator("th[data-column=spend] .has-gaps")).to_be_visible()
    press(page, "Change branch")
    page.get_by_role("menu").get_by_text("Category", exact=True).click()
    settle(page)

    press(page, "Evaluate", "tab")
    press(page, "Compare algorithms")
    automatic, *_, unpruned = page.locator(".contender-score").all()
    assert figure(automatic) > figure(unpruned) + 3
    press(page, "Compare algorithms")
    n_leaves = settle_on_ten_leaves(page)
    promised = figure(page.locator(".headline-value"))
    press(page, "Tree", "tab")
    press(page, "Rules", "tab")
    expect(size(page)).to_contain_text(f"{n_leaves} leaves")
    expect(page.locator(".rules")).to_contain_text(re.compile(r"joined ≤ 202.*branch ∈"))

    second = customers(tmp_path / "next-month.csv", 4000, seed=2)
    press(page, "Predict", "tab")
    page.get_by_text("A file", exact=True).click()
    page.locator(".predict input[type=file]").set_input_files(second)
    settle(page)
    with page.expect_download() as started:
        press(page, "Download CSV")
    rows = list(csv.DictReader(io.StringIO(started.value.path().read_text("utf-8-sig"))))
    predicted = [row["prediction"] for row in rows]
    delivered = 100 * np.mean([row["prediction"] == row["left"] for row in rows])
    assert delivered == pytest.approx(promised, abs=2.5)
    assert figure(page.locator(".predict-file")) == pytest.approx(delivered, abs=0.051)

    numbers = ("spend", "calls")
    typed = [
        {k: (float(v) if k in numbers else v) if v else None for k, v in r.items()} for r in rows
    ]
    assert run_sql(download(page, "Export", "SQL")[1].decode(), typed) == predicted
    model = load(download(page, "Save", "Save the model alone")[1])
    assert model.get_n_leaves() == n_leaves
    assert model.predict(read_table(second)).tolist() == predicted
