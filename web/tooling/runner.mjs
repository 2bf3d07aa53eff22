// Runs a Python script in Pyodide under Node: node runner.mjs FOLDER. See in_pyodide.py.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const inFolder = (name) => join(process.argv[2], name);
const pyodide = await loadPyodide({ stdLibURL: inFolder("python_stdlib.zip") });
pyodide.unpackArchive(new Uint8Array(readFileSync(inFolder("files.zip"))), "zip");
try {
  pyodide.runPython(readFileSync(inFolder("script.py"), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
