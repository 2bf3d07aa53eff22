"""What a user does on the page, in a word each."""

from base64 import b64encode
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases"
SAMPLES = ROOT / "dtree_core" / "samples"
PROJECTOR = {"width": 1280, "height": 720}
PHONE = {"width": 360, "height": 740}


def settle(page):
    """Wait until every answer that the page has asked for is drawn."""
    for _ in range(2):  # one answer may lead to the next question
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        expect(page.locator("[aria-busy=true], .toast.opening")).to_have_count(0)


def pick(page, name, content):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").first.set_input_files(file)


def upload(page, name, content):
    pick(page, name, content)
    settle(page)


def drop(page, selector, path):
    script = """([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
      return transfer;
    }"""
    transfer = page.evaluate_handle(script, [path.name, b64encode(path.read_bytes()).decode()])
    page.dispatch_event(selector, "drop", {"dataTransfer": transfer})
    settle(page)


def open_table(page, path):
    upload(page, path.name, path.read_bytes())
    expect(page.get_by_role("heading", name=path.name)).to_be_visible()
    settle(page)


def open_sample(page, title):
    page.get_by_role("button", name="Samples", exact=True).click()
    page.get_by_role("menuitem", name=title).click()
    settle(page)


def choose(page, label, value):
    page.get_by_role("combobox", name=label, exact=True).select_option(value)
    settle(page)


def enter(page, label, text):
    field = page.get_by_role("textbox", name=label, exact=True)
    field.fill(text)
    field.press("Enter")
    settle(page)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()
    settle(page)


def unfold(page, title):
    page.locator(".settings summary", has_text=title).click()


def conditions(page):
    return page.locator("[role=tree] .line-condition")


def size(page):
    return page.locator(".tree-size")


def grow_unpruned(page, name, content, algorithm):
    """Choose the methods without waiting for the default tree, which may take long to validate."""
    pick(page, name, content)
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    page.get_by_role("combobox", name="Algorithm", exact=True).select_option(algorithm)
    choose(page, "Pruning", "none")


def downloading(page):
    page.wait_for_timeout(100)  # Chromium drops the eleventh download of any one second
    return page.expect_download()


def download(page, menu, item):
    press(page, menu)
    with downloading(page) as started:
        page.get_by_role("menuitem", name=item).first.click()
    return started.value.suggested_filename, started.value.path().read_bytes()
