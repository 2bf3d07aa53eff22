/** Move the focus among the elements that match `selector` by arrow keys, Home and End. */
export function moveFocus(event: KeyboardEvent, selector: string, axis: "across" | "down") {
  const items = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>(selector)];
  const here = items.indexOf(document.activeElement as HTMLElement);
  const [back, forth] = axis === "across" ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
  const index = { [back]: here - 1, [forth]: here + 1, Home: 0, End: -1 }[event.key];
  if (index === undefined) return undefined;
  event.preventDefault();
  const item = items.at(index % items.length);
  item?.focus();
  return item;
}
