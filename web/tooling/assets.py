"""What the worker loads: Pyodide, NumPy and the wheels, each as one gzip file.

Compiling Python source is most of Pyodide's start-up, so every module ships as bytecode.
"""

from __future__ import annotations

import gzip
import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from flit_core.wheel import make_wheel_in

from web.tooling.archives import Files, compress, store, unzip
from web.tooling.environment import (
    CACHE,
    NODE_MODULES,
    PYODIDE_PYTHON,
    REQUIREMENTS,
    ROOT,
    TOOLING,
    digest,
    program,
    pyodide_wheel,
)

PYODIDE = NODE_MODULES / "pyodide"

# Installed when they are first imported. Each is also the name of its wheel.
ON_FIRST_USE = ("chardet", "python_calamine")

# Servers, mail, terminals, debuggers and test frames have no use in the page.
UNUSED_STANDARD_LIBRARY = re.compile(
    r"(_pyrepl|dbm|multiprocessing|unittest|wsgiref|xmlrpc)/|asyncio/windows_|http/(server|cookie)"
    r"|(_pydatetime|_pyio|bdb|doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|poplib"
    r"|pydoc|smtplib|socketserver|wave)\.py"
)
UNUSED_NUMPY = re.compile(
    r"numpy/(_pyinstaller|f2py|fft|polynomial|testing)/|numpy/conftest\.py"
    r"|numpy/linalg/lapack_lite|numpy-.*/RECORD"
    r"|numpy.*(/tests/|/include/|/_examples/|_tests\.cpython|/licenses/|\.(pyi|pxd|a|rst)$)"
)


@dataclass(frozen=True)
class Asset:
    name: str
    gzipped: bytes
    module: str = ""  # set on a wheel that is installed when this module is first imported

    @property
    def url(self) -> str:
        """Named after its content, so that no cache can mix two releases."""
        return f"assets/{self.name}.{digest(self.gzipped)}.bin"


def assets() -> list[Asset]:
    builders: dict[str, Callable[[], bytes]] = {
        "pyodide.asm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes,
        "pyodide.asm.mjs": (PYODIDE / "pyodide.asm.mjs").read_bytes,
        "pyodide.mjs": (PYODIDE / "pyodide.mjs").read_bytes,
        "pyodide-lock.json": _lock_without_packages,
        "python_stdlib.zip": lambda: _library(_standard_library(), UNUSED_STANDARD_LIBRARY),
        "site-packages.zip": lambda: _library(_site_packages(), UNUSED_NUMPY),
    }
    runtime = {name: _cached(name, build) for name, build in builders.items()}
    library = runtime["python_stdlib.zip"]
    optional = {module: pyodide_wheel(module) for module in ON_FIRST_USE}
    # The optional wheels go first, so that a single file cut short anywhere is found out at once.
    return [
        *(_compiled_wheel(w.name, w.read_bytes(), library, name) for name, w in optional.items()),
        *(Asset(name, gzipped) for name, gzipped in runtime.items()),
        _compiled_wheel(*core_wheel(), library),
    ]


def core_wheel() -> tuple[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        wheel: Path = make_wheel_in(ROOT / "pyproject.toml", Path(folder)).file
        return wheel.name, store(unzip(wheel.read_bytes()))


def left_out() -> Files:
    """The modules that the page does without, some of which test tools need."""
    return {
        name: content
        for name, content in {**_standard_library(), **_site_packages()}.items()
        if UNUSED_STANDARD_LIBRARY.match(name) or name.startswith("numpy/testing/")
    }


def _standard_library() -> Files:
    return unzip((PYODIDE / "python_stdlib.zip").read_bytes())


def _site_packages() -> Files:
    return unzip(pyodide_wheel("numpy").read_bytes()) | unzip(
        pyodide_wheel("micropip").read_bytes()
    )


def _compiled_wheel(name: str, wheel: bytes, library: bytes, module: str = "") -> Asset:
    name = name.replace("-py3-", f"-cp{PYODIDE_PYTHON.replace('.', '')}-")

    def build() -> bytes:
        # This runs after each change of the core, so Pyodide gets the library that starts quickly.
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "python_stdlib.zip")
            path.write_bytes(gzip.decompress(library))
            return _bytecode(unzip(wheel), path)

    return Asset(name, _cached(name, build, wheel), module)


def _lock_without_packages() -> bytes:
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    return json.dumps({"info": lock["info"], "packages": {}}).encode()


def _library(files: Files, unused: re.Pattern[str]) -> bytes:
    return _bytecode({name: files[name] for name in files if not unused.match(name)})


def _bytecode(files: Files, *library: Path) -> bytes:
    command = [program("node"), str(TOOLING / "bytecode.mjs"), *map(str, library)]
    done = subprocess.run(command, input=store(files), stdout=subprocess.PIPE, check=True)
    return store(unzip(done.stdout))


def _cached(name: str, build: Callable[[], bytes], source: bytes = b"") -> bytes:
    """The compressed asset, built again only when its source, a pin or one of the steps changes."""
    steps = [TOOLING / step for step in ("archives.py", "assets.py", "bytecode.py", "bytecode.mjs")]
    inputs = [*steps, PYODIDE / "package.json", REQUIREMENTS / "pyodide.txt"]
    path = CACHE / "assets" / name / digest(source, *(file.read_bytes() for file in inputs))
    if not path.exists():
        print(f"Packing {name}", flush=True)
        shutil.rmtree(path.parent, ignore_errors=True)
        path.parent.mkdir(parents=True)
        unfinished = path.with_suffix(".part")
        unfinished.write_bytes(compress(build()))
        unfinished.replace(path)
    return path.read_bytes()
