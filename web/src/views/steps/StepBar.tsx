import "./steps.css";
import { ChevronLeft, ChevronRight, Footprints, X } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Answer, Button, IconButton, Segmented } from "../../components";
import type { StepTold } from "../../engine/commands";
import { formatCount, say, t } from "../../i18n";
import { decimals } from "../../state/preferences";
import { project } from "../../state/project";
import { useCommand } from "../../state/request";
import { selectedNode, step } from "../../state/tree";

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };
const REMOTE_CONTROL: Record<string, number> = { PageUp: -1, PageDown: 1 };

/** Growth and pruning, one decision at a time. The other views follow `step`. */
export function StepBar() {
  const start = useRef<HTMLSpanElement>(null);
  if (step.value !== null) {
    const leave = () => {
      step.value = null;
      requestAnimationFrame(() => start.current?.querySelector("button")?.focus());
    };
    return <Stepper at={step.value} onLeave={leave} />;
  }
  return (
    <span class="push" ref={start}>
      <Button small icon={Footprints} onClick={() => (step.value = 0)}>
        {t.steps.start}
      </Button>
    </span>
  );
}

function Stepper({ at, onLeave }: { at: number; onLeave: () => void }) {
  const asked = { project: project.value, step: at, decimals: decimals.value };
  const result = useCommand("tell_step", asked);
  useEffect(() => {
    if (result.data && !result.loading) selectedNode.value = result.data.node;
  }, [result.data]);
  return (
    <section class="stepper" aria-label={t.steps.start}>
      <Answer of={result}>
        {(told) => (
          <>
            <p class="step-sentence" aria-live="polite">
              {say(told.sentence)}
            </p>
            <Controls at={Math.min(at, told.last)} told={told} onLeave={onLeave} />
          </>
        )}
      </Answer>
    </section>
  );
}

function Controls({ at, told, onLeave }: { at: number; told: StepTold; onLeave: () => void }) {
  const { last, n_growing } = told;
  const controls = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => controls.current?.querySelector<HTMLElement>(".primary")?.focus(), []);
  const go = (to: number) => (step.value = Math.max(0, Math.min(to, last)));

  // A presenter may have clicked anywhere since the last step.
  useLayoutEffect(() => {
    function onRemoteControl(event: KeyboardEvent) {
      const move = REMOTE_CONTROL[event.key];
      if (!move || event.ctrlKey || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      event.stopPropagation();
      go(at + move);
    }
    addEventListener("keydown", onRemoteControl, true);
    return () => removeEventListener("keydown", onRemoteControl, true);
  });

  function onKeyDown(event: KeyboardEvent) {
    const move = ARROWS[event.key];
    if (event.key === "Escape") onLeave();
    if (!move || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    go(at + move);
  }

  // At either end a button stays enabled, or it would drop the keyboard's focus.
  return (
    <div class="row" role="toolbar" ref={controls} onKeyDown={onKeyDown}>
      {n_growing > 0 && last > n_growing && (
        <Segmented
          label={t.steps.phase}
          options={[
            { value: 0, label: t.steps.growing },
            { value: n_growing + 1, label: t.steps.pruning },
          ]}
          value={at > n_growing ? n_growing + 1 : 0}
          onChange={go}
        />
      )}
      <input
        type="range"
        aria-label={t.steps.step}
        min={0}
        max={last}
        value={at}
        onInput={({ currentTarget }) => go(currentTarget.valueAsNumber)}
      />
      <span class="hint">
        {formatCount(at)} / {formatCount(last)}
      </span>
      <IconButton
        small
        variant="plain"
        icon={ChevronLeft}
        label={t.steps.back}
        aria-disabled={at === 0}
        onClick={() => go(at - 1)}
      />
      <Button small variant="primary" aria-disabled={at === last} onClick={() => go(at + 1)}>
        {t.steps.next}
        <ChevronRight aria-hidden="true" />
      </Button>
      <IconButton small icon={X} label={t.steps.leave} onClick={onLeave} />
    </div>
  );
}
