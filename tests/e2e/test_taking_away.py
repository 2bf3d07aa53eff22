"""Predicting, saving, exporting, and what the tab keeps."""

import csv
import io
import json
import struct
import time
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from dtree_core import TreeClassifier, load, read_table
from dtree_core.cli import main
from dtree_core.export import FORMATS
from dtree_core.messages import message
from tests.e2e.driving import (
    CASES,
    SAMPLES,
    choose,
    conditions,
    download,
    drop,
    enter,
    open_table,
    press,
    size,
    upload,
)

LOAN = SAMPLES / "loan_en.csv"
STORED = "JSON.stringify({ ...sessionStorage })"


def grow(page, path, algorithm="id3"):
    open_table(page, path)
    choose(page, "Algorithm", algorithm)


def lit(page):
    return page.locator("[role=tree] .lit")


def warns_on_closing(page):
    return page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def test_one_row(page, axe):
    grow(page, LOAN)
    press(page, "Predict", "tab")
    expect(page.locator("output")).to_have_text("refuse")
    expect(lit(page)).to_have_count(3)
    choose(page, "owns house", "yes")
    expect(page.locator("output")).to_have_text("approve")
    expect(lit(page)).to_have_count(2)
    choose(page, "owns house", "")
    expect(page.get_by_role("list", name="Probabilities")).to_have_text("refuse60.0%approve40.0%")
    expect(page.get_by_text("Missing: owns house.")).to_be_visible()
    axe(page)
    press(page, "Tree", "tab")
    expect(lit(page)).to_have_count(0)


def test_a_typed_number_that_is_not_one(page):
    grow(page, SAMPLES / "lihang_ex5_2.csv", "cart")
    press(page, "Predict", "tab")
    enter(page, "x", "ten")
    expect(page.get_by_role("alert")).to_contain_text("needs a number")
    enter(page, "x", "１０")
    expect(page.locator("output")).to_have_text("9")


def test_a_dropped_file(page, axe):
    grow(page, CASES / "unseen_value.csv")
    press(page, "Predict", "tab")
    drop(page, ".predict", LOAN)
    expect(page.get_by_role("alert")).to_contain_text("missing: road, weather")
    drop(page, ".predict", CASES / "unseen_value.csv")
    expect(page.locator(".predict-file")).to_contain_text("Trainingaccuracy 100.0%")

    drop(page, ".predict", CASES / "unseen_value.new.csv")
    marked = page.locator(".predict-table td:has(.badge)")
    expect(marked).to_have_text(["snow unseen", "coast unseen"])
    press(page, "Show the path of row 1")
    expect(lit(page)).to_have_count(2)
    axe(page)
    with page.expect_download() as started:
        press(page, "Download CSV")
    content = started.value.path().read_bytes()
    assert started.value.suggested_filename == "unseen_value.new.predictions.csv"
    assert content.startswith(b"\xef\xbb\xbf")
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert [row["prediction"] for row in rows] == ["yes", "no", "no", "yes"]


def test_every_export_is_that_of_python(page):
    path = CASES / "export_quotes_keywords.csv"
    grow(page, path)
    model = TreeClassifier("id3", prune_small_tables=False).fit(read_table(path))
    for name, format in FORMATS.items():
        file, content = download(page, "Export", message(f"export.label_{name}").text())
        assert file == path.stem + format.suffix
        if name == "json":  # the last digit of a logarithm may differ in WebAssembly
            assert load(content).export() == model.export()
        else:
            assert content.decode() == model.export(name)


@pytest.mark.parametrize("name", ["markup_and_formulas.csv", "export_cjk_labels.csv"])
def test_pictures_of_the_diagram(page, name):
    grow(page, CASES / name)
    root = ElementTree.fromstring(download(page, "Export", "SVG")[1])
    text = "".join(root.itertext())
    assert all(level in text for level in read_table(CASES / name).columns[0].spec.levels)
    png = download(page, "Export", "PNG")[1]
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">I", png[16:20])[0] == pytest.approx(2 * float(root.get("width")), abs=2)


def test_saved_work_opens_again_and_in_python(page):
    grow(page, CASES / "excel_utf16_tabs.txt", "c45")
    choose(page, "Target", "作业量")
    before = conditions(page).all_inner_texts()
    assert warns_on_closing(page)
    name, saved = download(page, "Save", "Save with the table")
    assert not warns_on_closing(page)
    _, alone = download(page, "Save", "Save the model alone")
    assert name == "excel_utf16_tabs.tree.json"
    assert load(saved).to_dict() == load(alone).to_dict() == json.loads(alone)

    for content in (alone, saved):
        open_table(page, LOAN)
        upload(page, "renamed", content)
        expect(conditions(page)).to_have_text(before)
    expect(page.get_by_role("combobox", name="Algorithm", exact=True)).to_have_value("c45")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_work_that_gives_no_tree_is_saved_and_can_be_put_right(page):
    upload(page, "lone.csv", b"sky,out\nblue,yes\ngrey,no\n")
    choose(page, "Algorithm", "c45")
    press(page, "Data", "tab")
    press(page, "Change sky")
    press(page, "Left out", "menuitemradio")
    name, saved = download(page, "Save", "Save with the table")

    open_table(page, LOAN)
    upload(page, name, saved)
    expect(page.get_by_role("alert")).to_contain_text("no column to predict “out” from")
    press(page, "Predict", "tab")
    expect(page.get_by_role("alert")).to_have_count(1)
    press(page, "Check under Data")
    press(page, "Change sky")
    press(page, "Feature", "menuitemradio")
    press(page, "Tree", "tab")
    expect(size(page)).to_contain_text("2 leaves")
    expect(page.get_by_role("combobox", name="Algorithm", exact=True)).to_have_value("c45")


def test_files_from_dtree_open_and_damaged_ones_change_nothing(page, tmp_path):
    path = tmp_path / "model.json"
    flags = ["--algorithm=id3", "--leave-out=owns house", "--max-depth=1", f"--save={path}"]
    for more in (["--with-table"], []):
        open_table(page, CASES / "xor.csv")
        assert main(["fit", str(LOAN), *flags, *more]) == 0
        upload(page, path.name, path.read_bytes())
        expect(size(page)).to_contain_text("3 leaves")
        expect(conditions(page).last).to_contain_text("credit")

    looped = json.loads(path.read_bytes())
    looped["nodes"][1]["children"] = [0]
    for complaint, content in {
        "cycle": json.dumps(looped).encode(),
        "cut short": path.read_bytes()[:-40],
        "later version": b'{"format": 2}',
    }.items():
        upload(page, "bad.json", content)
        expect(page.get_by_role("alert")).to_contain_text(complaint)
        expect(size(page)).to_contain_text("3 leaves")
    press(page, "Predict", "tab")
    choose(page, "credit", "fair")
    expect(page.locator("output")).to_have_text("refuse")


def test_work_outlives_a_reload_but_not_the_tab(open_page, single_file):
    page = open_page(single_file)
    rows = "".join(f"{i % 7},{'secret' * 600}{i % 3},{'ab'[i % 7 > 2]}\n" for i in range(300))
    upload(page, "large.csv", f"x,remark,y\n{rows}".encode())
    expect(size(page)).to_contain_text("2 leaves")
    assert not warns_on_closing(page)
    choose(page, "Target", "x")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.get_by_role("combobox", name="Target", exact=True)).to_have_value("x")
    assert warns_on_closing(page)

    # After a crash the tab has its sessionStorage, with no mark of having been left.
    crashed = page.context.new_page()
    crashed.add_init_script(f"Object.assign(sessionStorage, {page.evaluate(STORED)})")
    crashed.goto(single_file)
    expect(crashed.get_by_role("tab", name="Predict")).to_be_visible()
    crashed.close()

    # The next person: a new tab, or the closed one reopened with its sessionStorage.
    kept = json.loads(page.evaluate(STORED)) | {"decision-tree-lab:left": time.time() * 1000 - 60e3}
    other = page.context.new_page()
    other.goto(single_file)
    expect(other.locator("[data-sample=loan]")).to_be_visible()
    stored = other.evaluate("""async () => {
      const done = (request) => new Promise((r) => (request.onsuccess = () => r(request.result)));
      const database = await done(indexedDB.open("decision-tree-lab"));
      const blobs = await done(database.transaction("sealed").objectStore("sealed").getAll());
      return [JSON.stringify(localStorage), ...(await Promise.all(blobs.map((b) => b.text())))];
    }""")
    assert len(stored) == 2
    assert not [text for text in stored if "secret" in text or "large.csv" in text]
    other.add_init_script(f"Object.assign(sessionStorage, {json.dumps(kept)})")
    other.reload()
    expect(other.locator("[data-sample=loan]")).to_be_visible()
    assert other.evaluate("Object.keys(sessionStorage)") == []
