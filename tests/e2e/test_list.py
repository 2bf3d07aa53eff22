"""The collapsible list, by keyboard and mouse, and the settings that shape it."""

from playwright.sync_api import expect

from tests.e2e.driving import (
    CASES,
    SAMPLES,
    choose,
    conditions,
    enter,
    open_sample,
    open_table,
    press,
    settle,
    size,
    unfold,
)


def focused(page):
    return page.locator("[role=treeitem]:focus > .line .line-condition")


def spoken(page):
    """The names that the browser gives a screen reader for the tree's items."""
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    items = [node for node in nodes if node.get("role", {}).get("value") == "treeitem"]
    return [" ".join(item["name"]["value"].split()) for item in items]


def options(page, label):
    select = page.get_by_role("combobox", name=label, exact=True)
    return select.locator("option").evaluate_all("(all) => all.map((option) => option.value)")


def test_the_keyboard_follows_the_aria_tree_pattern(page):
    open_sample(page, "Weather")
    expect(page.locator("ul[role=tree] > li > ul[role=group] > li")).to_have_count(3)
    page.get_by_role("treeitem").first.focus()
    for key, condition, n_lines in [
        ("ArrowRight", "outlook = overcast", 8),
        ("ArrowDown", "outlook = rainy", 8),
        ("ArrowLeft", "outlook = rainy", 6),
        ("ArrowDown", "outlook = sunny", 6),
        ("End", "humidity = normal", 6),
        ("ArrowLeft", "outlook = sunny", 6),
        ("*", "outlook = sunny", 8),
        ("Home", "All rows", 8),
        ("h", "humidity = high", 8),
        ("ArrowUp", "outlook = sunny", 8),
    ]:
        page.keyboard.press(key)
        expect(focused(page)).to_have_text(condition)
        expect(conditions(page)).to_have_count(n_lines)
    page.keyboard.press("Enter")
    expect(page.locator("[aria-selected=true] > .line")).to_contain_text("outlook = sunny")
    assert "outlook = sunny humidity? 5 rows no 3, yes 2" in spoken(page)
    expect(page.locator("[role=treeitem][tabindex='0']")).to_have_count(1)


def test_expand_all_collapse_all_open_to_depth_and_search(page):
    open_sample(page, "Iris")
    press(page, "Collapse all")
    expect(conditions(page)).to_have_count(1)
    press(page, "Open to depth")
    press(page, "2 levels", "menuitemradio")
    expect(conditions(page)).to_have_count(5)

    page.get_by_role("searchbox").fill("petalwidth <= 1.65")
    selected = page.get_by_role("treeitem", selected=True)
    expect(selected).to_contain_text("petalwidth ≤ 1.65")
    expect(selected).to_have_attribute("aria-level", "5")
    press(page, "Expand all")
    expect(conditions(page)).to_have_count(17)


def test_folded_branches_stay_as_ghosts(page):
    open_sample(page, "Contact lenses")
    expect(conditions(page)).to_have_count(7)
    page.get_by_role("checkbox", name="Show pruned").check()
    ghosts = page.locator("[role=tree] .line", has_text="pruned away")
    expect(ghosts).to_have_count(15 - 7)  # the unpruned tree has 15 nodes
    page.get_by_role("checkbox", name="Show pruned").uncheck()
    expect(ghosts).to_have_count(0)


def test_regression_is_offered_only_what_is_defined_for_it(page):
    open_sample(page, "Iris")
    choose(page, "Algorithm", "j48")
    choose(page, "Target", "petalwidth")
    assert options(page, "Algorithm") == ["auto", "cart"]
    assert not {"loss", "error-based"} & set(options(page, "Pruning"))
    assert "All rows petallength? 150 rows mean 1.199" in spoken(page)


def test_limits_apply_and_a_bad_one_changes_nothing(page):
    open_sample(page, "Iris")
    unfold(page, "Limits")
    enter(page, "Greatest depth", "２")
    expect(size(page)).to_have_text("3 leaves · 5 nodes · depth 2")
    enter(page, "Most leaves", "0")
    expect(page.get_by_text("Enter a whole number, at least 1.")).to_be_visible()
    expect(size(page)).to_contain_text("3 leaves")
    press(page, "Reset settings")
    expect(size(page)).to_contain_text("9 leaves")


def test_a_field_keeps_what_is_typed_the_moment_it_appears(open_page):
    page = open_page()
    open_table(page, SAMPLES / "iris.csv")
    page.evaluate("""() => {
        new MutationObserver((_, watcher) => {
            const field = document.querySelector(".settings details input[type=text]");
            if (!field) return;
            watcher.disconnect();
            field.value = "2";
            field.dispatchEvent(new Event("input"));
        }).observe(document.body, { childList: true, subtree: true });
    }""")
    unfold(page, "Limits")
    settle(page)
    assert page.get_by_role("textbox", name="Greatest depth").input_value() == "2"


def test_validation_on_a_second_file(page):
    open_table(page, CASES / "prune_validation.csv")
    choose(page, "Algorithm", "id3")
    unfold(page, "Validation")
    choose(page, "Validate on", "file")
    second_file = page.locator(".settings input[type=file]")
    second_file.set_input_files(SAMPLES / "iris.csv")
    expect(page.get_by_role("alert")).to_contain_text("size")
    expect(size(page)).to_contain_text("4 leaves")

    second_file.set_input_files(CASES / "prune_validation.valid.csv")
    expect(page.get_by_role("button", name="prune_validation.valid.csv")).to_be_visible()
    choose(page, "Pruning", "reduced-error")
    expect(size(page)).to_contain_text("2 leaves")
    unfold(page, "Pruning options")
    page.get_by_role("checkbox", name="makes no difference").uncheck()
    expect(size(page)).to_contain_text("3 leaves")


def test_validation_on_named_rows(page):
    open_sample(page, "Weather")
    unfold(page, "Validation")
    choose(page, "Validate on", "rows")
    enter(page, "Rows that I name", "1, 15")
    expect(page.get_by_text("Name some of the rows 1 to 14")).to_be_visible()
    enter(page, "Rows that I name", "3，7 12 - 13")
    expect(page.get_by_role("textbox", name="Rows that I name")).to_have_value("3, 7, 12-13")
    expect(page.locator(".line-rows").first).to_have_text("10 rows")
    expect(conditions(page).filter(has_text="overcast")).to_have_count(0)  # those four rows


def test_ties_and_class_weights(page):
    open_sample(page, "Iris")
    unfold(page, "Ties")
    press(page, "Put petalwidth first")
    expect(conditions(page).nth(1)).to_have_text("petalwidth ≤ 0.8")
    unfold(page, "Splitting and weights")
    choose(page, "Class weights", "own")
    enter(page, "Iris-setosa", "2")
    settle(page)
    expect(page.locator(".line-rows").first).to_have_text("200 rows")
