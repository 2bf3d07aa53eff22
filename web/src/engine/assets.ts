// The page lists its assets in inert script elements. Each holds a URL, or the file itself in base64.
import type { Assets } from "./protocol";

export class AssetError extends Error {
  constructor(
    readonly reason: "missing" | "damaged",
    name: string,
  ) {
    super(`${name} is ${reason}`);
  }
}

/** Shared by the downloads, since one may wait its turn for long on a slow line. */
let lastHeard = 0;
const MOST_QUIET_MS = 30_000;

/** Kept, so that a restart needs no network. */
const loaded = new Map<string, Promise<Blob>>();

const allAssets = () => [...document.querySelectorAll<HTMLElement>("script[data-asset]")];

/** The assets needed to start, or else the wheel that provides a module. */
export function listAssets(module?: string): HTMLElement[] {
  return allAssets().filter((element) => element.dataset.module === module);
}

/** Take every asset into memory, so that this page outlives the removal of its release. */
export function keepAllAssets(): Promise<Assets> {
  return loadAssets(allAssets());
}

export function loadAssets(elements: HTMLElement[]): Promise<Assets> {
  return loader(elements)(() => true);
}

/** A function that loads some of the assets by name, and reports progress through them all. */
export function loader(elements: HTMLElement[], onProgress: (share: number) => void = () => {}) {
  const total = elements.reduce((sum, element) => sum + Number(element.dataset.size), 0);
  let received = 0;
  const count = (bytes: number) => {
    received += bytes;
    onProgress(received / total);
  };
  return async (isWanted: (name: string) => boolean): Promise<Assets> => {
    const wanted = elements.filter((element) => isWanted(element.dataset.asset ?? ""));
    return Object.fromEntries(await Promise.all(wanted.map((element) => load(element, count))));
  };
}

async function load(element: HTMLElement, count: (bytes: number) => void) {
  const name = element.dataset.asset ?? "";
  const blob = loaded.get(name) ?? read(element, count);
  loaded.set(name, blob);
  blob.catch(() => loaded.delete(name)); // so that the next try starts afresh
  return [name, await blob] as const;
}

async function read(element: HTMLElement, count: (bytes: number) => void): Promise<Blob> {
  const { asset: name = "", url, size } = element.dataset;
  let blob: Blob;
  try {
    blob = url ? await download(url, count) : decode(element.textContent);
  } catch {
    throw new AssetError(url ? "missing" : "damaged", name);
  }
  if (blob.size !== Number(size)) throw new AssetError("damaged", name);
  element.textContent = "";
  return blob;
}

async function download(url: string, count: (bytes: number) => void): Promise<Blob> {
  const stall = new AbortController();
  const watch = setInterval(() => Date.now() - lastHeard > MOST_QUIET_MS && stall.abort(), 1000);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      lastHeard = Date.now();
      count(chunk.length);
      output.enqueue(chunk);
    },
  });
  try {
    lastHeard = Date.now();
    const response = await fetch(url, { signal: stall.signal });
    if (!response.ok || !response.body) throw new Error(response.statusText);
    return await new Response(response.body.pipeThrough(counter)).blob();
  } finally {
    clearInterval(watch);
  }
}

function decode(base64: string): Blob {
  if (typeof Uint8Array.fromBase64 === "function") return new Blob([Uint8Array.fromBase64(base64)]);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Blob([bytes]);
}
