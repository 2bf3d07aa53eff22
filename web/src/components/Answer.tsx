import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { say, t } from "../i18n";
import { type Result, retry } from "../state/request";
import { Button } from "./Button";
import { Loading, Notice } from "./Notice";

const FADE_AFTER_MS = 400;

interface AnswerProps<Data> {
  of: Result<Data>;
  waiting?: string;
  children: (data: Data) => ComponentChildren;
}

/** Draws a command's answer, or says why there is none. It adds no box to the layout. */
export function Answer<Data>({ of, waiting, children }: AnswerProps<Data>) {
  // A timer, because a delayed CSS transition restyles and repaints even when it never shows.
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    const timer = of.loading ? setTimeout(setSlow, FADE_AFTER_MS, true) : undefined;
    return () => clearTimeout(timer);
  }, [of.loading]);
  return (
    <div class={of.loading && isSlow ? "answer stale" : "answer"} aria-busy={of.loading}>
      {of.error && <Notice tone="error">{say(of.error)}</Notice>}
      {of.cancelled && (
        <Notice
          action={
            <Button small onClick={retry}>
              {t.common.runAgain}
            </Button>
          }
        >
          {t.common.cancelled}
        </Notice>
      )}
      {of.data === undefined ? of.loading && <Loading label={waiting} /> : children(of.data)}
    </div>
  );
}
