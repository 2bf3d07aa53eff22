import "./settings.css";
import { ChevronDown, RotateCcw, SlidersHorizontal } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button, Disclosure, Select } from "../../components";
import type { Control, Controls, Project, TableSummary } from "../../engine/commands";
import { say, t } from "../../i18n";
import { changeProject, changeSettings, changeTarget, project } from "../../state/project";
import { settingControls, tableSummary } from "../../state/tree";
import { PruningLab } from "../lab/PruningLab";
import { SettingField } from "./SettingField";
import { Validation } from "./Validation";
import { choiceHint, choiceName, choiceOptions } from "./words";

const FOLDED_GROUPS = ["growing", "limits", "pruning", "validation", "ties"] as const;

export function SettingsPanel() {
  const [openOnPhone, setOpenOnPhone] = useState(false);
  const table = tableSummary.value.data;
  const form = settingControls.value.data;
  const [algorithm, prune] = form?.controls.filter(({ group }) => group === "main") ?? [];
  const { settings, weights } = project.value;
  return (
    <section class="settings panel scroll no-print" aria-label={t.settings.title}>
      <button
        type="button"
        class="settings-summary"
        aria-expanded={openOnPhone}
        onClick={() => setOpenOnPhone(!openOnPhone)}
      >
        <SlidersHorizontal aria-hidden="true" />
        <strong>{t.settings.title}</strong>
        <span class="hint">{algorithm && prune && methodsInForce(algorithm, prune)}</span>
        <ChevronDown aria-hidden="true" />
      </button>
      <div class="settings-body stack">
        {table && <Target table={table} form={form} />}
        {form && algorithm && prune && (
          <>
            <Algorithm control={algorithm} />
            <Pruning control={prune} />
            <PruningLab form={form} />
            <div class="settings-more">
              {FOLDED_GROUPS.map((group) => (
                <Group key={group} group={group} form={form} table={table} />
              ))}
            </div>
          </>
        )}
        {(weights || Object.keys(settings).some((name) => name !== "algorithm")) && (
          <Button small variant="quiet" icon={RotateCcw} onClick={reset}>
            {t.settings.reset}
          </Button>
        )}
      </div>
    </section>
  );
}

const methodsInForce = (...controls: Control[]) =>
  controls.map(({ name, value }) => choiceName(name, String(value))).join(" · ");

function reset() {
  const { algorithm } = project.peek().settings;
  changeProject({ settings: algorithm ? { algorithm } : {}, weights: null, validation: null });
}

function Target({ table, form }: { table: TableSummary; form: Controls | undefined }) {
  const target = project.value.target ?? table.target;
  const task = project.value.task ?? form?.task ?? "regression";
  const isNumeric = table.columns.some(({ name, kind }) => name === target && kind === "number");
  return (
    <>
      <Select
        label={t.settings.target}
        value={target}
        options={table.columns.map(({ name }) => ({ value: name, label: name }))}
        onChange={(name) => changeTarget(name)}
      />
      {isNumeric && (
        <Select
          hideLabel
          label={t.settings.task}
          value={task}
          options={(["classification", "regression"] as const).map((value) => ({
            value,
            label: t.settings.tasks[value],
          }))}
          onChange={(chosen) => changeTarget(target, chosen)}
        />
      )}
    </>
  );
}

/** An α belongs to one pruning method, and so does the validation that the slider set with it. */
function withoutAlpha(): Project["settings"] {
  const { alpha, validation } = project.peek().settings;
  const setBySlider = alpha !== undefined && (validation === "share" || validation === "folds");
  return setBySlider ? { alpha: null, validation: null } : { alpha: null };
}

function Algorithm({ control }: { control: Control }) {
  const given = project.value.settings.algorithm;
  const value = control.choices.find((choice) => choice === given) ?? "auto";
  const inForce = choiceName("algorithm", String(control.value));
  return (
    <Select
      label={say(control.label)}
      hint={value === "auto" ? t.settings.autoIs(inForce) : choiceHint("algorithm", value)}
      value={value}
      options={choiceOptions(control)}
      onChange={(algorithm) => {
        // Unless the user has named the pruning method, it changes with the algorithm.
        const stale = project.peek().settings.prune ? {} : withoutAlpha();
        changeSettings({ ...stale, algorithm, criterion: null });
      }}
    />
  );
}

function Pruning({ control }: { control: Control }) {
  const given = project.value.settings.prune;
  const value = control.choices.find((choice) => choice === given) ?? String(control.value);
  return (
    <Select
      label={say(control.label)}
      hint={choiceHint("prune", value)}
      value={value}
      options={choiceOptions(control)}
      onChange={(prune) => changeSettings({ ...withoutAlpha(), prune })}
    />
  );
}

function Group(props: {
  group: (typeof FOLDED_GROUPS)[number];
  form: Controls;
  table: TableSummary | undefined;
}) {
  const { group, form, table } = props;
  // α is set in the pruning lab.
  const controls = form.controls.filter((each) => each.group === group && each.name !== "alpha");
  if (controls.length === 0) return null;
  const hasWeights = group === "growing" && project.value.weights !== null;
  const nSet = controls.filter(({ is_set }) => is_set).length + Number(hasWeights);
  return (
    <Disclosure title={t.settings.groups[group]} aside={nSet > 0 && t.settings.changed(nSet)}>
      {group === "validation" ? (
        <Validation controls={controls} form={form} />
      ) : (
        controls.map((control) => <SettingField key={control.name} control={control} form={form} />)
      )}
      {group === "growing" && table && <RowWeights table={table} />}
    </Disclosure>
  );
}

function RowWeights({ table }: { table: TableSummary }) {
  const numeric = table.columns.filter((c) => c.kind === "number" && c.name !== table.target);
  if (numeric.length === 0) return null;
  return (
    <Select
      label={t.settings.rowWeights}
      value={project.value.weights ?? ""}
      options={[
        { value: "", label: t.settings.noRowWeights },
        ...numeric.map(({ name }) => ({ value: name, label: name })),
      ]}
      onChange={(name) => changeProject({ weights: name || null })}
    />
  );
}
