// Starts Pyodide from files in memory, in the same way for the site and the single file.
import type { loadPyodide, PyodideAPI } from "pyodide";
import { fileNamed } from "./gzip";
import type { Files } from "./protocol";

export type Runtime = Awaited<ReturnType<typeof compileRuntime>>;

/** The first half of starting, which needs none of the Python libraries. */
export async function compileRuntime(files: Files) {
  const script = (name: string) =>
    import(URL.createObjectURL(new Blob([fileNamed(files, name)], { type: "text/javascript" })));
  const [module, loader, glue] = await Promise.all([
    WebAssembly.compile(fileNamed(files, "pyodide.asm.wasm")),
    script("pyodide.mjs") as Promise<{ loadPyodide: typeof loadPyodide }>,
    script("pyodide.asm.mjs"),
  ]);
  const lock = new TextDecoder().decode(fileNamed(files, "pyodide-lock.json"));
  return { module, loader, glue, lock };
}

/** Hands Pyodide the compiled module. It would only log a failure, and then wait for ever. */
function supplyModule(module: WebAssembly.Module): Promise<never> {
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (_response, imports) => {
      const source = WebAssembly.instantiate(module, imports).then((instance) => ({
        module,
        instance,
      }));
      source.catch(reject);
      return source;
    };
  });
}

export async function startPython(runtime: Runtime, files: Files): Promise<PyodideAPI> {
  // Pyodide fetches its module and its library by URL. Afterwards the worker has no fetch at all.
  const library = fileNamed(files, "python_stdlib.zip");
  globalThis.fetch = async (url) => new Response(String(url).endsWith(".wasm") ? "" : library);
  const pyodide = await Promise.race([
    supplyModule(runtime.module),
    runtime.loader.loadPyodide({
      indexURL: "mem:/",
      createPyodideModule: runtime.glue.default,
      lockFileContents: runtime.lock,
    }),
  ]);
  globalThis.fetch = () => Promise.reject(new TypeError("The worker has no network"));

  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(fileNamed(files, "site-packages.zip"), "zip", { extractDir });
  await installWheels(pyodide, files);
  return pyodide;
}

/** The size of Python's memory, which grows and never shrinks. */
export function heapBytes(pyodide: PyodideAPI): number {
  return (pyodide as unknown as { _module: { HEAP8: Int8Array } })._module.HEAP8.length;
}

export async function installWheels(pyodide: PyodideAPI, files: Files): Promise<void> {
  for (const name of Object.keys(files).filter((name) => name.endsWith(".whl"))) {
    const path = `/tmp/${name}`;
    pyodide.FS.writeFile(path, new Uint8Array(fileNamed(files, name)));
    await pyodide.runPythonAsync(
      `import micropip; await micropip.install("emfs:${path}", deps=False)`,
    );
    pyodide.FS.unlink(path);
  }
}
