"""The package installs and runs outside the checkout, with no Node."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from flit_core.wheel import make_wheel_in

from dtree_core.samples import sample_path

ROOT = Path(__file__).parents[2]


def run(*words, **options):
    ran = subprocess.run([str(word) for word in words], capture_output=True, **options)
    assert ran.returncode == 0, ran.stderr.decode(errors="replace")
    return ran.stdout.decode(errors="replace")


def wheel(folder):
    return make_wheel_in(ROOT / "pyproject.toml", folder).file


def git_url(folder):
    """A repository with what git would take of the working tree."""
    repository = folder / "repository"
    shutil.copytree(ROOT / "dtree_core", repository / "dtree_core")
    for name in ("pyproject.toml", "LICENSE", "README.md", ".gitignore"):
        if (ROOT / name).exists():
            shutil.copy(ROOT / name, repository)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-C", repository]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run(*git, *words)
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_dtree_writes_the_collapsible_tree(source, tmp_path):
    home = tmp_path / "environment"
    venv.create(home)
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    # The dependencies are borrowed from this environment, so that the test needs no network.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = [sys.executable, "-m", "pip", "--python", home, "install", "--no-index"]
    run(*pip, "--no-build-isolation", "--no-compile", source(tmp_path), cwd=tmp_path)

    shutil.copy(sample_path("loan.csv"), tmp_path)
    bare = {"PATH": paths["scripts"], "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
    dtree = shutil.which("dtree", path=paths["scripts"])
    html = run(dtree, "fit", "loan.csv", "--format", "html", cwd=tmp_path, env=bare)
    assert (html.count("<details"), html.count("<li")) == (2, 5)
    assert "有自己的房子 = 无房子" in html
    assert Path(paths["purelib"], "dtree_core", "py.typed").exists()
