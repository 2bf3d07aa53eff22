// node bytecode.mjs [STANDARD_LIBRARY] < sources.zip > compiled.zip
import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

const sources = await buffer(process.stdin);
const pyodide = await loadPyodide({ stdLibURL: process.argv[2], env: { PYTHONHASHSEED: "0" } });
pyodide.FS.writeFile("/tmp/sources.zip", sources);
pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
pyodide.globals.get("compile_archive")("/tmp/sources.zip", "/tmp/bytecode.zip");
process.stdout.write(pyodide.FS.readFile("/tmp/bytecode.zip"));
