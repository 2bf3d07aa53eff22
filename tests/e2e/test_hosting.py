"""The hosted page: a first visit, offline use, updates, and loads that go wrong."""

import gzip
import shutil
import time

import pytest
from playwright.sync_api import expect

from tests.e2e.driving import CASES, SAMPLES, choose, conditions, open_table, press, size
from web.tooling.assets import assets
from web.tooling.server import serving
from web.tooling.site import SINGLE_FILE, write_site

LOAN_TREE = "3 leaves · 5 nodes · depth 2"
WASM = "**/pyodide.asm.wasm.*"


def wait_until_kept(page):
    page.evaluate("""new Promise((resolve) => {
        navigator.serviceWorker.oncontrollerchange = () => resolve();
        if (navigator.serviceWorker.controller) resolve();
    })""")


def look_for_update(page):
    """The state in which the next release ends up."""
    return page.evaluate("""async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        const next = registration.installing ?? registration.waiting;
        if (next.state === "installing") await new Promise((done) => { next.onstatechange = done });
        return next.state;
    }""")


def publish(dist, folder, version):
    """A release that differs from the built one in its page and in the name of an asset."""
    site = dist / "site"
    release = {
        path.relative_to(site).as_posix().replace(".whl.", f".whl.{version}."): path.read_bytes()
        for path in site.rglob("*")
        if path.is_file() and path.name not in ("sw.js", SINGLE_FILE)
    }
    page = release["index.html"].decode().replace(".whl.", f".whl.{version}.")
    release["index.html"] = page.replace("<body>", f'<body id="{version}">', 1).encode()
    write_site(folder, release)
    time.sleep(1)  # the server dates its files to the second


def test_the_page_takes_a_file_and_shows_progress_before_python_is_up(open_page, site, axe):
    held, replies = [], []

    def prepare(page):
        page.route(WASM, lambda route: held.append(route))
        page.on("response", lambda reply: replies.append(reply))

    page = open_page(prepare=prepare)
    page.set_input_files("input[type=file]", SAMPLES / "loan.csv")
    progress = page.get_by_role("progressbar", name="Loading Python")
    sizes = {asset.name: len(asset.gzipped) for asset in assets() if not asset.module}
    # The runtime is fetched first, so only its other files can have arrived.
    arrived = sum(sizes[name] for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide-lock.json"))
    percent = 100 * arrived / sum(sizes.values())
    expect(progress).to_have_attribute("aria-valuenow", f"{percent:.0f}")
    expect(progress).to_be_visible()
    axe(page)

    held[0].continue_()
    expect(page.get_by_role("treeitem").first).to_be_visible()
    expect(progress).to_have_count(0)
    assert (
        5e6
        < sum(int(r.headers["content-length"]) for r in replies if r.url.startswith(site))
        <= 11e6
    )


def test_after_one_visit_everything_works_with_the_server_stopped(dist, open_page):
    with serving(dist / "site", prefix="/school/year-2/") as address:
        first = open_page(address, service_workers="allow")
        wait_until_kept(first)
        session = first.context.new_cdp_session(first)
        faults = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
        manifest = session.send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], address)
        session.send("Network.clearBrowserCache")
    page = first.context.new_page()
    first.close()
    page.goto(address + "?from=lesson")
    for name, root in [("excel_gbk.csv", "天气"), ("workbook.xlsx", "出勤率")]:
        open_table(page, CASES / name)
        choose(page, "Algorithm", "id3")
        expect(conditions(page).nth(1)).to_contain_text(root)


def test_a_release_replaces_the_last_one_whole_and_never_under_open_work(
    dist, open_page, tmp_path, problems
):
    folder = tmp_path / "site"
    publish(dist, folder, "one")
    with serving(folder, prefix="/trees/") as address:
        working = open_page(address, service_workers="allow")
        wait_until_kept(working)
        neighbours = ["another project", f"decision-tree-lab {address}copy/ 1"]
        working.evaluate("(names) => Promise.all(names.map((n) => caches.open(n)))", neighbours)
        open_table(working, SAMPLES / "loan.csv")
        choose(working, "Algorithm", "id3")

        # Half deployed: the new service worker is there, but the page is still the old one.
        old_page = (folder / "index.html").read_bytes()
        publish(dist, folder, "half")
        (folder / "index.html").write_bytes(old_page)
        assert look_for_update(working) == "redundant"
        assert all("integrity" in problem for problem in problems)
        problems.clear()

        publish(dist, folder, "two")
        assert look_for_update(working) == "installed"
        expect(working.get_by_text("It starts after you close this page")).to_be_visible()
        expect(working.get_by_role("button", name="Update now")).to_have_count(0)

        idle = working.context.new_page()
        idle.goto(address)
        expect(idle.locator("body")).to_have_id("one")
        idle.get_by_role("button", name="Update now").click()
        expect(idle.locator("body")).to_have_id("two")

    kept = idle.evaluate("caches.keys()")
    assert len(kept) == 3 and set(neighbours) < set(kept)
    open_table(idle, CASES / "workbook.xlsx")
    expect(working.locator("body")).to_have_id("one")
    expect(size(working)).to_have_text(LOAN_TREE)
    open_table(working, CASES / "workbook.xlsx")  # needs a wheel of the release that is gone


def test_the_page_offers_the_single_file_and_the_licences(page, dist):
    for role, name, file in [
        ("link", "one file", SINGLE_FILE),
        ("button", "Licences", "licences.txt"),
    ]:
        with page.expect_download() as download:
            page.get_by_role(role, name=name).click()
        assert download.value.suggested_filename == file
        assert download.value.path().read_bytes() == (dist / "site" / file).read_bytes()


def cut_short(content):
    return content[: len(content) // 2]


def with_a_changed_byte(content):
    return cut_short(content) + b"?" + content[len(content) // 2 + 1 :]


def not_for_this_browser(content):
    """Sound gzip of the right size, around WebAssembly that no browser can compile."""
    packed = bytearray(gzip.compress(b"\0asm\xff\0\0\0", mtime=0))
    packed[3] |= 8  # a file name follows the header, and serves as padding
    return bytes(packed[:10] + b"x" * (len(content) - len(packed) - 1) + b"\0" + packed[10:])


@pytest.mark.parametrize(
    ("asset", "harm", "cause"),
    [
        ("pyodide.asm.wasm", cut_short, "is damaged"),
        ("pyodide.asm.wasm", with_a_changed_byte, "is damaged"),
        ("python_stdlib.zip", with_a_changed_byte, "is damaged"),
        ("site-packages.zip", None, "could not be downloaded"),
        ("pyodide.asm.wasm", not_for_this_browser, "This browser cannot run Python"),
    ],
)
def test_a_bad_asset_gets_a_message(dist, open_page, tmp_path, problems, asset, harm, cause):
    folder = shutil.copytree(dist / "site", tmp_path / "site")
    path = next(folder.glob(f"assets/{asset}.*"))
    if harm:
        path.write_bytes(harm(path.read_bytes()))
    else:
        path.unlink()
    with serving(folder) as address:
        page = open_page(address)
        expect(page.get_by_role("alert")).to_contain_text(cause)
        page.click("[data-sample=loan]")
        expect(page.get_by_text("nothing can be calculated")).to_be_visible()
        expect(page.locator("[role=progressbar], .spinner")).to_have_count(0)
        page.close()
    problems.clear()


def test_a_wheel_that_fails_to_arrive_is_fetched_again_at_the_next_try(page, problems):
    page.route("**/python_calamine*", lambda route: route.abort(), times=1)
    page.set_input_files("input[type=file]", CASES / "workbook.xlsx")
    expect(page.get_by_role("alert")).to_contain_text("could not be downloaded")
    problems.clear()
    press(page, "Dismiss")
    open_table(page, CASES / "workbook.xlsx")


def test_a_stalled_download_gets_a_message(open_page):
    def prepare(page):
        page.clock.install()
        page.route("**/assets/*", lambda route: None)

    page = open_page(prepare=prepare)
    page.clock.run_for(35_000)
    expect(page.get_by_role("alert")).to_contain_text("could not be downloaded")
    page.unroute_all(behavior="ignoreErrors")


def test_a_browser_that_cannot_run_the_script_is_told_so(open_page):
    page = open_page(java_script_enabled=False)
    expect(page.get_by_text("Open it in a recent Chrome")).to_be_visible()
    expect(page.get_by_text("页面未能启动")).to_be_visible()
