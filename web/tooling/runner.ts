// The worker behind in_pyodide.py. It starts Python as the product does, and is never shipped.
import { inflate } from "../src/engine/gzip";
import { compileRuntime, heapBytes, startPython } from "../src/engine/python";

const RUN = `
def _run(code):
    import json, pyodide.code
    return json.dumps(pyodide.code.eval_code(code, globals()))
_run`;

const download = async (name: string) => (await fetch(name)).blob();

async function start(names: string[]) {
  const entries = await Promise.all(names.map(async (name) => [name, await download(name)]));
  const files = await (await download("files.zip")).arrayBuffer();
  const assets = await inflate(Object.fromEntries(entries));
  const pyodide = await startPython(await compileRuntime(assets), assets);
  pyodide.unpackArchive(files, "zip", { extractDir: pyodide.FS.cwd() });
  Object.assign(globalThis, {
    run: pyodide.runPython(RUN),
    pyodide_heap: () => heapBytes(pyodide),
  });
}

Object.assign(globalThis, { start });
postMessage("loaded");
