const plain = new Intl.NumberFormat("en", { maximumSignificantDigits: 15 });
const scientific = new Intl.NumberFormat("en", { notation: "scientific" });

/** A round number with no more digits than it has. */
export function formatTick(value: number) {
  const size = Math.abs(value);
  const isExtreme = size >= 1e12 || (size > 0 && size < 1e-5);
  return (isExtreme ? scientific : plain).format(value).replace(/^-/, "−");
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

/** For a narrow margin: 25K, or 2E-4. */
export const formatShortTick = (value: number) =>
  (value > 0 && value < 0.005 ? scientific : compact).format(value);

export const formatPercentTick = (share: number) => `${formatTick(share * 100)}%`;

const MS_PER_DAY = 86_400_000;

/** The core holds a date as days since 1970. */
export const formatDateTick = (days: number) =>
  new Date(days * MS_PER_DAY).toISOString().slice(0, 10);
