import type { Assets, Files } from "./protocol";

export class DamagedAsset extends Error {}

/** Gzip carries a checksum, so this also finds a file that was cut short or changed. */
export async function inflate(assets: Assets): Promise<Files> {
  const files = Object.entries(assets).map(async ([name, blob]) => {
    try {
      const stream = blob.stream().pipeThrough(new DecompressionStream("gzip"));
      return [name, await new Response(stream).arrayBuffer()];
    } catch {
      throw new DamagedAsset(name);
    }
  });
  return Object.fromEntries(await Promise.all(files));
}

export function fileNamed(files: Files, name: string): ArrayBuffer {
  const file = files[name];
  if (!file) throw new DamagedAsset(name);
  return file;
}
