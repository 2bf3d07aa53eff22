import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Option } from "./Field";
import { moveFocus } from "./roving";

interface Choice<Value> {
  label: string;
  options: readonly Option<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

/** Tabs over the `TabPanel` of the same `id`. */
export function Tabs<Value extends string>(
  props: Choice<Value> & { id: string; look?: "segmented" | "underlined" },
) {
  const { id, options, value, onChange } = props;
  return (
    <div
      role="tablist"
      aria-label={props.label}
      class={props.look ?? "segmented"}
      onKeyDown={(event) => moveFocus(event, "[role=tab]", "across")?.click()}
    >
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          role="tab"
          id={`${id}-${option.value}`}
          aria-selected={option.value === value}
          aria-controls={`${id}-panel`}
          tabIndex={option.value === value ? 0 : -1}
          onClick={() => onChange(option.value)}
        >
          {option.label}
        </button>
      ))}
    </div>
  );
}

export function TabPanel(props: {
  id: string;
  value: string;
  class?: string;
  children: ComponentChildren;
}) {
  const { id, value } = props;
  return (
    <div role="tabpanel" id={`${id}-panel`} aria-labelledby={`${id}-${value}`} class={props.class}>
      {props.children}
    </div>
  );
}

/** One choice among a few, all in sight. */
export function Segmented<Value extends string | number>(props: Choice<Value>) {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={props.label} class="segmented">
      {props.options.map((option) => (
        <label key={option.value}>
          <input
            type="radio"
            name={name}
            checked={option.value === props.value}
            onChange={() => props.onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}
