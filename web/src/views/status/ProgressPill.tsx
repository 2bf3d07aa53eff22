import type { ComponentChildren } from "preact";
import { Button } from "../../components";
import { engine } from "../../engine/client";
import { t } from "../../i18n";

/** How far start-up or the running calculation has come. Quick work ends before it fades in. */
export function ProgressPill() {
  const status = engine.status.value;
  const activity = engine.activity.value;
  if (status.state === "starting") {
    const done = status.step === "loading" ? status.done : undefined;
    return <Pill key="start" label={t.status.starting[status.step]} done={done} />;
  }
  return (
    activity && (
      <Pill key="work" label={t.status.stages[activity.stage]} done={activity.done}>
        <Button small onClick={engine.cancelAll}>
          {t.common.cancel}
        </Button>
      </Pill>
    )
  );
}

interface PillProps {
  label: string;
  /** From 0 to 1, where it is known. */
  done: number | undefined;
  children?: ComponentChildren;
}

function Pill({ label, done, children }: PillProps) {
  const percent = done === undefined ? undefined : Math.round(100 * done);
  return (
    <div class="progress-pill">
      <div class="progress-words">
        <span>{label}</span>
        {percent !== undefined && <span class="muted">{percent}%</span>}
      </div>
      <div class="progress-track" role="progressbar" aria-label={label} aria-valuenow={percent}>
        <div style={{ width: percent === undefined ? "" : `${percent}%` }} />
      </div>
      {children}
    </div>
  );
}
