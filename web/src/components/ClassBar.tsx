import { formatCount } from "../i18n";

/** The eye tells no more apart. Past these the colours repeat, and no legend is drawn. */
export const N_COLOURS = 30;

/** The fill of a class, by its place among the model's classes. The same in every view. */
export const classColor = (index: number) => `var(--class-${index % N_COLOURS})`;

export function ClassBar(props: { counts: readonly number[]; classes: readonly string[] }) {
  const total = props.counts.reduce((sum, count) => sum + count, 0);
  const present = props.counts.flatMap((count, index) => (count > 0 ? [{ count, index }] : []));
  const words = present
    .map(({ count, index }) => `${props.classes[index]} ${formatCount(count)}`)
    .join(", ");
  return (
    <span class="class-bar" role="img" aria-label={words || "0"} title={words}>
      {present.map(({ count, index }) => (
        <span key={index} style={{ flexGrow: count / total, background: classColor(index) }} />
      ))}
    </span>
  );
}

/** A class's name beside its colour: colour is never the only cue. */
export function ClassLabel({ index, name }: { index: number; name: string }) {
  return (
    <span class="class-label">
      <span class="swatch" style={{ background: classColor(index) }} />
      {name}
    </span>
  );
}

export function ClassLegend({ classes }: { classes: readonly string[] }) {
  return (
    <span class="class-legend">
      {classes.map((name, index) => (
        <ClassLabel key={name} index={index} name={name} />
      ))}
    </span>
  );
}
