"""What must hold in every view: accessible, at home on a phone, and sound on awkward tables."""

import re
from random import Random
from string import ascii_uppercase

import pytest
from playwright.sync_api import expect

from tests.e2e.driving import (
    CASES,
    PHONE,
    PROJECTOR,
    conditions,
    grow_unpruned,
    open_sample,
    press,
    settle,
    size,
)

MOST_ELEMENTS = 15_000

# Elements that hide part of their own text, and whether the page scrolls sideways.
CLIPPED = """() => {
    const hides = (element) => ["hidden", "clip"].includes(getComputedStyle(element).overflowX);
    const clipped = [...document.querySelectorAll("main *:not(.visually-hidden, select, svg)")]
        .filter((each) => each.clientWidth > 1 && each.scrollWidth > each.clientWidth + 1)
        .filter((each) => hides(each) && each.innerText?.trim())
        .map((each) => each.innerText);
    return document.documentElement.scrollWidth > innerWidth ? ["the page", ...clipped] : clipped;
}"""


def every_view(page, but=None):
    """Visit each view in turn, check that it has no error to show, and yield its name."""
    for name in ("Data", "Evaluate", "Predict", "Tree", "Diagram", "Regions", "Rules", "List"):
        if name == but:
            continue
        press(page, name, "tab")
        expect(page.get_by_role("alert")).to_have_count(0)
        if name != "Tree":
            yield name


def clipped_texts(page):
    clipped = []
    for viewport in (PHONE, PROJECTOR):
        page.set_viewport_size(viewport)
        settle(page)
        clipped += page.evaluate(CLIPPED)
    return clipped


def test_the_start_screen_and_its_menus_are_accessible(page, axe):
    axe(page)
    press(page, "Display")
    axe(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Display")).to_be_focused()


@pytest.mark.parametrize("sample", ["Penguins", "A regression tree"])
def test_every_view_is_accessible_and_fits_a_phone(page, axe, sample):
    open_sample(page, sample)
    for view in every_view(page):
        axe(page)
        assert not clipped_texts(page), view


@pytest.mark.parametrize("width", [360, 1024, 1280])
def test_progress_does_not_cover_an_error(open_page, site, width):
    page = open_page(
        f"{site}#open=abcd",
        viewport={"width": width, "height": 720},
        prepare=lambda page: page.add_init_script("Worker.prototype.postMessage = () => {}"),
    )
    parts = page.get_by_role("alert"), page.locator(".progress-pill")
    for part in parts:
        expect(part).to_be_visible()
    error, pill = (part.bounding_box() for part in parts)
    assert pill["y"] + pill["height"] <= error["y"] or error["x"] + error["width"] <= pill["x"]


def test_ghosts_and_everything_unfolded_are_accessible(page, axe):
    open_sample(page, "Contact lenses")
    page.get_by_role("checkbox", name="Show pruned").check()
    for summary in page.locator("summary").element_handles():
        summary.click()
    settle(page)
    axe(page)
    page.get_by_role("checkbox", name="Show pruned").uncheck()


@pytest.mark.parametrize(
    ("case", "texts"),
    [
        ("markup_and_formulas.csv", ["<b>new</b>", "&amp;", "<br>", "=1+1"]),
        (
            "export_cjk_labels.csv",
            ["最近三个月平均每周到图书馆学习的次数（含周末）", "ふつう", "좋음"],
        ),
    ],
    ids=["markup", "cjk"],
)
def test_awkward_labels_show_literally_and_unclipped(page, case, texts):
    grow_unpruned(page, case, (CASES / case).read_bytes(), "id3")
    for view in every_view(page):
        shown = re.sub(r"\s", "", page.locator(".section, .tree-view").text_content())
        if view in ("Data", "Diagram", "Rules", "List"):
            assert not [text for text in texts if text not in shown], view
        expect(page.locator("main b", has_text=re.compile("^new$"))).to_have_count(0)
        assert not clipped_texts(page), view


def test_twenty_six_classes_have_a_colour_each_and_are_named(page):
    rows = "".join(f"{i % 6},{i // 6},{name}\n" for i, name in enumerate(ascii_uppercase))
    grow_unpruned(page, "letters.csv", f"x,y,letter\n{rows * 2}".encode(), "cart")
    colours = "(swatches) => swatches.map((each) => getComputedStyle(each).backgroundColor)"
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert len(set(page.locator(".class-counts .swatch").evaluate_all(colours))) == 26
    press(page, "Diagram", "tab")
    expect(page.locator(".class-legend .class-label")).to_have_count(26)
    press(page, "Regions", "tab")
    assert sorted(page.locator(".region-names text").all_text_contents()) == [*ascii_uppercase]


def test_ten_thousand_leaves_stay_usable(page):
    cells = Random(0).sample(range(10_000), 10_000)
    rows = "".join(f"{cell // 100},{cell % 100},{cell / 2}\n" for cell in cells)
    grow_unpruned(page, "grid.csv", f"north,east,height\n{rows}".encode(), "cart")
    expect(size(page)).to_contain_text("10,000 leaves")
    press(page, "Expand all")
    for view in every_view(page):
        assert page.locator("*").count() < MOST_ELEMENTS, view

    expect(page.locator(".list-pager")).to_contain_text("1–300 of 19,999")
    page.get_by_role("treeitem").first.press("End")
    expect(page.locator("[role=treeitem]:focus")).to_contain_text("4,999.500")
    page.get_by_role("searchbox").fill("→ 2345.5")
    selected = page.get_by_role("treeitem", selected=True)
    expect(selected).to_contain_text("2,345.500")
    expect(selected).to_be_in_viewport()


def test_a_chain_of_twelve_hundred_levels_stays_usable(page):
    grow_unpruned(page, "deep_chain.csv", (CASES / "deep_chain.csv").read_bytes(), "cart")
    expect(size(page)).to_have_text("1,200 leaves · 2,399 nodes · depth 1199")
    page.get_by_role("searchbox").fill("> 1198.5")
    selected = page.get_by_role("treeitem", selected=True)
    expect(selected).to_contain_text("> 1198.5")
    page.get_by_role("tab", name="Evaluate").click()
    expect(page.get_by_text("Cross-validated accuracy")).to_be_visible()  # the plots take longer
    for view in every_view(page, but="Evaluate"):
        assert page.locator("*").count() < MOST_ELEMENTS, view

    expect(selected.locator(".line").first).to_be_in_viewport()
    trail = page.get_by_role("navigation", name="Path to this branch")
    expect(trail).to_contain_text("depth 1150")
    trail.get_by_role("button", name="All rows").click()
    expect(conditions(page).first).to_have_text("All rows")
    press(page, "Expand all")
    page.locator(".line", has_text="goes deeper").locator(".twisty").click()
    expect(trail).to_contain_text("depth 50")
