import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import { t } from "../i18n";

interface Labelled {
  label: string;
  hint?: string | undefined;
  hideLabel?: boolean;
  disabled?: boolean;
}

interface FieldProps extends Labelled {
  problem?: string | undefined;
  children: (control: { id: string; "aria-describedby": string }) => ComponentChildren;
}

/** A label above a control and a hint below it. Spread the argument of `children` on the control. */
export function Field({ label, hint, hideLabel, problem, children }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id} class={hideLabel ? "visually-hidden" : "field-label"}>
        {label}
      </label>
      {children({ id, "aria-describedby": `${id}-hint` })}
      <p id={`${id}-hint`} class={problem ? "hint field-problem" : "hint"} aria-live="polite">
        {problem ?? hint}
      </p>
    </div>
  );
}

export interface Option<Value> {
  value: Value;
  label: string;
}

interface Controlled<Value> extends Labelled {
  value: Value;
  onChange: (value: Value) => void;
}

export function Select<Value extends string | number>(
  props: Controlled<Value> & { options: readonly Option<Value>[] },
) {
  const { options, value, disabled, onChange } = props;
  return (
    <Field {...props}>
      {(control) => (
        <select
          {...control}
          value={value}
          disabled={disabled}
          onChange={({ currentTarget }) => {
            const chosen = options[currentTarget.selectedIndex];
            if (chosen) onChange(chosen.value);
          }}
        >
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface TextProps extends Controlled<string> {
  placeholder?: string | undefined;
  inputMode?: "decimal" | "numeric";
  /** Says what is wrong with the text, if anything. Text with a problem is not passed on. */
  check?: (text: string) => string | undefined;
}

/** Passes its text on at Enter or on leaving the field, never half typed. */
export function TextField(props: TextProps) {
  const [draft, setDraft] = useState(props.value);
  const [problem, setProblem] = useState<string>();
  // A plain effect would run a frame late, and wipe what has been typed by then.
  useLayoutEffect(() => {
    setDraft(props.value);
    setProblem(undefined);
  }, [props.value]);

  function commit(text: string) {
    const found = props.check?.(text);
    setProblem(found);
    if (!found) props.onChange(text);
  }

  return (
    <Field {...props} problem={problem}>
      {(control) => (
        <input
          {...control}
          type="text"
          autocomplete="off"
          value={draft}
          inputMode={props.inputMode}
          placeholder={props.placeholder}
          disabled={props.disabled}
          aria-invalid={problem !== undefined}
          onInput={({ currentTarget }) => setDraft(currentTarget.value)}
          onChange={({ currentTarget }) => commit(currentTarget.value)}
        />
      )}
    </Field>
  );
}

interface NumberProps extends Controlled<number | null> {
  min?: number | undefined;
  max?: number | undefined;
  integer?: boolean;
  placeholder?: string | undefined;
}

/** Full-width digits and a decimal comma are read as their typist means them. */
const readNumber = (text: string) =>
  text.trim() ? Number(text.normalize("NFKC").replace(/[,。]/, ".")) : null;

/** An empty field is `null`. */
export function NumberField({ min, max, integer = false, value, onChange, ...rest }: NumberProps) {
  function check(text: string) {
    const number = readNumber(text);
    if (number === null) return undefined;
    const wellFormed = integer ? Number.isSafeInteger(number) : Number.isFinite(number);
    const inRange = number >= (min ?? -Infinity) && number <= (max ?? Infinity);
    return wellFormed && inRange ? undefined : t.common.needNumber(integer, min, max);
  }
  return (
    <TextField
      {...rest}
      inputMode={integer ? "numeric" : "decimal"}
      value={value === null ? "" : String(value)}
      check={check}
      onChange={(text) => onChange(readNumber(text))}
    />
  );
}

export function Checkbox(
  props: Labelled & { checked: boolean; onChange: (checked: boolean) => void },
) {
  return (
    <label class="checkbox" title={props.hint}>
      <input
        type="checkbox"
        checked={props.checked}
        disabled={props.disabled}
        onChange={({ currentTarget }) => props.onChange(currentTarget.checked)}
      />
      <span class={props.hideLabel ? "visually-hidden" : undefined}>{props.label}</span>
    </label>
  );
}
