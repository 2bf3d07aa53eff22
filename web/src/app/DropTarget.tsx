import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { openFile } from "../state/openFile";

/** A file dropped anywhere opens, unless a view takes it first by calling `preventDefault`. */
export function DropTarget() {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop", react: (event: DragEvent) => void) =>
      addEventListener(type, react, { signal: listening.signal });
    on("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      setOver(!event.defaultPrevented);
      event.preventDefault();
    });
    on("dragleave", (event) => event.relatedTarget || setOver(false));
    on("drop", (event) => {
      setOver(false);
      const file = event.dataTransfer?.files[0];
      if (!file || event.defaultPrevented) return;
      event.preventDefault();
      void openFile(file);
    });
    return () => listening.abort();
  }, []);
  return over ? (
    <div class="drop-frame">
      <p class="toast">{t.app.dropHere}</p>
    </div>
  ) : null;
}
