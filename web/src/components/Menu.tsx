import { Check, type LucideIcon } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "./Button";
import { moveFocus } from "./roving";

interface Action {
  label: string;
  hint?: string;
  icon?: LucideIcon;
  /** Set on the items of a choice, to tick the one in force. */
  checked?: boolean;
  disabled?: boolean;
  onSelect: () => void;
}

export type MenuItem = Action | { heading: string } | "separator";

interface MenuProps {
  label: string;
  icon?: LucideIcon;
  iconOnly?: boolean;
  small?: boolean;
  disabled?: boolean;
  items: readonly MenuItem[];
}

const ACTIONS = "button:enabled";
const MARGIN = 8;

export function Menu({ label, iconOnly, items, ...look }: MenuProps) {
  const [open, setOpen] = useState(false);
  const holder = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (!list.current || !holder.current) return;
    list.current.showPopover(); // the top layer: no scrolling panel can clip it
    place(list.current, holder.current.getBoundingClientRect());
    list.current.querySelector<HTMLElement>(ACTIONS)?.focus();
    const dismiss = ({ target }: Event) => {
      if (!holder.current?.contains(target as Node)) setOpen(false);
    };
    document.addEventListener("pointerdown", dismiss);
    return () => document.removeEventListener("pointerdown", dismiss);
  }, [open]);

  function close() {
    setOpen(false);
    holder.current?.querySelector("button")?.focus();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape") event.preventDefault(); // or a dialog around it would close too
    if (event.key === "Escape" || event.key === "Tab") close();
    else moveFocus(event, ACTIONS, "down");
  }

  return (
    <div class="menu" ref={holder}>
      <Button
        {...look}
        variant="quiet"
        class={iconOnly ? "icon-only" : ""}
        title={iconOnly ? label : undefined}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <span class={iconOnly ? "visually-hidden" : "button-label"}>{label}</span>
      </Button>
      {open && (
        <div ref={list} role="menu" popover="manual" aria-label={label} onKeyDown={onKeyDown}>
          {items.map((item, index) => (
            <Item key={index} item={item} close={close} />
          ))}
        </div>
      )}
    </div>
  );
}

function Item({ item, close }: { item: MenuItem; close: () => void }) {
  if (item === "separator") return <hr />;
  if ("heading" in item) return <div class="menu-heading">{item.heading}</div>;
  const Icon = item.checked === undefined ? item.icon : Check;
  const role =
    item.checked === undefined
      ? ({ role: "menuitem" } as const)
      : ({ role: "menuitemradio", "aria-checked": item.checked } as const);
  return (
    <button
      type="button"
      {...role}
      disabled={item.disabled}
      onClick={() => {
        close();
        item.onSelect();
      }}
    >
      {Icon && <Icon aria-hidden="true" />}
      <span>
        {item.label} {item.hint && <span class="hint">{item.hint}</span>}
      </span>
    </button>
  );
}

/** Under its button and flush with its right edge, as far as the window allows. */
function place(list: HTMLElement, button: DOMRect) {
  const fit = (start: number, size: number, room: number) =>
    `${Math.max(MARGIN, Math.min(start, room - size - MARGIN))}px`;
  list.style.left = fit(button.right - list.offsetWidth, list.offsetWidth, innerWidth);
  list.style.top = fit(button.bottom + MARGIN / 2, list.offsetHeight, innerHeight);
}
