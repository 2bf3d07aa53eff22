// Bundles the entry point named on the command line. Prints its script, style and inputs as JSON.
import { build } from "esbuild";

async function bundle(entry, define = {}) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome123", "firefox121", "safari17.5"],
    charset: "utf8",
    legalComments: "none",
    loader: { ".py": "text" },
    define,
    metafile: true,
    outdir: "bundle",
    write: false,
  });
  const text = (suffix) => outputFiles.find((file) => file.path.endsWith(suffix))?.text ?? "";
  return { script: text(".js"), style: text(".css"), inputs: Object.keys(metafile.inputs) };
}

try {
  const worker = await bundle("web/src/engine/worker.ts");
  const page = await bundle(process.argv[2], { WORKER_SOURCE: JSON.stringify(worker.script) });
  process.stdout.write(JSON.stringify(page));
} catch (failure) {
  if (!failure.errors) throw failure;
  process.exitCode = 1; // esbuild has printed the errors
}
