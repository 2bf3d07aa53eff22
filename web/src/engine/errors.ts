import en from "../locales/en/engine";
import zh from "../locales/zh/engine";
import type { Text } from "./commands";

/** Why Python could not start. */
export type Failure = "missing" | "damaged" | "unsupported" | "memory";

export class EngineError extends Error {
  constructor(readonly text: Text) {
    super(text.en);
    this.name = "EngineError";
  }
}

/** The core has refused a file or a setting. */
export class InputError extends EngineError {}

/** A fault of the engine itself, worded like the core's own errors. */
export function problem(key: keyof typeof en, detail?: string): EngineError {
  const suffix = detail ? ` (${detail})` : "";
  return new EngineError({ en: en[key] + suffix, zh: zh[key] + suffix });
}
