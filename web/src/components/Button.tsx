import type { LucideIcon } from "lucide-preact";
import type { ComponentProps } from "preact";

export type ButtonProps = Omit<ComponentProps<"button">, "class" | "icon"> & {
  variant?: "primary" | "plain" | "quiet";
  icon?: LucideIcon;
  small?: boolean;
  class?: string;
};

export function Button({ variant = "plain", icon: Icon, small, children, ...rest }: ButtonProps) {
  const classes = ["button", variant, small && "small", rest.class].filter(Boolean).join(" ");
  return (
    <button type="button" {...rest} class={classes}>
      {Icon && <Icon aria-hidden="true" />}
      {children}
    </button>
  );
}

/** A button that shows only its icon. The label is its tooltip and its name for screen readers. */
export function IconButton({ label, ...rest }: ButtonProps & { icon: LucideIcon; label: string }) {
  return (
    <Button
      variant="quiet"
      aria-label={label}
      title={label}
      {...rest}
      class={`icon-only ${rest.class ?? ""}`}
    />
  );
}
