"""Pinned dependencies, installed into the checkout. This runs before any of them exists."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOOLING = ROOT / "web" / "tooling"
CACHE = ROOT / ".cache"
DIST = ROOT / "dist"
NODE_MODULES = ROOT / "node_modules"
REQUIREMENTS = ROOT / "requirements"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

PYODIDE_PYTHON = "3.14"
PYODIDE_PLATFORM = "pyemscripten_2026_0_wasm32"


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"{name} was not found. Install it and try again.")


def digest(*contents: bytes) -> str:
    """A short name that changes whenever any of the contents does."""
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:16]


def install(group: str) -> None:
    """Bring .venv and node_modules up to date with the lock files."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Python 3.11 or later is needed.")
    npm = [program("npm"), "ci"]
    if not any(PYTHON.parent.glob("pip*")):  # pip comes last, so an interrupted try is redone
        venv.create(VENV, with_pip=True)
    pins = REQUIREMENTS / f"{group}.txt"
    _once(pins, VENV, _pip("install", pins))
    _once(ROOT / "package-lock.json", NODE_MODULES, npm)


def pyodide_wheel(name: str) -> Path:
    """The pinned WebAssembly wheel of a package, downloaded on first use."""
    pins = REQUIREMENTS / "pyodide.txt"
    folder = CACHE / f"wheels-{digest(pins.read_bytes())}"
    target = ["--platform", PYODIDE_PLATFORM, "--python-version", PYODIDE_PYTHON]
    _once(pins, folder, [*_pip("download", pins), *target, "--no-deps", "--dest", str(folder)])
    return next(folder.glob(f"{name}-*.whl"))


def _pip(action: str, pins: Path) -> list[str]:
    options = ["--quiet", "--require-hashes", "--only-binary=:all:", "--disable-pip-version-check"]
    return [str(PYTHON), "-m", "pip", action, *options, "-r", str(pins)]


def _once(pins: Path, folder: Path, command: list[str]) -> None:
    """Run the command unless it has already filled the folder from these pins."""
    stamp = folder / f".installed-{pins.stem}"
    version = digest(pins.read_bytes())
    if not stamp.exists() or stamp.read_text() != version:
        print(f"Installing {pins.relative_to(ROOT)}", flush=True)
        subprocess.run(command, cwd=ROOT, check=True)
        stamp.write_text(version)


def lock() -> int:
    """Write requirements/ from the dependency groups of pyproject.toml."""
    native = ["--universal", "--python-version", "3.11"]
    browser = ["--python-platform", "linux", "--python-version", PYODIDE_PYTHON]
    compile_pins = [program("uv"), "pip", "compile", "-q", "--generate-hashes", "--no-header"]
    for group in ("build", "dev", "bench", "pyodide"):
        target = browser if group == "pyodide" else native
        output = ["--no-annotate", "--group", group, "-o", str(REQUIREMENTS / f"{group}.txt")]
        subprocess.run([*compile_pins, *target, *output], cwd=ROOT, check=True)
    return 0


def run_side_by_side(commands: Mapping[str, list[str]]) -> int:
    """Run the commands at once, print each one's output when it ends, and count the failures."""

    def run(title: str) -> bool:
        done = subprocess.run(
            commands[title], cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False
        )
        verdict = "FAILED" if done.returncode else "passed"
        sys.stdout.buffer.write(f"\n== {title}: {verdict}\n".encode() + done.stdout)
        sys.stdout.buffer.flush()
        return done.returncode != 0

    print(f"Running: {', '.join(commands)}", flush=True)
    with ThreadPoolExecutor(len(commands)) as pool:
        return sum(job.result() for job in as_completed(pool.submit(run, t) for t in commands))
