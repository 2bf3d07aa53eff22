"""A lecturer, offline, in Chinese, on a 1280 × 720 projector."""

import re

from playwright.sync_api import expect

from tests.e2e.classroom import open_column, ranking, result
from tests.e2e.driving import choose, conditions, enter, press, settle, size


def test_a_lecture_on_the_loan_table(open_page, single_file):
    page = open_page(single_file, locale="zh-CN", offline=True)
    verdict, sentence = page.locator(".verdict"), page.locator(".step-sentence")

    page.click("[data-sample=loan]")
    expect(verdict).to_contain_text("按“有自己的房子”划分")
    expect(page.locator(".candidate").last).to_be_in_viewport(ratio=1)
    assert result(page.locator(".working"), "经验熵") == 0.971
    assert result(open_column(page, "有自己的房子"), "信息增益") == 0.420

    press(page, "逐步演示")
    expect(conditions(page)).to_have_count(1)
    for column, n_nodes in [("有自己的房子", 3), ("有工作", 5)]:
        page.keyboard.press("PageDown")  # the presenter's remote control
        expect(sentence).to_contain_text(f"“{column}”的信息增益最大")
        expect(conditions(page)).to_have_count(n_nodes)
        expect(verdict).to_contain_text(column)
        conditions(page).first.click()  # pointing at a node must not put the remote out of use
    press(page, "显示完整的树")

    press(page, "数据", "tab")
    press(page, "添加")
    page.get_by_role("menuitem", name="编号列").click()
    press(page, "决策树", "tab")
    expect(size(page)).to_contain_text("15 个叶结点")
    (row_number, gain), *_ = ranking(page).items()
    assert gain == 0.971  # all of the entropy

    choose(page, "算法", "c45")
    expect(verdict).to_contain_text("按“有自己的房子”划分")
    assert ranking(page)[row_number] == 0.249  # 0.971 / log₂ 15
    choose(page, "算法", "cart")
    assert result(page.locator(".working"), "基尼指数") == 0.480
    assert ranking(page, -2)["有自己的房子"] == 0.267

    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    settle(page)
    assert row_number not in ranking(page)
    choose(page, "剪枝", "loss")
    enter(page, "α", "8")
    expect(size(page)).to_contain_text("3 个叶结点")
    expect(page.get_by_text("达不到最小损失")).to_be_visible()
    page.get_by_role("slider").press("End")
    expect(size(page)).to_contain_text("1 个叶结点")
    expect(page.locator(".working-pruning")).to_contain_text("因此剪枝")

    press(page, "练习卷")
    page.emulate_media(media="print")
    expect(page.locator(".app")).to_be_hidden()
    expect(page.locator(".printout h3:visible")).to_have_text(
        ["贷款申请：练习卷", "贷款申请：详解"]
    )
    assert 4 <= len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) <= 10
    page.emulate_media(media="screen")
    page.evaluate("addEventListener('beforeprint', () => (document.body.dataset.printed = ''))")
    press(page, "打印或存为 PDF")
    expect(page.locator("body[data-printed]")).to_be_attached()
