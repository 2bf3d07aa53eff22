import "./status.css";
import { useEffect, useState } from "preact/hooks";
import { Button, Notice } from "../../components";
import { engine, type Status } from "../../engine/client";
import { t } from "../../i18n";
import { keepForOffline, nextRelease, switchTo } from "../../offline/updates";
import { openedProject } from "../../state/project";

const OFFLINE_DELAY_MS = 1500;

export function StatusBar() {
  const status = engine.status.value;
  const started = status.state !== "starting";
  // Not sooner, or a first visit would download everything twice, and slow its first tree.
  useEffect(() => {
    if (started) setTimeout(keepForOffline, OFFLINE_DELAY_MS);
  }, [started]);
  return (
    <div class="status-notices no-print">
      {status.state === "failed" && <Failed {...status} />}
      <div role="status">
        {status.state === "restarted" && <Restarted status={status} />}
        {nextRelease.value && <Update release={nextRelease.value} />}
      </div>
    </div>
  );
}

function Failed({ reason, detail }: Extract<Status, { state: "failed" }>) {
  const reload = (
    <Button small onClick={() => location.reload()}>
      {t.status.reload}
    </Button>
  );
  return (
    <Notice tone="error" action={reason !== "unsupported" && reload}>
      <p>{t.engine[reason]}</p>
      <p class="status-detail" lang="en">
        {detail.trim().split("\n").at(-1)}
      </p>
    </Notice>
  );
}

function Restarted({ status }: { status: Extract<Status, { state: "restarted" }> }) {
  const [dismissed, dismiss] = useState<Status | null>(null);
  if (dismissed === status) return null;
  return (
    <Notice tone="warning" onDismiss={() => dismiss(status)}>
      {t.status.restarted[status.reason]}
    </Notice>
  );
}

/** While a table is open there is no button to press, so no work can be lost to an update. */
function Update({ release }: { release: ServiceWorker }) {
  const [dismissed, dismiss] = useState(false);
  if (dismissed) return null;
  const atWork = Boolean(openedProject.value);
  const update = (
    <Button small onClick={() => switchTo(release)}>
      {t.status.update}
    </Button>
  );
  return (
    <Notice action={!atWork && update} onDismiss={() => dismiss(true)}>
      {atWork ? t.status.updateLater : t.status.updateReady}
    </Notice>
  );
}
