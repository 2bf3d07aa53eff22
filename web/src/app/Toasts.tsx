import { Notice } from "../components";
import { say, t } from "../i18n";
import { opening } from "../state/open";
import { failure, toast } from "../state/toasts";

export function Toasts() {
  const problem = failure.value;
  return (
    <div class="toasts no-print">
      {problem && (
        <Notice tone="error" onDismiss={() => (failure.value = null)}>
          {typeof problem === "string" ? problem : say(problem)}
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
  );
}
