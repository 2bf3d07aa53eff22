// The worker: holds Python, and answers each request with one outcome.
import type { PyodideAPI } from "pyodide";
import bridgeSource from "./bridge.py";
import { DamagedAsset, inflate } from "./gzip";
import type { FromWorker, Loss, Outcome, Request, ToWorker } from "./protocol";
import { startPulse } from "./pulse";
import { compileRuntime, heapBytes, installWheels, type Runtime, startPython } from "./python";

interface Bridge {
  add_file(id: string, buffer: ArrayBuffer): void;
  drop_file(id: string): void;
  begin(name: string, json: string): void;
  advance(): string;
  cancel(): void;
}

let runtime: Runtime;
let pyodide: PyodideAPI;
let bridge: Bridge;
let cancelled = false;

const tell = (message: FromWorker) => postMessage(message);

/** Lets waiting messages in. A timer would do so too, but makes the work three times slower. */
const turns = new MessageChannel();
function nextTurn(): Promise<unknown> {
  turns.port2.postMessage(null);
  return new Promise((resolve) => {
    turns.port1.onmessage = resolve;
  });
}

async function call(name: string, json: string): Promise<Outcome> {
  cancelled = false;
  bridge.begin(name, json);
  while (!cancelled) {
    const message: FromWorker = JSON.parse(bridge.advance());
    if (message.kind !== "progress") return message;
    tell(message);
    await nextTurn();
  }
  bridge.cancel();
  return { kind: "cancelled" };
}

async function answer(request: Request): Promise<Outcome> {
  switch (request.kind) {
    case "call":
      return call(request.name, request.json);
    case "compile":
      runtime = await compileRuntime(await inflate(request.assets));
      break;
    case "start":
      pyodide = await startPython(runtime, request.files);
      bridge = pyodide.runPython(`${bridgeSource}\nBridge()`);
      break;
    case "install":
      await installWheels(pyodide, await inflate(request.assets));
      break;
    case "add-file":
      bridge.add_file(request.id, await request.file.arrayBuffer());
      break;
    case "drop-file":
      bridge.drop_file(request.id);
  }
  return { kind: "done" };
}

function lossFrom(error: unknown): Loss {
  if (error instanceof DamagedAsset) return "damaged";
  return /MemoryError|out of memory|allocat/i.test(String(error)) ? "memory" : "crashed";
}

// For the developer tools, the memory test and the benchmarks.
Object.assign(self, { heapBytes: () => heapBytes(pyodide) });

self.onmessage = ({ data, ports }: MessageEvent<ToWorker>) => {
  if (ports[0]) startPulse(ports[0]);
  if (data.kind === "cancel") cancelled = true;
  else
    answer(data).then(tell, (error) =>
      tell({ kind: "lost", reason: lossFrom(error), detail: String(error) }),
    );
};
