// Reads a zip of Python sources on standard input and writes a zip of bytecode on standard output.
import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

const sources = await buffer(process.stdin);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.FS.writeFile("/tmp/sources.zip", sources);
pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
pyodide.globals.get("compile_archive")("/tmp/sources.zip", "/tmp/bytecode.zip");
process.stdout.write(pyodide.FS.readFile("/tmp/bytecode.zip"));
