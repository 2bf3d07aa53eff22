import { ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface DisclosureProps {
  title: ComponentChildren;
  /** A few words at the right of the title, in sight while it is closed. */
  aside?: ComponentChildren;
  startOpen?: boolean;
  children: ComponentChildren;
}

/** Its children exist only while it is open, so they ask the core for nothing until then. */
export function Disclosure({ title, aside, startOpen = false, children }: DisclosureProps) {
  const [open, setOpen] = useState(startOpen);
  return (
    <details class="disclosure" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight aria-hidden="true" />
        <span>{title}</span>
        {aside && <span class="hint push">{aside}</span>}
      </summary>
      {open && <div class="disclosure-body stack">{children}</div>}
    </details>
  );
}
