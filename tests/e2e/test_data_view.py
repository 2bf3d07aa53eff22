import io
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.e2e.driving import choose, conditions, enter, press, upload
from tests.support.files import CASES, EXPECTED, language_of

# Each cell's tooltip is the value that it was read as.
VALUES = """(rows) => rows.map((row) => [...row.querySelectorAll("td")].map(
    (cell) => cell.classList.contains("gap") ? null : cell.title))"""
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(
        new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""
ANYTHING = re.compile(".")
HOMEWORK = "size,colour,ripe\nlow,red,no\nmedium,green,no\nhigh,red,yes\nhigh,green,yes\n"


def show_data(page, name):
    expect(page.locator("main")).to_contain_text(name)
    expect(page.locator(".tree-panel")).to_be_visible()
    page.get_by_role("tab").first.click()
    expect(cell(page, 1, 1)).to_have_attribute("title", ANYTHING)


def open_text(page, name, text):
    upload(page, name, text.encode())
    show_data(page, name)


def cell(page, row, column):
    return page.locator(f"tr[aria-rowindex='{row + 1}'] td[aria-colindex='{column + 1}']")


def head(page, name):
    return page.locator(f"th[data-column='{name}']")


def tree(page):
    return page.get_by_role("tree")


def use_menu(page, menu, item):
    page.get_by_role("button", name=menu, exact=True).click()
    page.get_by_role("menu").get_by_text(item).first.click()


@pytest.fixture(params=["en", "zh"])
def language(page, request):
    page.set_viewport_size({"width": 1400, "height": 1000})
    if request.param == "zh":
        page.get_by_role("button", name="中文").click()
    yield request.param
    if request.param == "zh":
        page.get_by_role("button", name="English").click()


def test_every_file_case_cell_for_cell(page, language):
    for case in (case for case in EXPECTED if language_of(case) == language):
        expected = EXPECTED[case]
        upload(page, case, (CASES / case).read_bytes())
        show_data(page, case)
        expect(page.locator(".column-name > strong")).to_have_text(expected["columns"])
        rows = page.locator(".data-grid tbody tr")
        expect(rows).to_have_count(len(expected["rows"]))
        for shown, wanted in zip(rows.evaluate_all(VALUES), expected["rows"], strict=True):
            pairs = zip(shown, wanted, strict=True)
            read = [float(s.strip("¥%")) if isinstance(w, int | float) else s for s, w in pairs]
            assert read == wanted, case


def test_a_failed_load_names_its_line_and_leaves_the_work(page):
    open_text(page, "kept.csv", HOMEWORK)
    upload(page, "ragged.csv", (CASES / "ragged_row.csv").read_bytes())
    expect(page.get_by_role("alert")).to_contain_text("Line 4 has 4 cells where 3 were expected")
    expect(page.get_by_role("heading", name="kept.csv")).to_be_visible()
    expect(cell(page, 2, 1)).to_have_text("medium")


def test_a_file_that_cannot_be_read_is_offered_the_reading_options(page, axe):
    text = (
        "size,ripe\nlow,no\nhigh,yes\nSurvey, second part, corrected\nsky,out\nblue,yes\ngrey,no\n"
    )
    upload(page, "two.csv", text.encode())
    press(page, "Reading options…")
    dialog = page.get_by_role("dialog", name="How to read two.csv")
    expect(dialog.get_by_role("alert")).to_contain_text("Line 4 has 3 cells")
    axe(page)
    dialog.get_by_label("Encoding").select_option("UTF-16")
    press(page, "Read again")
    expect(dialog.get_by_role("alert")).not_to_contain_text("Line 4 has 3 cells")
    choose(page, "Encoding", "")
    enter(page, "Lines to skip above", "4")
    press(page, "Read again")
    expect(conditions(page)).to_have_text(["All rows", "sky = blue", "sky = grey"])
    expect(page.locator("dialog, [role=alert]")).to_have_count(0)


def test_a_typed_table_grows_a_tree_that_follows_edits_and_undo(page, axe):
    page.get_by_role("button", name="Decision Tree Lab").click()
    page.get_by_role("button", name="Type or paste a table").wait_for()
    page.evaluate(PASTE, "size\tripe\nlow\tno\tstray\n")
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("button", name="Grow the tree").click()
    expect(dialog.get_by_role("alert")).to_contain_text("Line 2 has 3 cells")
    axe(page)
    dialog.get_by_role("textbox").fill("weight  ripe\n10 no\n20 no\n30 yes\n40 yes")
    dialog.get_by_role("button", name="Grow the tree").click()
    show_data(page, "My table")
    expect(tree(page)).to_contain_text("weight ≤ 25")

    cell(page, 3, 1).click()
    page.keyboard.type("36\n")
    expect(tree(page)).to_contain_text("weight ≤ 28")
    expect(page.locator("td.cursor")).to_have_text(["40"])
    page.keyboard.type("99")
    page.keyboard.press("Escape")
    expect(cell(page, 4, 1)).to_have_text("40")
    page.keyboard.press("Control+z")
    expect(tree(page)).to_contain_text("weight ≤ 25")

    page.evaluate(PASTE, "50\tyes\r\n22\tyes\r\n")
    expect(tree(page)).to_contain_text("weight ≤ 21")
    page.get_by_role("button", name="Remove row 4").click()
    expect(cell(page, 4, 1)).to_have_text("22")
    use_menu(page, "Add", "Row")
    expect(head(page, "weight")).to_contain_text("1 gap")
    axe(page)


def test_order_rename_and_row_numbers(page, axe):
    open_text(page, "homework.csv", HOMEWORK)
    use_menu(page, "Change size", "Order or merge")
    for position in (1, 2):
        page.get_by_role("button", name="Move high down").click()
        expect(page.locator(".data-levels li").nth(position)).to_contain_text("high")
    axe(page)
    page.get_by_role("button", name="Done").click()
    expect(head(page, "size")).to_contain_text("low – high")
    expect(tree(page)).to_contain_text("size ≤ medium")

    use_menu(page, "Change colour", "Target")
    use_menu(page, "Change colour", "Rename")
    page.get_by_role("textbox", name="Name").fill("hue")
    page.keyboard.press("Enter")
    expect(head(page, "hue")).to_contain_text("Target")
    use_menu(page, "Add", "Row numbers as a category")
    expect(head(page, "Row number")).to_contain_text("4 values")
    expect(tree(page)).to_contain_text("Row number")


def test_kinds_and_roles_change_in_bulk(page):
    open_text(page, "codes.csv", "a,b,c,y\n1,5,2,no\n2,5,3,yes\n1,6,3,no\n")
    page.get_by_label("Select a", exact=True).check()
    page.get_by_label("Select b", exact=True).check()
    use_menu(page, "Change 2 columns", "Category")
    expect(page.locator(".column-kind")).to_have_text(["Category"] * 2 + ["Number", "Category"])
    use_menu(page, "Change 2 columns", "Left out")
    expect(page.locator("th.left_out")).to_have_count(2)
    expect(tree(page)).not_to_contain_text("a =")


def test_guesses_are_shown_and_can_be_reversed(page, axe):
    text = "Survey\nid,sky,day,y\n4,Sun,01/02/2024,a\n9,sun,01/03/2024,b\n7,sun,01/03/2024,b\n"
    open_text(page, "odd.csv", text + "\n" * (len(text) % 2 == 0))  # an odd length is no UTF-16
    page.get_by_text("How the file was read").click()
    axe(page)
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(head(page, "sky")).to_contain_text("1 value")
    page.get_by_role("button", name="Month first").click()
    expect(cell(page, 1, 3)).to_have_attribute("title", "2024-01-02")
    page.get_by_role("button", name="Use it").click()
    expect(page.locator("th.left_out")).to_have_count(0)
    page.get_by_label("First row holds").select_option("Data")
    expect(cell(page, 1, 1)).to_have_text("id")

    page.get_by_label("Encoding").select_option("UTF-16")
    expect(page.get_by_role("alert")).to_contain_text("is not valid utf-16")
    expect(page.get_by_label("Encoding")).to_have_value("")
    expect(cell(page, 1, 1)).to_have_text("id")


def test_a_long_wide_table_draws_only_what_is_in_sight(page):
    names = ",".join(f"x{i}" for i in range(200))
    rows = "".join(f"{i}.0," + "1," * 198 + f"{i % 2}\n" for i in range(3000))
    open_text(page, "wide.csv", f"{names}\n{rows}")
    page.locator(".data-grid").evaluate("(grid) => grid.scrollTo(0, 1e9)")
    expect(cell(page, 3000, 1)).to_have_text("2999.0")
    page.get_by_role("grid").press("Control+End")
    expect(cell(page, 3000, 200)).to_have_text("1")
    expect(cell(page, 3000, 200)).to_be_in_viewport(ratio=0.9)
    assert page.locator(".data-grid td").count() < 500


@pytest.mark.slow
def test_a_million_rows_load_with_progress_and_scroll_to_the_end(open_page, tmp_path):
    block = io.StringIO()
    numbers = np.random.default_rng(0).normal(size=(10_000, 19))
    np.savetxt(block, np.c_[numbers, numbers[:, 0] > 0], ["%.6f"] * 19 + ["%d"], ",")
    path = tmp_path / "million.csv"
    path.write_text(",".join(f"x{i}" for i in range(20)) + "\n" + block.getvalue() * 100)
    page = open_page()
    page.locator("input[type=file]").first.set_input_files(path)
    expect(page.get_by_role("progressbar", name="Reading")).to_be_visible()
    show_data(page, "million.csv")
    page.get_by_role("grid").press("Control+ArrowDown")
    expect(cell(page, 1_000_000, 1)).to_have_text(f"{numbers[-1, 0]:.6f}")
