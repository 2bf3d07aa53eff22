// Starts Pyodide from gzipped Blobs, with no network, in the same way for the site and the single file.
import type { loadPyodide, PyodideAPI } from "pyodide";
import type { Assets } from "./protocol";

export class DamagedAsset extends Error {}

/** Gzip carries a checksum, so this also finds a file that was cut short or changed. */
async function inflate(assets: Assets, name: string): Promise<ArrayBuffer> {
  try {
    const stream = assets[name]?.stream().pipeThrough(new DecompressionStream("gzip"));
    if (stream) return await new Response(stream).arrayBuffer();
  } catch {
    // Reported below, like a file that is not there.
  }
  throw new DamagedAsset(name);
}

async function importScript(assets: Assets, name: string) {
  const script = new Blob([await inflate(assets, name)], { type: "text/javascript" });
  return import(URL.createObjectURL(script));
}

/** Pyodide only logs such a failure, and then waits for ever. */
function instantiationFailure(): Promise<never> {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...parts) => {
      const instance = instantiate(...parts);
      instance.catch(reject);
      return instance;
    };
  });
}

export async function startPython(assets: Assets): Promise<PyodideAPI> {
  const [loader, runtime, wasm, lock] = await Promise.all([
    importScript(assets, "pyodide.mjs") as Promise<{ loadPyodide: typeof loadPyodide }>,
    importScript(assets, "pyodide.asm.mjs"),
    inflate(assets, "pyodide.asm.wasm"),
    inflate(assets, "pyodide-lock.json"),
  ]);
  // These are inflated while other threads compile the WebAssembly.
  const library = inflate(assets, "python_stdlib.zip");
  const packages = inflate(assets, "site-packages.zip");

  // Pyodide fetches two files by URL. Afterwards the worker has no fetch at all.
  globalThis.fetch = async (url) =>
    String(url).endsWith(".wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(await library);
  const loading = loader.loadPyodide({
    indexURL: "mem:/",
    createPyodideModule: runtime.default,
    lockFileContents: new TextDecoder().decode(lock),
  });
  const [pyodide] = await Promise.race([
    Promise.all([loading, library, packages]),
    instantiationFailure(),
  ]);
  globalThis.fetch = () => Promise.reject(new TypeError("The worker has no network"));

  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(await packages, "zip", { extractDir });
  await installWheels(pyodide, assets);
  return pyodide;
}

/** The size of Python's memory, which grows and never shrinks. */
export function heapBytes(pyodide: PyodideAPI): number {
  return (pyodide as unknown as { _module: { HEAP8: Int8Array } })._module.HEAP8.length;
}

export async function installWheels(pyodide: PyodideAPI, assets: Assets): Promise<void> {
  for (const name of Object.keys(assets).filter((name) => name.endsWith(".whl"))) {
    const path = `/tmp/${name}`;
    pyodide.FS.writeFile(path, new Uint8Array(await inflate(assets, name)));
    await pyodide.runPythonAsync(
      `import micropip; await micropip.install("emfs:${path}", deps=False)`,
    );
    pyodide.FS.unlink(path);
  }
}
