import { batch } from "@preact/signals";
import { Answer, Button, ScrollRegion, Select, TextField } from "../../components";
import type { RowForm as Form, FormField } from "../../engine/commands";
import { formatCount, t } from "../../i18n";
import { project } from "../../state/project";
import { useCommand } from "../../state/request";
import { RowResult } from "./RowResult";
import { example, typed } from "./state";

const MOST_OPTIONS = 200;

const textOf = (field: FormField) => typed.value.get(field.name) ?? field.example;

export function RowForm() {
  const form = useCommand("row_form", { project: project.value, example: example.value });
  return <Answer of={form}>{(data) => <Filled form={data} />}</Answer>;
}

function Filled({ form: { fields, n_examples, n_untested } }: { form: Form }) {
  const row = Object.fromEntries(fields.map((field) => [field.name, textOf(field)]));
  const isEmpty = fields.length > 0 && !Object.values(row).some(Boolean);
  const isExample = n_examples > 0 && typed.value.size === 0;
  const nextRow = () =>
    batch(() => {
      example.value = (example.value + 1) % n_examples;
      typed.value = new Map();
    });
  const clear = () => (typed.value = new Map(fields.map(({ name }) => [name, ""])));
  return (
    <>
      <ScrollRegion class="predict-result padded" aria-live="polite" label={t.predict.prediction}>
        {isEmpty ? <p class="muted">{t.predict.fillIn}</p> : <RowResult row={row} />}
      </ScrollRegion>
      <div class="stack padded scroll">
        {fields.length > 0 && (
          <div class="row">
            <p class="hint">
              {isExample ? t.predict.fromRow(formatCount(example.value + 1)) : t.predict.emptyIsGap}
            </p>
            <span class="row push">
              {n_examples > 1 && (
                <Button small onClick={nextRow}>
                  {t.predict.nextRow}
                </Button>
              )}
              <Button small onClick={clear}>
                {t.predict.clear}
              </Button>
            </span>
          </div>
        )}
        <div class="predict-fields">
          {fields.map((field) => (
            <Input key={field.name} field={field} />
          ))}
        </div>
        {n_untested > 0 && <p class="hint">{t.predict.untested(n_untested)}</p>}
      </div>
    </>
  );
}

function Input({ field }: { field: FormField }) {
  const { name, kind, levels } = field;
  const control = {
    label: name,
    value: textOf(field),
    onChange: (text: string) => (typed.value = new Map(typed.value).set(name, text)),
  };
  if (kind !== "category" || levels.length > MOST_OPTIONS) {
    return <TextField {...control} placeholder={t.predict.placeholders[kind]} />;
  }
  const values = [...new Set([...levels, control.value, ""])];
  const options = values.map((value) => ({ value, label: value || t.predict.gapOption }));
  return <Select {...control} options={options} />;
}
