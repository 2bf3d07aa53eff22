"""The pruning lab, the diagram, the regions, the rules and the Evaluate view."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from dtree_core import read_table
from tests.e2e.driving import (
    CASES,
    PHONE,
    SAMPLES,
    choose,
    enter,
    grow_unpruned,
    open_table,
    press,
    settle,
    size,
)

# Whether each card's words lie within it, and no two nodes, labels included, overlap.
IS_TIDY = """() => {
  const items = [...document.querySelectorAll(".diagram [role=treeitem]")];
  const boxes = (item, selector) =>
    [...item.querySelectorAll(selector)].map((part) => part.getBoundingClientRect());
  const fits = items.every((item) => {
    const [card] = boxes(item, ".card");
    const words = boxes(item, "text").slice(2);
    return words.every((text) => text.left >= card.left && text.right <= card.right);
  });
  const parts = items.map((item) => boxes(item, ".card, text"));
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const touch = (one, other) => one.some((a) => other.some((b) => meet(a, b)));
  return fits && !parts.some((one, i) => parts.slice(i + 1).some((other) => touch(one, other)));
}"""


def grow(page, path, algorithm, view):
    open_table(page, path)
    choose(page, "Algorithm", algorithm)
    press(page, view, "tab")


def cards(page):
    return page.locator(".diagram [role=treeitem]")


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)
        settle(page)


def selected(page):
    return page.locator(".node-panel h2").first


def test_the_slider_stops_where_the_tree_changes(page, axe):
    grow(page, SAMPLES / "iris.csv", "cart", "List")
    press(page, "Choose a size")
    page.get_by_role("slider").focus()
    keys(page, "Home")
    for n_leaves in (9, 7, 4, 3, 2):  # rpart's sequence for iris
        expect(size(page)).to_contain_text(f"{n_leaves} leaves")
        keys(page, "ArrowRight")
    expect(size(page)).to_contain_text("1 leaf")
    for _ in range(2):  # no α gives five
        enter(page, "Leaves", "5")
        expect(page.get_by_role("textbox", name="Leaves", exact=True)).to_have_value("4")
        expect(page.get_by_role("textbox", name="Leaves", exact=True)).to_be_focused()
    expect(size(page)).to_contain_text("4 leaves")
    expect(page.get_by_role("textbox", name="α", exact=True)).to_have_value("0.006667")
    expect(page.locator(".lab")).to_contain_text("Training 2.7%")

    track = page.get_by_role("slider").bounding_box()
    page.mouse.click(track["x"] + track["width"] * 0.2, track["y"] + track["height"] / 2)
    expect(size(page)).to_contain_text("7 leaves")
    press(page, "1-SE")
    expect(size(page)).to_contain_text("3 leaves")
    axe(page)


def test_the_lab_says_where_bottom_up_pruning_misses(page):
    grow(page, SAMPLES / "loan_en.csv", "id3", "List")
    choose(page, "Pruning", "loss")
    note = page.locator(".lab [role=note]")
    expect(note).to_contain_text("from 7.282 to 8.265")
    enter(page, "α", "8")
    expect(note).to_contain_text("24.000 with 3 leaves")
    expect(note).to_contain_text("22.564 with 1 leaf")


def test_the_diagram_by_keyboard_and_pointer(page, axe):
    grow(page, SAMPLES / "loan_en.csv", "id3", "Diagram")
    expect(cards(page)).to_have_count(5)
    cards(page).first.focus()
    keys(page, "ArrowDown", "Enter", "ArrowLeft")
    expect(selected(page)).to_contain_text("owns house = no")
    expect(cards(page)).to_have_count(3)
    page.locator(".diagram-twisty").last.click()
    expect(cards(page)).to_have_count(5)
    settle(page)

    before = cards(page).first.bounding_box()
    press(page, "Zoom out")
    assert cards(page).first.bounding_box()["width"] < before["width"]
    press(page, "Show all of it")
    before = cards(page).first.bounding_box()
    page.mouse.move(before["x"] - 30, before["y"] + 20)
    page.mouse.down()
    page.mouse.move(before["x"] + 20, before["y"] + 20)
    page.mouse.up()
    assert cards(page).first.bounding_box()["x"] == pytest.approx(before["x"] + 50, abs=1)
    axe(page)


def test_every_view_shares_the_selection(page, axe):
    grow(page, SAMPLES / "iris.csv", "j48", "Rules")
    rules = page.get_by_role("listbox").get_by_role("option")
    expect(rules.nth(1)).to_contain_text("0.6 < petalwidth ≤ 1.7")
    rules.first.focus()
    keys(page, "End", "Enter")
    axe(page)
    press(page, "Diagram", "tab")
    expect(page.locator(".diagram [aria-selected=true]")).to_have_accessible_name(
        "petalwidth > 1.7 Iris-virginica 46 rows"
    )
    press(page, "Regions", "tab")
    expect(page.locator(".region-rows [opacity='0.9']")).to_have_count(46)
    choose(page, "Across", "petalwidth")
    plot = page.locator(".regions .chart-box").bounding_box()
    page.mouse.click(plot["x"] + plot["width"] * 0.15, plot["y"] + plot["height"] / 2)
    expect(selected(page)).to_contain_text("petalwidth ≤ 0.6")
    settle(page)
    press(page, "Select the next branch")
    expect(selected(page)).to_contain_text("petalwidth > 0.6")
    axe(page)


def test_a_regression_has_steps_and_its_own_scores(page, axe):
    grow(page, SAMPLES / "lihang_ex5_2.csv", "cart", "Regions")
    assert page.locator(".steps").get_attribute("d").count("H") == 10
    press(page, "Evaluate", "tab")
    expect(page.locator(".headline")).to_contain_text(re.compile("RMSE.*MAE.*R²"))
    expect(page.get_by_role("img", name="Predicted against actual")).to_be_visible()
    axe(page)


def test_evaluate(page, axe, tmp_path):
    grow(page, SAMPLES / "iris.csv", "j48", "Evaluate")
    expect(page.locator(".headline")).to_contain_text(
        re.compile("Cross-validated accuracy9.*33.3%")
    )
    press(page, "Compare algorithms")
    expect(page.locator(".contender-score")).to_have_count(5)
    axe(page)
    cell = page.locator(".cell.wrong").first
    cell.click()
    expect(page.get_by_role("dialog").locator("tbody tr")).to_have_count(int(cell.inner_text()))
    axe(page)
    keys(page, "Escape")

    lines = (SAMPLES / "iris.csv").read_text().splitlines()
    (test := tmp_path / "few.csv").write_text("\n".join(lines[:11]))
    picker = page.locator(".evaluate input[type=file]")
    picker.set_input_files(SAMPLES / "iris.csv")
    expect(page.get_by_role("alert")).to_contain_text("very rows")
    picker.set_input_files(test)
    expect(page.locator(".headline")).to_contain_text("Test accuracy100.0%")
    press(page, "Choose a size")
    enter(page, "Leaves", "2")
    expect(page.locator(".headline")).to_contain_text("optimistic")
    press(page, "Stop using few.csv")
    expect(page.locator(".headline h2")).to_have_text("Cross-validated accuracy")


@pytest.mark.parametrize("name", ["markup_and_formulas.csv", "export_cjk_labels.csv"])
def test_awkward_text_shows_literally_and_whole(page, name):
    first, *_, target = (column.spec for column in read_table(CASES / name).columns)
    grow(page, CASES / name, "id3", "Diagram")
    page.set_viewport_size(PHONE)
    for turn in ("Grow to the right", "Grow downwards"):
        press(page, turn)
        assert page.evaluate(IS_TIDY)
    for view, part in [("Diagram", ".diagram"), ("Rules", ".rules"), ("Evaluate", ".evaluate")]:
        press(page, view, "tab")
        words = [first.name, *target.levels, *(first.levels if view != "Evaluate" else ())]
        assert all(word in page.locator(part).text_content() for word in words)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.set_viewport_size({"width": 1280, "height": 720})


def many_leaves():
    random = np.random.default_rng(0)
    rows = zip(*random.integers(0, 10**6, (2, 16_000)), random.integers(0, 20, 16_000), strict=True)
    return "\n".join(["a,b,y", *(f"{a},{b},k{y}" for a, b, y in rows)]).encode()


@pytest.mark.parametrize("name", ["many_leaves.csv", "deep_chain.csv"])
def test_a_huge_tree_is_never_drawn_whole(page, name):
    content = many_leaves() if name == "many_leaves.csv" else (CASES / name).read_bytes()
    grow_unpruned(page, name, content, "cart")
    expect(size(page)).to_contain_text(re.compile(r"^(1\d,\d{3}|1,200) leaves"))
    press(page, "Rules", "tab")
    choose(page, "Order", "rows")
    press(page, "Next page")
    page.get_by_role("listbox").get_by_role("option").last.click()
    settle(page)
    press(page, "Diagram", "tab")
    press(page, "Show all of it")
    expect(page.locator(".diagram [aria-selected=true]")).to_be_in_viewport()
    press(page, "Expand all")
    assert cards(page).count() <= 350
    press(page, "Regions", "tab")
    press(page, "Zoom to the selected node")
    assert page.locator(".region-selected").bounding_box()["width"] > 100
    assert page.locator("main *").count() < 8000
