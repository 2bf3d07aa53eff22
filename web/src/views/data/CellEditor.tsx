import { useLayoutEffect, useRef } from "preact/hooks";

interface CellEditorProps {
  label: string;
  text: string;
  /** No text if the edit was given up. `step`, in rows and columns, if a key ended it. */
  onDone: (text: string | undefined, step?: readonly [number, number]) => void;
}

export function CellEditor({ label, text, onDone }: CellEditorProps) {
  const input = useRef<HTMLInputElement>(null);
  const isDone = useRef(false); // ending by a key also takes the focus away

  const finish: typeof onDone = (...outcome) => {
    if (isDone.current) return;
    isDone.current = true;
    onDone(...outcome);
  };

  useLayoutEffect(() => {
    const element = input.current;
    if (!element) return undefined;
    element.value = text;
    element.focus({ preventScroll: true });
    return () => finish(element.value); // as when its row scrolls out of sight
  }, []);

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing) return;
    const onward = event.shiftKey ? -1 : 1;
    const steps: Record<string, [number, number]> = {
      Enter: [onward, 0],
      Tab: [0, onward],
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      Escape: [0, 0],
    };
    const step = steps[event.key];
    if (!step) return;
    event.preventDefault();
    finish(event.key === "Escape" ? undefined : input.current?.value, step);
  }

  return (
    <input
      ref={input}
      class="cell-editor"
      aria-label={label}
      autocomplete="off"
      onKeyDown={onKeyDown}
      onBlur={({ currentTarget }) => finish(currentTarget.value)}
    />
  );
}
