import { effect } from "@preact/signals";
import { engine } from "../engine/client";
import type { Project } from "../engine/commands";
import { reachableProjects } from "./project";

const blobs = new Map<string, Blob>();

export const blobOf = (id: string) => blobs.get(id);

export const filesOf = (project: Project) =>
  project.validation ? [project.file, project.validation.file] : [project.file];

/** Hand a file to the engine. Once a project has used it, it is freed with that project. */
export function addFile(blob: Blob): string {
  const id = engine.addFile(blob);
  blobs.set(id, blob);
  return id;
}

export function dropFile(id: string) {
  engine.dropFile(id);
  blobs.delete(id);
}

let inUse = new Set<string>();

effect(() => {
  const before = inUse;
  inUse = new Set(reachableProjects.value.flatMap(filesOf));
  for (const id of before) if (!inUse.has(id)) dropFile(id);
});
