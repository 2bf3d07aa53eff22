"""Long work can be cancelled, a lost worker is replaced, and only the last request is drawn."""

import io

import numpy as np
import pytest
from playwright.sync_api import expect

from dtree_core import TreeClassifier, read_table
from tests.e2e.driving import SAMPLES, choose, enter, open_table, settle, size, unfold

# Gives the test the page's workers, and a way to act at the moment that a tree starts to grow.
WATCH_WORKERS = """
window.Worker = class extends Worker {
  constructor(...parts) {
    super(...parts);
    window.python = this;
    this.addEventListener("message", ({ data }) => {
      if (data.stage !== "growing") return;
      window.whenGrowing?.();
      window.whenGrowing = null;
    });
  }
};"""


@pytest.fixture(scope="module")
def page(page):
    page.add_init_script(WATCH_WORKERS)
    page.reload()
    return page


def noisy_table(folder, n_rows):
    """Labels that are partly noise, so that the full tree is big and slow to grow."""
    random = np.random.default_rng(0)
    values = random.integers(0, 10_000, (n_rows, 8))
    labels = values[:, 0] + values[:, 1] + random.integers(0, 10_000, n_rows) > 15_000
    text = io.BytesIO()
    rows = np.column_stack([values, labels])
    np.savetxt(text, rows, "%d," * 8 + "class %d", header="a,b,c,d,e,f,g,h,label", comments="")
    path = folder / f"noise-{n_rows}.csv"
    path.write_bytes(text.getvalue())
    return path


def expected_size(path, **settings):
    model = TreeClassifier(algorithm="cart", prune="none", **settings).fit(read_table(path))
    n_leaves = model.get_n_leaves()
    return f"{n_leaves:,} leaves · {2 * n_leaves - 1:,} nodes · depth {model.get_depth()}"


def open_as_cart(page, path):
    open_table(page, path)
    choose(page, "Algorithm", "cart")
    choose(page, "Pruning", "none")
    if not page.get_by_role("textbox", name="Greatest depth").is_visible():
        unfold(page, "Limits")


def request_depth(page, depth):
    """Unlike `enter`, this does not wait for the tree."""
    field = page.get_by_role("textbox", name="Greatest depth")
    field.fill(str(depth))
    field.press("Enter")


def python_worker(page):
    return next(worker for worker in page.workers[::-1] if "heapBytes" in worker.url)


@pytest.fixture(scope="module")
def noise(page, tmp_path_factory):
    path = noisy_table(tmp_path_factory.mktemp("tables"), 10_000)
    open_as_cart(page, path)
    return path


def test_a_worker_killed_in_mid_fit_is_replaced_and_nothing_is_lost(page, noise, axe):
    page.evaluate("() => { window.whenGrowing = () => python.terminate() }")
    request_depth(page, 25)
    expect(page.get_by_text("Python stopped and was restarted")).to_be_visible()
    expect(size(page)).to_have_text(expected_size(noise, max_depth=25))
    settle(page)
    axe(page)


def test_cancel_ends_a_step_that_cannot_be_interrupted(page, noise):
    python_worker(page).evaluate("""() => {
        const answer = self.onmessage;
        self.onmessage = (event) => { while (event.data.kind === "call"); answer(event) };
    }""")
    request_depth(page, 3)
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Run again").first.click()
    expect(size(page)).to_have_text(expected_size(noise, max_depth=3))


def test_running_out_of_memory_is_reported_and_the_work_is_kept(page, noise, tmp_path):
    enter(page, "Greatest depth", "4")
    python_worker(page).evaluate("""() => {
        WebAssembly.Memory.prototype.grow = () => { throw new RangeError("Out of memory") };
    }""")
    big = tmp_path / "big.csv"
    big.write_bytes(b"a,b\n" + b"1,2\n" * 20_000_000)
    page.locator("input[type=file]").first.set_input_files(big)
    expect(page.get_by_role("alert")).to_contain_text("ran out of memory")
    expect(page.get_by_text("Python ran out of memory and was restarted")).to_be_visible()
    enter(page, "Greatest depth", "5")
    expect(size(page)).to_have_text(expected_size(noise, max_depth=5))


def test_fifty_quick_changes_end_on_the_last_tree_and_draw_no_stale_one(page, noise):
    enter(page, "Greatest depth", "1")
    depths = [*(20 + change % 7 for change in range(49)), 6]
    page.get_by_role("textbox", name="Greatest depth").evaluate(
        """async (field, depths) => {
            const size = document.querySelector(".tree-size");
            window.drawn = [];
            new MutationObserver(() => drawn.push([field.value, size.textContent]))
                .observe(size, { characterData: true, childList: true, subtree: true });
            for (const depth of depths) {
                field.value = depth;
                for (const type of ["input", "change"]) field.dispatchEvent(new Event(type));
                await new Promise((resolve) => setTimeout(resolve, 15));
            }
        }""",
        depths,
    )
    expect(size(page)).to_have_text(expected_size(noise, max_depth=6))
    settle(page)
    drawn = page.evaluate("drawn")
    assert drawn and all(text.endswith(f"depth {asked}") for asked, text in drawn)


@pytest.mark.parametrize("n_cycles", [30, pytest.param(200, marks=pytest.mark.slow)])
def test_memory_does_not_grow_over_many_tables(open_page, tmp_path, n_cycles):
    page = open_page()
    session = page.context.new_cdp_session(page)
    header, *rows = (SAMPLES / "iris.csv").read_text(encoding="utf-8").splitlines()
    padding = " " * 10_000  # makes a file that is wrongly kept big enough to see
    text = "\n".join([header, *(row + padding for row in rows)])
    used = []
    for cycle in range(n_cycles):
        path = tmp_path / f"table-{cycle}.csv"
        path.write_text(text, encoding="utf-8")
        page.locator("input[type=file]").first.set_input_files(path)
        expect(page.get_by_role("heading", name=path.name)).to_be_visible()
        settle(page)
        path.unlink()
        if cycle + 1 in (n_cycles // 3, n_cycles):
            session.send("HeapProfiler.collectGarbage")
            used.append(
                {
                    "python": python_worker(page).evaluate("heapBytes()"),
                    "script": session.send("Runtime.getHeapUsage")["usedSize"],
                    "elements": session.send("Memory.getDOMCounters")["nodes"],
                }
            )
    early, late = used
    print(early, late)
    assert late["python"] <= 1.2 * early["python"]  # the heap grows in steps of a fifth
    assert late["script"] <= early["script"] + 2e6
    assert late["elements"] <= 1.1 * early["elements"]


@pytest.mark.slow
def test_cancel_during_a_fit_of_a_million_rows(open_page, tmp_path):
    page = open_page()
    path = noisy_table(tmp_path, 1_000_000)
    page.locator("input[type=file]").first.set_input_files(path)
    growing = page.get_by_role("progressbar", name="Growing the tree")
    expect(growing).to_be_visible(timeout=300_000)
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Stopped before it finished").first).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)

    page.get_by_role("button", name="Run again").first.click()
    unfold(page, "Limits")
    request_depth(page, 1)
    expect(size(page)).to_have_text("2 leaves · 3 nodes · depth 1", timeout=300_000)
