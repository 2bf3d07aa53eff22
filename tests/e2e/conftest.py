"""Browser tests drive the built page. Any console error or request to another site fails them."""

from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from web.tooling.chromium import chromium
from web.tooling.environment import DIST, NODE_MODULES
from web.tooling.server import serving
from web.tooling.site import SINGLE_FILE, build

PATIENCE_MS = 60_000  # Python starts in a second or two, but far slower on a busy machine
expect.set_options(timeout=PATIENCE_MS)

# Each problem seen in any open page, until the running test ends and answers for it.
seen_problems = []


@pytest.fixture(scope="session")
def dist():
    build()
    return DIST


@pytest.fixture(scope="session")
def site(dist):
    """The address of the hosted page, under a sub-path as on GitHub Pages."""
    with serving(dist / "site", prefix="/class/trees/") as address:
        yield address


@pytest.fixture(scope="session")
def single_file(dist):
    return (dist / SINGLE_FILE).as_uri()


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(autouse=True)
def problems():
    """A test that expects console errors checks this list and clears it."""
    yield seen_problems
    found = seen_problems.copy()
    seen_problems.clear()
    assert not found


@contextmanager
def visit(browser, address, prepare=lambda page: None, **options):
    defaults = {"viewport": {"width": 1280, "height": 720}, "locale": "en-US"}
    with browser.new_context(**{**defaults, "service_workers": "block", **options}) as context:
        context.set_default_timeout(PATIENCE_MS)
        own = ("data:", "blob:", "file:", address.split("#")[0].rpartition("/")[0])

        def check_request(request):
            if not request.url.startswith(own):
                seen_problems.append(f"A request left the site: {request.url}")

        context.on("request", check_request)
        context.on("weberror", lambda event: seen_problems.append(str(event.error)))
        context.on("console", lambda line: line.type == "error" and seen_problems.append(line.text))
        page = context.new_page()
        prepare(page)
        page.goto(address)
        yield page


@pytest.fixture
def open_page(browser, site):
    """open_page(address=site, **options of a Playwright context) gives a page in a new profile.

    The option `prepare` is called with the page before it navigates.
    """
    with ExitStack() as pages:
        yield lambda address=site, **options: pages.enter_context(
            visit(browser, address, **options)
        )


@pytest.fixture(scope="module")
def page(browser, site):
    """The hosted page in English, shared by a module's tests so that Python starts once."""
    with visit(browser, site) as shared:
        yield shared


@pytest.fixture(scope="session")
def axe():
    """axe(page) fails on any accessibility fault, in the light theme or the dark."""
    source = (NODE_MODULES / "axe-core" / "axe.min.js").read_text(encoding="utf-8")

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(f"() => {{ {source}\n }}")
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            violations = page.evaluate("axe.run({ preload: false }).then((r) => r.violations)")
            faults = [
                f"{violation['id']} at {node['target']}: {node['failureSummary']}"
                for violation in violations
                for node in violation["nodes"]
            ]
            assert not faults, f"In the {scheme} theme:\n" + "\n".join(faults)

    return check
