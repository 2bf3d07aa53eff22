"""Nothing leaves the page: no feature asks for it, and the policy would not let it."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.e2e.driving import (
    CASES,
    SAMPLES,
    choose,
    downloading,
    open_sample,
    open_table,
    press,
    settle,
)

# Each way out that a page and a worker have in common. It ends when all have failed or got through.
TRY_TO_CONNECT = """async (url) => {
    const ended = (way) => new Promise((resolve) => { way.onerror = way.onload = resolve });
    const ways = [
        () => fetch(url, { mode: "no-cors" }),
        () => import(url),
        () => ended(new WebSocket(url.replace("http", "ws"))),
        () => ended(new EventSource(url)),
        () => {
            const request = new XMLHttpRequest();
            request.open("POST", url);
            request.send("rows");
            return ended(request);
        },
        () => ended(Object.assign(new Image(), { src: url })),
    ];
    await Promise.allSettled(ways.map(async (way) => way()));
}"""


def use_each_item(page, menu):
    button = page.get_by_role("banner").get_by_role("button", name=menu, exact=True)
    button.click()
    expect(page.get_by_role("menuitem").first).to_be_visible()
    n_items = page.get_by_role("menuitem").count()
    page.keyboard.press("Escape")
    for index in range(n_items):
        button.click()
        with downloading(page):
            page.get_by_role("menuitem").nth(index).click()


def test_no_feature_sends_a_request(open_page, site, dist):
    requests = []
    page = open_page(
        service_workers="allow",
        permissions=["clipboard-write"],
        prepare=lambda page: page.context.on("request", lambda each: requests.append(each)),
    )
    for name in ("excel_gbk.csv", "workbook.xlsx", "plants.arff", "markup_and_formulas.csv"):
        open_table(page, CASES / name)
    open_sample(page, "Iris")
    choose(page, "Pruning", "cost-complexity")
    for view in ("Diagram", "Regions", "Rules", "List"):
        press(page, view, "tab")
    for button in (
        "Step through",
        "Next",
        "Show the finished tree",
        "Build your own from a bare root",
        "Undo",
    ):
        press(page, button)
    press(page, "Worksheet")
    page.keyboard.press("Escape")
    press(page, "Copy link")
    for menu in ("Save", "Export"):
        use_each_item(page, menu)
    for tab in ("Data", "Evaluate", "Predict"):
        press(page, tab, "tab")
    page.get_by_text("A file", exact=True).click()
    page.locator("main input[type=file]").last.set_input_files(SAMPLES / "iris.csv")
    with downloading(page):
        page.get_by_role("button", name="Download CSV").click()
    press(page, "中文")
    settle(page)

    folder = dist / "site"
    own_files = {site + path.relative_to(folder).as_posix() for path in folder.rglob("*")}
    sent = {(each.method, each.url) for each in requests if each.url.startswith(("http", "ws"))}
    assert ("GET", site) in sent
    assert sent <= {("GET", url) for url in (site, *own_files)}


@pytest.fixture
def other_site():
    """The address of a second server, and the requests that reached it."""
    asked = []

    class Recorder(BaseHTTPRequestHandler):
        def parse_request(self):
            asked.append(self.raw_requestline)
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n")

    with ThreadingHTTPServer(("127.0.0.1", 0), Recorder) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", asked
        server.shutdown()


@pytest.mark.parametrize("form", ["site", "single_file"])
def test_the_policy_binds_the_page_and_the_worker(request, form, open_page, other_site, problems):
    address, asked = other_site
    page = open_page(request.getfixturevalue(form))
    open_table(page, SAMPLES / "loan.csv")
    for scope in (page, *page.workers):
        scope.evaluate(TRY_TO_CONNECT, address)
    assert page.workers
    assert asked == []

    page.goto(address)  # shows that the server does record what reaches it
    assert asked
    page.context.close()
    problems.clear()
