import { t } from "../../i18n";
import { download } from "../../lib/transfer";
import { attempt, notify } from "../../state/toasts";

/** Make a file, download it, and say so. True if that succeeded. */
export function deliver(name: string, type: string, make: () => Promise<BlobPart>) {
  return attempt(async () => {
    download(name, await make(), type);
    notify(t.save.downloaded(name));
  });
}
