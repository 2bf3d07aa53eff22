import { openTable } from "../state/open";
import { attempt } from "../state/toasts";
import { openSaved } from "../views/save/open";

/** The one door for files that are picked or dropped: tables and saved trees alike. */
export function openFile(file: File) {
  return attempt(async () => (await openSaved(file)) || openTable(file, file.name));
}
