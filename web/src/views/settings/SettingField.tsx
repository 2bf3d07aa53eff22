import { ArrowUp } from "lucide-preact";
import { Checkbox, IconButton, NumberField, Select } from "../../components";
import type { Control, Controls } from "../../engine/commands";
import { say, t } from "../../i18n";
import { changeSettings, project } from "../../state/project";
import { choiceOptions } from "./words";

interface Props {
  control: Control;
  form: Controls;
}

/** The control for one setting, by its kind. */
export function SettingField({ control, form }: Props) {
  const { name, label, hint, kind, choices } = control;
  const given = project.value.settings[name];
  const common = {
    label: say(label),
    hint: hint ? say(hint) : undefined,
    onChange: (value: Control["value"]) => changeSettings({ [name]: value }),
  };
  switch (kind) {
    case "flag":
      return <Checkbox {...common} checked={Boolean(given ?? control.value)} />;
    case "choice": {
      const value = choices.find((choice) => choice === given) ?? String(control.value);
      if (choices.length < 2) return null;
      return <Select {...common} value={value} options={choiceOptions(control)} />;
    }
    case "names":
      return <Order control={control} form={form} />;
    case "weights":
      return <ClassWeights control={control} form={form} />;
    default:
      return (
        <NumberField
          {...common}
          integer={kind === "whole"}
          min={control.least}
          max={control.most ?? undefined}
          value={typeof given === "number" ? given : null}
          placeholder={control.value === null ? t.settings.noLimit : String(control.value)}
        />
      );
  }
}

/** Who wins a tie. Raising one name at a time to the top can make any order. */
function Order({ control: { name, label, value }, form }: Props) {
  const all = name === "class_order" ? form.classes : form.features;
  const first = value as string[];
  const order = [...new Set([...first, ...all])];
  return (
    <fieldset class="order">
      <legend class="field-label">{say(label)}</legend>
      <ol class="scroll">
        {order.map((each) => (
          <li key={each}>
            <span>{each}</span>
            <IconButton
              small
              icon={ArrowUp}
              label={t.settings.putFirst(each)}
              onClick={() => changeSettings({ [name]: [...new Set([each, ...first])] })}
            />
          </li>
        ))}
      </ol>
    </fieldset>
  );
}

function ClassWeights({ control, form }: Props) {
  const { name } = control;
  const value = project.value.settings[name] ?? control.value;
  const byClass = typeof value === "string" ? undefined : (value as Record<string, number>);
  function weigh(label: string, weight: number | null) {
    const others = Object.entries(byClass ?? {}).filter(([other]) => other !== label);
    const weights = weight === null ? others : [...others, [label, weight] as const];
    changeSettings({ [name]: Object.fromEntries(weights) });
  }
  return (
    <>
      <Select
        label={say(control.label)}
        value={byClass ? "own" : String(value)}
        options={[...choiceOptions(control), { value: "own", label: t.settings.ownWeights }]}
        onChange={(choice) => changeSettings({ [name]: choice === "own" ? {} : choice })}
      />
      {byClass &&
        form.classes.map((label) => (
          <NumberField
            key={label}
            label={label}
            min={0.001}
            placeholder="1"
            value={Object.hasOwn(byClass, label) ? (byClass[label] ?? null) : null}
            onChange={(weight) => weigh(label, weight)}
          />
        ))}
    </>
  );
}
