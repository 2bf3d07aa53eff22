"""Runs inside Pyodide, whose bytecode the native Python may not be able to write."""

import py_compile
import zipfile
from pathlib import Path


def compile_archive(source: str, target: str) -> None:
    """Copy a zip, with each module replaced by its bytecode without docstrings."""
    module, compiled = Path("/tmp/module.py"), Path("/tmp/module.pyc")
    with zipfile.ZipFile(source) as sources, zipfile.ZipFile(target, "w") as output:
        for name in sources.namelist():
            if not name.endswith(".py"):
                output.writestr(name, sources.read(name))
                continue
            module.write_bytes(sources.read(name))
            py_compile.compile(
                str(module),
                cfile=str(compiled),
                dfile=name,
                doraise=True,
                optimize=2,
                invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
            )
            output.writestr(f"{name}c", compiled.read_bytes())
