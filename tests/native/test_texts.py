"""Every text exists in both languages, in the core and on the page."""

import json
import re
import subprocess
from pathlib import Path
from string import Formatter

import pytest

from dtree_core.describe import stop_label
from dtree_core.messages import catalogue
from dtree_core.prune import METHODS
from dtree_core.rules import Rules
from dtree_core.settings import PRESETS, SETTINGS
from dtree_core.tree import Stop

ROOT = Path(__file__).parents[2]
CORE = ROOT / "dtree_core"
AREAS = sorted({path.stem for path in CORE.glob("locales/*/*.json")})
KEY_IN_USE = re.compile(r'\b(?:message|InputError)\(\s*"(\w+)\.([\w.-]+)"')
CHINESE = re.compile("[\u4e00-\u9fff]")
ENGLISH_PHRASE = re.compile(r"\b[a-z]{2,} [a-z]{2,}\b")

# Prints the page's catalogues as JSON, with the source of each function in its place.
PRINT_PAGE_TEXTS = """
import { buildSync } from "esbuild";
const contents = 'export * as en from "./en"; export * as zh from "./zh";';
const stdin = { contents, resolveDir: "web/src/locales" };
const [built] = buildSync({ stdin, bundle: true, write: false, format: "esm", charset: "utf8" })
  .outputFiles;
const texts = await import("data:text/javascript," + encodeURIComponent(built.text));
console.log(JSON.stringify(texts, (_, text) => (typeof text === "function" ? `${text}` : text)));
"""


def slots(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def flattened(texts, prefix=""):
    if not isinstance(texts, dict):
        return {prefix[1:]: str(texts)}
    return {k: v for key in texts for k, v in flattened(texts[key], f"{prefix}.{key}").items()}


def left_in_english(english, chinese):
    return [
        key
        for key, text in chinese.items()
        if text == english[key] and ENGLISH_PHRASE.search(text) and not CHINESE.search(text)
    ]


@pytest.fixture(scope="module")
def page_texts():
    node = ["node", "--input-type=module", "--eval", PRINT_PAGE_TEXTS]
    printed = subprocess.run(node, cwd=ROOT, capture_output=True, check=True).stdout
    return {language: flattened(texts) for language, texts in json.loads(printed).items()}


@pytest.mark.parametrize("area", AREAS)
def test_core_texts_match_in_both_languages(area):
    english, chinese = catalogue("en", area), catalogue("zh", area)
    assert {key: slots(text) for key, text in chinese.items()} == {
        key: slots(text) for key, text in english.items()
    }
    assert not left_in_english(english, chinese)


def test_every_key_that_the_core_uses_has_a_text():
    source = "\n".join(path.read_text(encoding="utf-8") for path in CORE.rglob("*.py"))
    used = set(KEY_IN_USE.findall(source))
    assert len(used) > 50
    assert not [(area, name) for area, name in used if name not in catalogue("en", area)]
    assert all(stop_label(stop).text() for stop in Stop if stop)


def test_page_texts_match_in_both_languages(page_texts):
    assert page_texts["zh"].keys() == page_texts["en"].keys()
    assert not left_in_english(page_texts["en"], page_texts["zh"])


def test_every_setting_and_choice_has_a_name():
    """A criterion or a pruning method may go by its key."""
    situations = [
        Rules(task, algorithm, prune=prune, alpha=1)
        for task in ("classification", "regression")
        for algorithm in PRESETS
        for prune in METHODS
    ]
    needed = {
        f"{name}.{choice}.name"
        for name, setting in SETTINGS.items()
        if name not in ("criterion", "prune")
        for rules in situations
        for choice in setting.choices(rules)
    }
    needed |= {f"{name}.name" for name in SETTINGS.keys() - {"prune_small_tables"}}
    assert not needed - catalogue("en", "choices").keys()
