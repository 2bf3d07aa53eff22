import { effect, signal } from "@preact/signals";

/** A choice that outlasts the tab. It holds nothing of anyone's data. */
function preference<Value extends string | number>(
  name: string,
  choices: readonly Value[],
  initial: Value,
) {
  const key = `decision-tree-lab.${name}`;
  const chosen = signal(initial);
  try {
    const stored = localStorage.getItem(key);
    chosen.value = choices.find((choice) => String(choice) === stored) ?? initial;
    effect(() => {
      if (chosen.value === initial) localStorage.removeItem(key);
      else localStorage.setItem(key, String(chosen.value));
    });
  } catch {
    // The browser forbids storage, so the choice lasts until the page closes.
  }
  return chosen;
}

export const THEMES = ["system", "light", "dark"] as const;
export const DECIMALS = [2, 3, 4, 6];

const browserLanguage = navigator.languages.find((tag) => /^(en|zh)\b/.test(tag));

export const language = preference<"en" | "zh">(
  "language",
  ["en", "zh"],
  browserLanguage?.startsWith("zh") ? "zh" : "en",
);
export const theme = preference("theme", THEMES, "system");
export const decimals = preference("decimals", DECIMALS, 3);
