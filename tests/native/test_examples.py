"""Every Python and `dtree` example in the README files, in docs/ and in `--help` is run.

The examples of one page run in order in one folder, which starts with the samples and the cases.
A block with `>>>`, and a `console` block, must also print what it shows; `...` matches anything.
"""

import doctest
import io
import pkgutil
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path

import pytest

from dtree_core import cli

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"(?:\$ )?(?:dtree|python3? -m dtree_core) (.*)")
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for source in (ROOT / "tests" / "cases", ROOT / "dtree_core" / "samples"):
        shutil.copytree(
            source, tmp_path, ignore=shutil.ignore_patterns("*.py*"), dirs_exist_ok=True
        )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


def run_command(flags):
    """What it prints, on both streams. Only a pipe or a redirection needs a real shell."""
    if re.search(r"\s[<>|]\s", flags):
        line = f'"{sys.executable}" -m dtree_core {flags}'
        ran = subprocess.run(line, shell=True, capture_output=True)
        assert ran.returncode == 0, f"dtree {flags}: {ran.stderr.decode()}"
        return (ran.stderr + ran.stdout).decode()
    printed = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True)
    with redirect_stdout(printed), redirect_stderr(printed):
        try:
            status = cli.main(shlex.split(flags, comments=True))
        except SystemExit as exit:
            status = exit.code
    text = printed.buffer.getvalue().decode()
    assert status == 0, f"dtree {flags}: {text}"
    return text


def run_shell(block, shows_output):
    for example in re.split(r"\n(?=\$ )" if shows_output else "\n", block.replace("\\\n", " ")):
        line, _, shown = example.partition("\n")
        if command := COMMAND.fullmatch(line):
            printed = run_command(command[1])
            if shown.strip():
                agrees = doctest.OutputChecker().check_output(shown + "\n", printed, LOOSELY)
                assert agrees, f"{line} printed:\n{printed}"


def run_python(block, names):
    if ">>> " not in block:
        exec(block, names)
        return
    session = doctest.DocTestParser().get_doctest(block, names, "example", None, 0)
    assert not doctest.DocTestRunner(optionflags=LOOSELY).run(session, clear_globs=False).failed
    names.update(session.globs)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page(page):
    names = {"__name__": "example"}
    for margin, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        block = re.sub(f"^{margin}", "", text, flags=re.MULTILINE)
        if language in ("python", "pycon"):
            run_python(block, names)
        elif language in ("sh", "bash", "shell", "console", ""):
            run_shell(block, shows_output=language == "console")


def test_the_examples_in_help():
    lines = [line.strip() for line in cli.EXAMPLES.splitlines()]
    for module in pkgutil.iter_modules(cli.__path__):
        lines += getattr(import_module(f"dtree_core.cli.{module.name}"), "EXAMPLES", [])
    assert len(lines) > 15
    run_shell("\n".join(lines), shows_output=False)
