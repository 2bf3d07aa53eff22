import { t } from "../i18n";
import { project } from "../state/project";
import { failure, notify } from "../state/toasts";

const DOWNLOAD_START_MS = 60_000;

export function download(name: string, content: BlobPart, type = "text/plain") {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_START_MS);
}

/** The open table's name with another ending: `loan.csv` and `.sql` give `loan.sql`. */
export const downloadName = (ending: string) =>
  project.peek().name.replace(/(\.tree)?\.\w+(\.gz)?$/, "") + ending;

export async function copyText(text: string, confirmation = t.common.copied) {
  try {
    await navigator.clipboard.writeText(text);
    notify(confirmation);
  } catch {
    failure.value = t.common.copyRefused;
  }
}
