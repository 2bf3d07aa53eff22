import type { ComponentChildren } from "preact";
import type { Score } from "../../engine/commands";
import { t } from "../../i18n";

interface CardProps {
  title: string;
  /** Which rows the figures are of. */
  kind?: Score["kind"];
  hint?: string | undefined;
  wide?: boolean;
  action?: ComponentChildren;
  children?: ComponentChildren;
}

export function Card({ title, kind, hint, wide, action, children }: CardProps) {
  return (
    <section class={`panel padded stack score-card${wide ? " wide" : ""}`} aria-label={title}>
      <div class="score-card-head">
        <div>
          <div class="row">
            <h2>{title}</h2>
            {kind && <span class="badge">{t.evaluate.kinds[kind]}</span>}
          </div>
          {hint && <p class="hint">{hint}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}
