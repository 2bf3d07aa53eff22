"""The main job from end to end, and the frame around it: opening, undo, links, language, theme."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.e2e.conftest import visit
from tests.e2e.driving import (
    ROOT,
    SAMPLES,
    choose,
    conditions,
    enter,
    open_sample,
    open_table,
    press,
    settle,
    size,
    upload,
)

LOAN_TREE = [
    "All rows",
    "有自己的房子 = 无房子",
    "有工作 = 无工作",
    "有工作 = 有工作",
    "有自己的房子 = 有房子",
]
PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\x06\0\0\0\x1f\x15\xc4\x89"


@pytest.fixture(scope="module", params=["served", "offline file"])
def either_page(request, page, browser, single_file):
    if request.param == "served":
        yield page
    else:
        with visit(browser, single_file, offline=True) as offline:
            yield offline


def n_leaves(page):
    return int(size(page).inner_text().split()[0].replace(",", ""))


def test_the_main_job_on_the_loan_table(either_page):
    page = either_page
    open_table(page, SAMPLES / "loan.csv")
    for algorithm in ("cart", "c45", "id3"):
        choose(page, "Algorithm", algorithm)
        expect(size(page)).to_have_text("3 leaves · 5 nodes · depth 2")
        assert sorted(conditions(page).all_inner_texts()) == sorted(LOAN_TREE)

    branch = page.get_by_role("treeitem", name=LOAN_TREE[1]).last
    branch.locator(".twisty").click()
    expect(branch).to_have_attribute("aria-expanded", "false")
    expect(conditions(page)).to_have_count(3)

    choose(page, "Pruning", "loss")
    enter(page, "α", "8.26")
    assert n_leaves(page) == 3
    enter(page, "α", "8.27")
    expect(size(page)).to_have_text("1 leaf · 1 node · depth 0")


def test_the_main_job_on_twenty_thousand_rows(either_page, reference):
    page = either_page
    upload(page, "letter.csv", (reference / "data" / "letter.csv").read_bytes())
    choose(page, "Algorithm", "cart")
    choose(page, "Pruning", "none")
    expect(page.get_by_role("treeitem").first).to_contain_text("20,000")
    grown = n_leaves(page)
    assert 2200 < grown < 2280  # scikit-learn's tree, ties aside

    choose(page, "Pruning", "loss")
    enter(page, "α", "40")
    assert 26 < n_leaves(page) < grown / 2

    before = conditions(page).count()
    page.get_by_role("treeitem", expanded=True).nth(1).locator(".twisty").first.click()
    settle(page)
    assert conditions(page).count() < before


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.csv", b"", "no table in this file"),
        ("header.csv", b"a,b\n", "row"),
        ("x.png", PICTURE, "not a table"),
    ],
    ids=["empty", "header", "picture"],
)
def test_a_bad_file_gets_a_message_and_the_tree_stays(page, name, content, cause):
    open_table(page, SAMPLES / "loan.csv")
    before = conditions(page).all_inner_texts()
    upload(page, name, content)
    expect(page.get_by_role("alert")).to_contain_text(cause)
    assert conditions(page).all_inner_texts() == before
    choose(page, "Algorithm", "id3")
    expect(conditions(page)).to_have_text(LOAN_TREE)


def test_a_dropped_file_opens(page):
    files = page.evaluate_handle("""() => {
        const transfer = new DataTransfer();
        transfer.items.add(new File(["sky,out\\nblue,yes\\ngrey,no\\nblue,yes"], "dropped.csv"));
        return transfer;
    }""")
    page.dispatch_event("main", "drop", {"dataTransfer": files})
    expect(conditions(page)).to_have_text(["All rows", "sky = blue", "sky = grey"])


def test_undo_takes_back_a_setting_a_new_table_and_going_home(page):
    open_sample(page, "Contact lenses")
    expect(size(page)).to_contain_text("4 leaves")
    choose(page, "Pruning", "none")
    expect(size(page)).to_contain_text("9 leaves")
    page.keyboard.press("Control+z")
    expect(size(page)).to_contain_text("4 leaves")
    press(page, "Redo")
    open_sample(page, "Weather")
    press(page, "Undo")
    expect(size(page)).to_contain_text("9 leaves")
    press(page, "Decision Tree Lab")
    expect(page.locator("[data-sample=loan]")).to_be_visible()
    press(page, "Undo")
    expect(size(page)).to_contain_text("9 leaves")


def copied_link(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("navigator.clipboard.writeText('')")
    press(page, "Copy link")
    while not (link := page.evaluate("navigator.clipboard.readText()")):
        expect(page.get_by_role("alert")).to_have_count(0)
    return link


def test_links_reopen_a_sample_and_a_small_table(page, open_page):
    open_sample(page, "Contact lenses")
    choose(page, "Pruning", "none")
    to_sample, sample_tree = copied_link(page), conditions(page).all_inner_texts()
    open_table(page, ROOT / "tests" / "cases" / "excel_gbk.csv")
    choose(page, "Algorithm", "c45")
    to_table, table_tree = copied_link(page), conditions(page).all_inner_texts()
    expect(page.locator(".toast")).to_contain_text("contains your table")

    pupil = open_page(to_sample)
    expect(conditions(pupil)).to_have_text(sample_tree)
    expect(pupil.get_by_role("combobox", name="Pruning")).to_have_value("none")
    pupil.goto(to_table)
    expect(conditions(pupil)).to_have_text(table_tree)
    assert "#" not in pupil.url

    mistyped = to_table[:-30] + ("A" if to_table[-30] != "A" else "B") + to_table[-29:]
    for damaged in (to_sample[:-40], mistyped):
        pupil.goto(damaged)
        expect(pupil.get_by_role("alert")).to_contain_text("damaged or cut short")
        expect(conditions(pupil)).to_have_text(table_tree)
        press(pupil, "Dismiss")


def test_a_big_table_gets_no_link(page):
    rows = "".join(f"{x / 7},{x > 50_000}\n" for x in Random(0).sample(range(100_000), 3000))
    upload(page, "big.csv", f"x,y\n{rows}".encode())
    press(page, "Copy link")
    expect(page.get_by_role("alert")).to_contain_text("too big for a link")


def test_one_click_gives_a_tree_in_the_browsers_language_and_choices_last(open_page):
    page = open_page(locale="zh-CN")
    page.locator("[data-sample=loan]").click()
    expect(conditions(page)).to_have_text(
        ["全部样本", "有自己的房子 = 否", "有工作 = 否", "有工作 = 是", "有自己的房子 = 是"]
    )
    expect(page.get_by_text("李航《统计学习方法》表 5.1")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")

    upload(page, "empty.csv", b"")
    expect(page.get_by_role("alert")).to_contain_text("表格")
    press(page, "English")
    expect(page.get_by_role("alert")).to_contain_text("no table")
    press(page, "Display")
    press(page, "Dark", "menuitemradio")
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 20, 24)")
