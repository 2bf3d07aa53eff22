"""The one file, as a teacher hands it out, in Chromium and in Firefox."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.e2e.driving import CASES, SAMPLES, open_table
from tests.e2e.firefox import firefox
from web.tooling.server import serving
from web.tooling.site import SINGLE_FILE

# A table, and the column that its tree asks first. Two of them need a wheel of their own.
TABLES = [
    (SAMPLES / "loan.csv", "有自己的房子"),
    (CASES / "excel_gbk.csv", "天气"),
    (CASES / "workbook.xlsx", "出勤率"),
]


@pytest.fixture
def handed_out(dist, tmp_path):
    folder = tmp_path / "U 盘" / "第 5 章 #1"
    folder.mkdir(parents=True)
    return shutil.copy(dist / SINGLE_FILE, folder / "决策树 lab.html")


def test_chromium_with_the_network_off(handed_out, open_page, dist):
    page = open_page(handed_out.as_uri(), offline=True)
    with page.expect_download() as download:
        page.get_by_role("button", name="Licences").click()
    licences = dist / "site" / "licences.txt"
    assert download.value.path().read_text("utf-8") == licences.read_text("utf-8")
    for path, root in TABLES:
        open_table(page, path)
        expect(page.get_by_role("tree")).to_contain_text(root)


def test_a_copy_that_was_cut_short_says_so(handed_out, open_page):
    handed_out.write_bytes(handed_out.read_bytes()[:-1_000_000])
    page = open_page(handed_out.as_uri(), locale="zh-CN")
    expect(page.get_by_role("alert")).to_contain_text("请重新复制或下载")


def test_firefox_with_the_network_off(handed_out, tmp_path):
    with firefox(tmp_path) as tab:
        offline = {"type": "offline"}
        tab.send("emulation.setNetworkConditions", networkConditions=offline)
        tab.goto(handed_out.as_uri())
        for path, root in TABLES:
            tab.choose_file(path)
            tab.expect_text("[role=tree]", root)


def test_firefox_keeps_the_hosted_page_for_offline_use(dist, tmp_path):
    with firefox(tmp_path) as tab:
        with serving(dist / "site", prefix="/trees/") as address:
            tab.goto(address)
            tab.evaluate("navigator.serviceWorker.ready.then(() => true)")
        tab.goto(address + "?again")
        for path, root in TABLES:
            tab.choose_file(path)
            tab.expect_text("[role=tree]", root)
