// What the Predict view keeps while the user looks at other tabs.
import { batch, effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { addFile, dropFile } from "../../state/files";
import { litPath, openedFile, step } from "../../state/tree";

export const mode = signal<"row" | "file">("row");

/** The row of the table that the form starts from, and what has been typed over it. */
export const example = signal(0);
export const typed = signal<ReadonlyMap<string, string>>(new Map());

export const newRows = signal<{ file: string; name: string } | null>(null);

export function chooseRows(rows: File | null) {
  const before = newRows.peek();
  batch(() => {
    newRows.value = rows && { file: addFile(rows), name: rows.name };
    mode.value = rows ? "file" : "row";
  });
  if (before) dropFile(before.file);
}

effect(() => {
  void openedFile.value;
  batch(() => {
    example.value = 0;
    typed.value = new Map();
    chooseRows(null);
  });
});

/** Lights up these nodes of the finished tree for as long as the component is shown. */
export function useLitPath(path: readonly number[] | undefined) {
  useEffect(() => {
    step.value = null;
    litPath.value = path ?? [];
    return () => {
      litPath.value = [];
    };
  }, [path]);
}
