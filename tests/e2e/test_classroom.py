"""The working on awkward tables, the user's own tree, the steps and the worksheet."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.classroom import open_column, ranking, result, select
from tests.e2e.driving import (
    CASES,
    PHONE,
    choose,
    conditions,
    enter,
    grow_unpruned,
    open_sample,
    open_table,
    press,
    settle,
    size,
)

STICKING_OUT = """(panel) => {
  const edge = panel.getBoundingClientRect().right + 1;
  const out = (each) => each.getBoundingClientRect().right > edge;
  const parts = panel.querySelectorAll("math, mtext, .candidate > *, .scroll, p, button");
  return [...parts].filter(out).length;
}"""


def test_building_a_tree_by_hand_with_undo_and_scores(page, axe):
    open_sample(page, "Weather")
    press(page, "Build your own from a bare root")
    expect(conditions(page)).to_have_count(1)
    open_column(page, "humidity").get_by_role("button", name="Split here").click()
    expect(conditions(page)).to_have_text(["All rows", "humidity = high", "humidity = normal"])
    expect(page.locator(".verdict")).to_contain_text("would take “outlook”, with 0.247")
    mine, algorithms = (page.locator(".own-bar tbody tr").nth(row).locator("td") for row in (0, 1))
    expect(mine).to_have_text(["2", "71.4%", re.compile("optimistic")])  # 10 of the 14 rows
    expect(algorithms).to_have_text(["5", "100.0%", re.compile(r"^\s*[\d.]+%$")])
    axe(page)

    select(page, "humidity = high")
    press(page, "Let the algorithm finish")
    expect(size(page)).to_contain_text("5 leaves")
    page.keyboard.press("Control+z")
    expect(size(page)).to_contain_text("2 leaves")
    page.keyboard.press("Control+Shift+z")
    expect(size(page)).to_contain_text("5 leaves")

    choose(page, "Algorithm", "cart")  # its branches are sets of values, and so other nodes
    expect(page.locator(".own-bar")).to_contain_text("1 edit set aside")
    press(page, "Discard edits")
    expect(page.locator(".own-bar")).to_have_count(0)


def test_a_threshold_of_ones_own(page, axe):
    open_sample(page, "Iris")
    detail = open_column(page, "sepallength")
    enter(page, "Try a threshold", "99")
    expect(detail).to_contain_text("leaves all the rows on one side")
    enter(page, "Try a threshold", "6")
    expect(detail.locator(".figures tbody tr").first.locator("td")).to_have_text(
        ["D₁: ≤ 6", "89", "50", "30", "9", "0.561"]
    )
    detail.locator("summary").click()
    axe(page)
    detail.get_by_role("button", name="Split here").click()
    expect(conditions(page).nth(1)).to_have_text("sepallength ≤ 6")
    select(page, "sepallength ≤ 6")
    press(page, "Make this a leaf")
    expect(page.locator(".verdict")).to_contain_text("A leaf of your own")


@pytest.mark.parametrize(
    ("algorithm", "method", "words"),
    [("cart", "cost-complexity", "weakest link"), ("j48", "error-based", "estimated errors")],
)
def test_stepping_forwards_and_back(page, axe, algorithm, method, words):
    open_sample(page, "Penguins")
    choose(page, "Algorithm", algorithm)
    choose(page, "Pruning", method)
    finished = conditions(page).all_inner_texts()
    press(page, "Step through")
    expect(conditions(page)).to_have_count(1)
    page.keyboard.press("ArrowRight")
    expect(conditions(page)).to_have_count(3)
    page.keyboard.press("ArrowLeft")
    expect(conditions(page)).to_have_count(1)
    page.get_by_role("radio", name="Prune").check()
    expect(page.locator(".step-sentence")).to_contain_text(words)
    settle(page)
    expect(page.locator(".working-pruning")).to_contain_text(words)
    axe(page)
    page.get_by_role("slider", name="Step").press("End")
    expect(conditions(page)).to_have_text(finished)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Step through")).to_be_focused()


def test_the_worksheet_has_no_figures_and_the_solution_has_them_all(page, axe):
    open_sample(page, "Weather")
    press(page, "Worksheet")
    preview = page.get_by_role("region", name="Preview")
    expect(preview.locator(".worksheet")).not_to_contain_text(re.compile(r"\d\.\d"))
    for figure in ("0.940", "0.247", "0.029", "0.152", "0.048", "0.571"):
        expect(preview.locator(".solution")).to_contain_text(figure)
    page.get_by_role("radio", name="Worksheet").check()
    axe(page)
    press(page, "Close")
    expect(page.locator(".printout")).to_have_count(0)


@pytest.mark.parametrize("name", ["markup_and_formulas.csv", "export_cjk_labels.csv"])
def test_odd_names_show_literally_and_unclipped_on_a_phone(page, name):
    open_table(page, CASES / name)
    choose(page, "Algorithm", "c45")
    page.set_viewport_size(PHONE)
    header, first_row, *_ = (CASES / name).read_text(encoding="utf-8-sig").splitlines()
    for column, value in zip(header.split(",")[:-1], first_row.split(","), strict=False):
        expect(open_column(page, column)).to_contain_text(value)
    sticking_out = page.locator(".working").evaluate(STICKING_OUT)
    page.set_viewport_size({"width": 1280, "height": 720})
    assert not sticking_out


def test_many_columns_classes_and_values_stay_short(page):
    names = ["shop", *(f"x{column}" for column in range(40)), "letter"]
    rows = [
        [f"s{row % 1000}", *(str(row * (c + 3) % 17) for c in range(40)), chr(65 + row % 26)]
        for row in range(3000)
    ]
    table = "\n".join(",".join(row) for row in [names, *rows])
    grow_unpruned(page, "wide.csv", table.encode(), "id3")
    assert len(ranking(page)) == 10
    shop = open_column(page, "shop")
    expect(shop).to_contain_text("the 200 largest of 1000 branches")
    assert result(shop, "Conditional entropy") == 1.585  # three rows and three classes in each
    assert page.locator(".working *").count() < 1200
    assert not page.locator(".working").evaluate(STICKING_OUT)
