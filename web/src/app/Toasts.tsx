import { useState } from "preact/hooks";
import { Button, Notice } from "../components";
import { say, t } from "../i18n";
import { opening } from "../state/open";
import { unreadFiles } from "../state/openFile";
import { failure, toast } from "../state/toasts";
import { ReadAgainDialog, type Refusal } from "../views/data/ReadAgainDialog";
import { ProgressPill } from "../views/status/ProgressPill";

export function Toasts() {
  const [refusal, setRefusal] = useState<Refusal>();
  const problem = failure.value;
  const file = problem && typeof problem !== "string" && unreadFiles.get(problem);
  const readAgain = file && (
    <Button small onClick={() => setRefusal({ file, problem })}>
      {t.data.reading.options}
    </Button>
  );
  return (
    <>
      <div class="toasts no-print">
        <ProgressPill />
        {problem && !refusal && (
          <Notice tone="error" action={readAgain} onDismiss={() => (failure.value = null)}>
            {say(problem)}
          </Notice>
        )}
        <div role="status">
          {opening.value ? (
            <p key="opening" class="toast opening">
              <span class="spinner" />
              {t.app.opening(opening.value)}
            </p>
          ) : (
            toast.value && <p class="toast">{toast.value}</p>
          )}
        </div>
      </div>
      {refusal && <ReadAgainDialog {...refusal} onClose={() => setRefusal(undefined)} />}
    </>
  );
}
