// node bytecode.mjs [STANDARD_LIBRARY] < sources.zip > compiled.zip
import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

const sources = await buffer(process.stdin);
// Tracebacks keep their line numbers; without column numbers the bytecode is far smaller.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ stdLibURL: process.argv[2], env });
pyodide.FS.writeFile("/tmp/sources.zip", sources);
pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
pyodide.globals.get("compile_archive")("/tmp/sources.zip", "/tmp/bytecode.zip");
process.stdout.write(pyodide.FS.readFile("/tmp/bytecode.zip"));
