import { effect, signal } from "@preact/signals";
import type { Text } from "../engine/commands";
import { openedProject } from "./project";
import { errorText, wasCancelled } from "./request";

const TOAST_MS = 4000;

/** A brief confirmation, which leaves by itself. */
export const toast = signal<string | null>(null);

export type Problem = Text | string | null;

/** What went wrong with the user's last action. It stays until dismissed or outdated. */
export const failure = signal<Problem>(null);

effect(() => {
  void openedProject.value;
  failure.value = null;
});

let timer: ReturnType<typeof setTimeout> | undefined;

export function notify(words: string) {
  toast.value = words;
  clearTimeout(timer);
  timer = setTimeout(() => (toast.value = null), TOAST_MS);
}

/**
 * Run what the user asked for, and show its error if it fails. True if it succeeded.
 * A dialog covers the page's messages, so it gives a `report` of its own.
 */
export async function attempt(action: () => Promise<unknown>, report = failure): Promise<boolean> {
  failure.value = report.value = null;
  try {
    await action();
    return true;
  } catch (error) {
    if (!wasCancelled(error)) report.value = errorText(error);
    return false;
  }
}
