import type { ComponentProps } from "preact";

type Props = Omit<ComponentProps<"section">, "class"> & { label: string; class?: string };

/** A box that scrolls. It takes the focus, so that the keyboard can scroll it too. */
export function ScrollRegion({ label, class: look = "", ...rest }: Props) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: see above
  return <section {...rest} class={`scroll ${look}`} aria-label={label} tabIndex={0} />;
}
