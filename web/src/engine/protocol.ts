// What the page and the worker say to each other. The worker does one request at a time.
import type { Stage } from "./commands";

export interface Progress {
  stage: Stage;
  /** From 0 to 1. */
  done: number;
}

/** Gzipped files by name. */
export type Assets = Record<string, Blob>;

export type Files = Record<string, ArrayBuffer>;

export type Request =
  | { kind: "compile"; assets: Assets }
  | { kind: "start"; files: Files }
  | { kind: "install"; assets: Assets }
  | { kind: "add-file"; id: string; file: Blob }
  | { kind: "drop-file"; id: string }
  | { kind: "call"; name: string; json: string };

/** How a request ended. */
export type Outcome =
  | { kind: "done"; json?: string }
  | { kind: "cancelled" }
  | { kind: "needs"; module: string }
  | { kind: "bug"; detail: string }
  | { kind: "lost"; reason: Loss; detail: string };

/** Why a worker cannot go on. */
export type Loss = "damaged" | "memory" | "crashed" | "stuck";

export type ToWorker = Request | { kind: "cancel" };
export type FromWorker = Outcome | ({ kind: "progress" } & Progress);
