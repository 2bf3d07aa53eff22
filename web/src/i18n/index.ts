import type { Text } from "../engine/commands";
import * as en from "../locales/en";
import * as zh from "../locales/zh";
import { decimals, language } from "../state/preferences";

type Catalogue = typeof en;

const catalogues: Record<keyof Text, Catalogue> = { en, zh };

/** The texts in the language in force: `t.area.name`. Reading one while rendering subscribes. */
export const t = new Proxy({} as Catalogue, {
  get: (_, area: keyof Catalogue) => catalogues[language.value][area],
});

/** Words from the core. A plain string, such as a name, is the same in every language. */
export const say = (text: Text | string) =>
  typeof text === "string" ? text : text[language.value];

// English and Chinese write numbers alike. Making a formatter is slow, so each is kept.
const formatters = new Map<string, Intl.NumberFormat>();

function format(value: number, options: Intl.NumberFormatOptions) {
  const key = JSON.stringify(options);
  const formatter =
    formatters.get(key) ?? new Intl.NumberFormat("en", { signDisplay: "negative", ...options });
  formatters.set(key, formatter);
  return formatter.format(value).replace(/^-/, "−");
}

/** A score or a mean, to the user's decimals. What would round to zero keeps two digits. */
export function formatNumber(value: number, digits = decimals.value) {
  const size = Math.abs(value);
  if (size > 0 && size < 10 ** -digits) {
    const notation = size < 1e-6 ? "scientific" : "standard";
    return format(value, { maximumSignificantDigits: 2, notation });
  }
  return format(value, { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** Rows or their weight: whole numbers stay whole. */
export const formatCount = (value: number) =>
  format(value, { maximumFractionDigits: decimals.value });

export const formatPercent = (share: number, digits = 1) =>
  format(share, { style: "percent", minimumFractionDigits: digits, maximumFractionDigits: digits });
