"""A student checks their homework, on a phone and then by keyboard alone."""

import pytest
from playwright.sync_api import expect

from tests.e2e.driving import PHONE, settle

# Soil and light tie at the root, and the last two rows each contradict another.
HOMEWORK = """soil light water sprouted
clay dim low no
clay dim high no
clay dim low no
clay dim high no
clay full low no
clay full high yes
sand dim low no
sand dim high yes
sand full low yes
sand full low yes
sand full high yes
sand full high yes
clay full high no
sand dim high no"""


class Thumb:
    def __init__(self, page):
        self.page = page

    def press(self, control):
        control.tap()
        settle(self.page)

    def choose(self, select, label):
        select.select_option(label=label)
        settle(self.page)

    def select_line(self, place):
        self.page.evaluate("scrollTo(0, 0)")
        self.press(self.page.locator("[role=tree] .line-condition").nth(place))


class Keys(Thumb):
    def reach(self, control):
        expect(control).to_be_visible()
        for _ in range(80):
            if control.evaluate("(it) => it === document.activeElement"):
                return
            role = self.page.evaluate("document.activeElement.role")
            is_beside = role == control.get_attribute("role") and role in ("tab", "menuitem")
            is_beside = is_beside and control.evaluate(
                "(it) => it.parentElement.contains(document.activeElement)"
            )
            across = "ArrowRight" if role == "tab" else "ArrowDown"
            self.page.keyboard.press(across if is_beside else "Tab")
        raise AssertionError(f"The keyboard cannot reach {control}")

    def press(self, control):
        self.reach(control)
        self.page.keyboard.press("Enter")
        settle(self.page)

    def choose(self, select, label):
        self.reach(select)
        self.page.keyboard.type(label)
        settle(self.page)

    def select_line(self, place):
        self.reach(self.page.locator("[role=treeitem][tabindex='0']"))
        for key in ["Home", *["ArrowDown"] * place, "Enter"]:
            self.page.keyboard.press(key)


@pytest.mark.parametrize(
    ("hand", "device"),
    [(Thumb, {"viewport": PHONE, "has_touch": True, "is_mobile": True}), (Keys, {})],
    ids=["phone", "keyboard"],
)
def test_checking_homework(open_page, hand, device):
    page = open_page(permissions=["clipboard-read", "clipboard-write"], **device)
    user, verdict = hand(page), page.locator(".verdict")

    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    user.press(button("Type or paste a table"))
    page.keyboard.insert_text(HOMEWORK)
    user.press(button("Grow the tree"))
    expect(verdict).to_be_visible()
    if hand is Thumb:
        user.press(page.locator(".settings-summary"))
    user.choose(page.get_by_role("combobox", name="Algorithm"), "ID3")
    if hand is Thumb:
        user.press(button("See the working"))
        expect(verdict).to_be_in_viewport(ratio=1)
    expect(verdict).to_contain_text("Split on “soil”")
    expect(verdict).to_contain_text("It ties with light")

    user.press(page.get_by_role("group", name="Tied columns").get_by_role("button", name="light"))
    expect(verdict).to_contain_text("Split on “light”")
    expect(page.locator("[role=tree] .line-condition").nth(1)).to_have_text("light = dim")

    user.select_line(4)
    expect(verdict).to_contain_text("no column tells them apart")
    if hand is Thumb:
        user.press(button("See the working"))
    expect(verdict).to_be_in_viewport(ratio=1)

    user.press(page.get_by_role("tab", name="Predict"))
    for column, value in {"light": "full", "soil": "sand"}.items():
        user.choose(page.get_by_role("combobox", name=column), value)
    expect(page.locator(".predict-verdict output")).to_contain_text("yes")

    user.press(page.get_by_role("tab", name="Tree"))
    user.press(page.locator(".working-title").get_by_role("button", name="All rows"))
    user.press(button("Copy this node’s working"))
    user.press(page.get_by_role("menuitem", name="Copy as LaTeX"))
    expect(page.get_by_text("Copied")).to_be_visible()
    report = page.evaluate("navigator.clipboard.readText()")
    assert r"\frac{8}{14} \log_{2} \frac{8}{14}" in report
    assert "Split on “light”" in report
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
