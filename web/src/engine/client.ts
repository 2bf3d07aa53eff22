// The page's one way to Python: a queue of calls that outlives any one worker.
import { signal } from "@preact/signals";
import { AssetError, listAssets, loadAssets, loader } from "./assets";
import type { Commands, Text } from "./commands";
import { Connection } from "./connection";
import { type Failure, InputError, problem } from "./errors";
import { DamagedAsset, inflate } from "./gzip";
import type { Loss, Outcome, Progress } from "./protocol";

export type Status =
  | { state: "starting"; step: "loading" | "python"; done: number }
  | { state: "ready" }
  | { state: "restarted"; reason: "memory" | "crashed" }
  | { state: "failed"; reason: Failure; detail: string };

/** What the running call is doing. It is "busy" until it first reports. */
type Activity = Progress | { stage: "busy"; done?: undefined };

interface CallOptions {
  signal?: AbortSignal;
}

interface Call extends CallOptions {
  name: string;
  json: string;
  /** Aborted by the caller's signal or by `cancelAll`. */
  control: AbortController;
}

/** How long Cancel waits for a step that cannot be interrupted before it ends the worker. */
const CANCEL_PATIENCE_MS = 2500;

const isRuntime = (asset: string) => asset.startsWith("pyodide");

const status = signal<Status>({ state: "starting", step: "loading", done: 0 });
const activity = signal<Activity | null>(null);
const files = new Map<string, Promise<Blob>>();
const calls = new Set<Call>();
let fileCount = 0;
let running: { call: Call; connection: Connection } | undefined;
let worker = start();
let queue: Promise<unknown> = Promise.resolve();

/** Resolves to nothing when Python cannot start; `status` then says why. */
async function start(loss?: Loss): Promise<Connection | undefined> {
  const show = (step: "loading" | "python", done: number) => {
    if (!loss && status.peek().state === "starting")
      status.value = { state: "starting", step, done };
  };
  if (loss === "memory" || loss === "crashed") status.value = { state: "restarted", reason: loss };
  try {
    if (!CSS.supports("color", "light-dark(white, black)")) throw new Error("No CSS light-dark()");
    const connection = new Connection();
    const load = loader(listAssets(), (done) => show("loading", done));
    // The worker compiles the runtime while the page fetches and inflates the libraries.
    const compiled = connection.ask({ kind: "compile", assets: await load(isRuntime) });
    const files = await inflate(await load((name) => !isRuntime(name)));
    show("python", 1);
    // Any text file will need this, and the network is idle while Python starts.
    loadAssets(listAssets("chardet")).catch(() => {});
    await compiled;
    const outcome = await connection.ask({ kind: "start", files });
    if (outcome.kind === "lost") return fail(startFailure(outcome), outcome.detail);
    if (!loss) status.value = { state: "ready" };
    return connection;
  } catch (error) {
    if (error instanceof DamagedAsset) return fail("damaged", String(error));
    return fail(error instanceof AssetError ? error.reason : "unsupported", String(error));
  }
}

function startFailure({ reason }: { reason: Loss }): Failure {
  return reason === "damaged" || reason === "memory" ? reason : "unsupported";
}

function fail(reason: Failure, detail: string): undefined {
  status.value = { state: "failed", reason, detail };
}

/** Gives a worker the files that it lacks, which after a restart is all of them. */
async function sendFiles(connection: Connection): Promise<void> {
  for (const id of connection.files) {
    if (files.has(id)) continue;
    await connection.ask({ kind: "drop-file", id });
    connection.files.delete(id);
  }
  for (const [id, file] of files) {
    if (connection.files.has(id)) continue;
    const copy = await file.catch(() => {
      files.delete(id);
      throw problem("unreadable");
    });
    await connection.ask({ kind: "add-file", id, file: copy });
    connection.files.add(id);
  }
}

async function attempt(call: Call, connection: Connection): Promise<Outcome> {
  const { name, json, control } = call;
  await sendFiles(connection);
  if (control.signal.aborted) return { kind: "cancelled" };
  running = { call, connection };
  const outcome = await connection.ask({ kind: "call", name, json }, ({ stage, done }) => {
    if (control.signal.aborted) return;
    activity.value = { stage, done };
  });
  running = undefined;
  if (outcome.kind !== "needs") return outcome;

  const wheels = listAssets(outcome.module);
  if (!wheels.length) return { kind: "bug", detail: `No module named ${outcome.module}` };
  const assets = await loadAssets(wheels).catch((error: AssetError) => {
    throw problem(error.reason);
  });
  const installed = await connection.ask({ kind: "install", assets });
  return installed.kind === "done" ? attempt(call, connection) : installed;
}

async function run(call: Call, mayRetry = true): Promise<unknown> {
  const connection = await worker;
  call.control.signal.throwIfAborted();
  if (!connection) throw problem("stopped");
  activity.value = { stage: "busy" };
  const outcome = await attempt(call, connection);
  switch (outcome.kind) {
    case "done": {
      const reply: { result?: unknown; error?: Text } = JSON.parse(outcome.json ?? "{}");
      if (reply.error) throw new InputError(reply.error);
      return reply.result;
    }
    case "bug":
      console.error(outcome.detail);
      throw problem("bug", outcome.detail.trim().split("\n").at(-1));
    case "lost":
      worker = start(outcome.reason);
      if (outcome.reason === "crashed" && mayRetry) return run(call, false);
      if (outcome.reason !== "stuck") throw problem(outcome.reason);
  }
  throw new DOMException("Cancelled", "AbortError");
}

function call<Name extends keyof Commands>(
  name: Name,
  args: Commands[Name]["args"],
  options: CallOptions = {},
): Promise<Commands[Name]["reply"]> {
  const control = new AbortController();
  const entry: Call = { ...options, name, json: JSON.stringify(args), control };
  const abort = () => control.abort();
  return new Promise((resolve, reject) => {
    // Rejecting at once means that a stale answer can never arrive.
    control.signal.onabort = () => {
      reject(control.signal.reason);
      if (running?.call === entry) running.connection.cancel();
    };
    if (options.signal?.aborted) return abort();
    options.signal?.addEventListener("abort", abort);
    calls.add(entry);
    queue = queue
      .then(() => run(entry) as Promise<Commands[Name]["reply"]>)
      .finally(() => {
        options.signal?.removeEventListener("abort", abort);
        calls.delete(entry);
        if (!calls.size) activity.value = null;
      })
      .then(resolve, reject);
  });
}

function cancelAll(): void {
  for (const each of calls) each.control.abort();
  activity.value = null;
  const stopping = running;
  setTimeout(() => {
    if (stopping && running === stopping) stopping.connection.end("stuck");
  }, CANCEL_PATIENCE_MS);
}

/** Keeps a copy, because a picked file becomes unreadable once it is changed on disk. */
function addFile(file: Blob): string {
  const id = `file-${++fileCount}`;
  const copy = file.arrayBuffer().then((bytes) => new Blob([bytes]));
  copy.catch(() => {}); // reported by the first call that needs it
  files.set(id, copy);
  return id;
}

function dropFile(id: string): void {
  files.delete(id);
}

export const engine = { status, activity, addFile, dropFile, call, cancelAll };
