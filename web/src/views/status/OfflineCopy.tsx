import "./status.css";
import { t } from "../../i18n";
import { download } from "../../lib/transfer";
import { isHosted } from "../../offline/updates";

export function OfflineCopy() {
  return (
    <span class="offline-copy">
      {isHosted && (
        <a href="decision-tree-lab.html" download="decision-tree-lab.html">
          {t.status.download}
        </a>
      )}
      <button type="button" onClick={saveLicences}>
        {t.status.licences}
      </button>
    </span>
  );
}

async function saveLicences() {
  const embedded = document.querySelector<HTMLTemplateElement>("#licences")?.content.textContent;
  download("licences.txt", embedded ?? (await (await fetch("licences.txt")).blob()));
}
