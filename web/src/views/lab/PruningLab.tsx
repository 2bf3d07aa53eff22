import { Scissors } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button, NumberField } from "../../components";
import type { Controls, Lab, Shortfall, Size } from "../../engine/commands";
import { formatNumber, t } from "../../i18n";
import { changeSettings, project } from "../../state/project";
import { useCommand } from "../../state/request";
import { notify } from "../../state/toasts";
import { step, treeSummary } from "../../state/tree";
import { MarkName, nearestSize, placeOf, RULES, SizeChart, sizeInWords } from "./SizeChart";

export function PruningLab({ form }: { form: Controls }) {
  const hasAlpha = form.controls.some(({ name }) => name === "alpha");
  const lab = useCommand("pruning_lab", hasAlpha ? { project: project.value } : null).data;
  if (lab) return <Sizes lab={lab} />;
  if (hasAlpha || (treeSummary.value.data?.n_grown_nodes ?? 1) === 1) return null;
  return (
    <Button small icon={Scissors} onClick={() => changeSettings({ prune: form.sizing_method })}>
      {t.lab.open}
    </Button>
  );
}

function Sizes({ lab }: { lab: Lab }) {
  const { curve, validation, usual_validation } = lab;
  const { sizes } = curve;
  const given = project.value.settings.alpha;
  const alpha = typeof given === "number" ? given : null;
  // The slider answers at once when α is one of its own stops; the core's answer follows.
  const now = sizes.find((size) => size.alpha === alpha) ?? sizes.find((s) => s.step === lab.step);
  if (!now) return null;

  function setAlpha(value: number | null, more = {}) {
    const kept = value === null && validation === usual_validation ? null : validation;
    step.value = null;
    changeSettings({ alpha: value, validation: kept, ...more }, "alpha");
  }
  const pick = (size: Size) => setAlpha(size.alpha);

  return (
    <fieldset class="lab" aria-label={t.lab.title}>
      {sizes.length > 1 ? (
        <SizeChart curve={curve} height={112} leaves={now.n_leaves} onPick={pick}>
          <Slider sizes={sizes} now={now} words={sizeInWords(curve, now)} onPick={pick} />
        </SizeChart>
      ) : (
        <p class="hint">{t.lab.oneSize}</p>
      )}
      <div class="lab-fields">
        <NumberField label="α" min={0} value={alpha ?? now.alpha} onChange={setAlpha} />
        <LeavesField sizes={sizes} now={now} onPick={pick} />
      </div>
      {lab.shortfall && <Missed shortfall={lab.shortfall} onShow={setAlpha} />}
      <div class="lab-fields">
        {RULES.map((rule) => (
          <Button
            small
            key={rule}
            title={t.lab.ruleHints[rule]}
            aria-pressed={alpha === null && treeSummary.value.data?.settings.selection === rule}
            onClick={() => setAlpha(null, { selection: rule })}
          >
            <MarkName rule={rule} />
          </Button>
        ))}
      </div>
      {lab.n_held_out > 0 && <p class="hint">{t.lab.heldOut(t.common.rows(lab.n_held_out))}</p>}
    </fieldset>
  );
}

interface SizeControl {
  sizes: Size[];
  now: Size;
  onPick: (size: Size) => void;
}

function LeavesField({ sizes, now, onPick }: SizeControl) {
  // What was typed stands for a moment, so that the field is rewritten even if the size stays.
  const [typed, setTyped] = useState<number | null>();
  useEffect(() => setTyped(undefined), [typed]);

  function choose(wanted: number | null) {
    setTyped(wanted);
    if (wanted === null) return;
    const size = nearestSize(sizes, placeOf(sizes, wanted));
    if (size.n_leaves !== wanted) notify(t.lab.nearest(t.common.leaves(size.n_leaves)));
    onPick(size);
  }

  const value = typed === undefined ? now.n_leaves : typed;
  return <NumberField integer label={t.lab.leaves} min={1} value={value} onChange={choose} />;
}

/** It stops only where the tree changes. */
function Slider(props: SizeControl & { words: string }) {
  const { sizes, now } = props;
  const byPointer = useRef(false);
  const along = (size = now) => -placeOf(sizes, size.n_leaves);

  const beside = (way: number) => sizes[sizes.indexOf(now) + way] ?? now;

  function onKeyDown(event: KeyboardEvent) {
    const way = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    byPointer.current = false;
    if (!way || event.altKey || event.metaKey) return;
    event.preventDefault();
    props.onPick(beside(way));
  }

  function slide(slider: HTMLInputElement) {
    let size = nearestSize(sizes, -slider.valueAsNumber);
    if (size === now && !byPointer.current) {
      // A screen reader may move it by less than the way to the next stop, and means that stop.
      size = beside(Math.sign(slider.valueAsNumber - along()));
    }
    slider.valueAsNumber = along(size);
    if (size !== now) props.onPick(size);
  }

  return (
    <input
      type="range"
      class="lab-slider"
      aria-label={t.lab.slider}
      aria-valuetext={`α = ${now.alpha}, ${props.words}`}
      min={along(sizes[0])}
      max={along(sizes.at(-1))}
      step="any"
      value={along()}
      onPointerDown={() => (byPointer.current = true)}
      onKeyDown={onKeyDown}
      onChange={() => (byPointer.current = false)}
      onInput={({ currentTarget }) => slide(currentTarget)}
    />
  );
}

function Missed({ shortfall, onShow }: { shortfall: Shortfall; onShow: (alpha: number) => void }) {
  const { since, until, is_now, loss, n_leaves, best_loss, best_n_leaves } = shortfall;
  const outcome = (value: number, n: number) =>
    t.lab.outcome(formatNumber(value), t.common.leaves(n));
  return (
    <div class={is_now ? "notice warning" : "notice"} role="note">
      <p>
        {is_now &&
          `${t.lab.missesNow(outcome(loss, n_leaves), outcome(best_loss, best_n_leaves))} `}
        {t.lab.misses(formatNumber(since), formatNumber(until), shortfall.n_ranges - 1)}{" "}
        {!is_now && (
          <button type="button" class="link" onClick={() => onShow(shortfall.alpha)}>
            {t.lab.showMiss}
          </button>
        )}
      </p>
    </div>
  );
}
