import { CircleAlert, Info, type LucideIcon, TriangleAlert, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { t } from "../i18n";
import { IconButton } from "./Button";

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

interface NoticeProps {
  tone?: keyof typeof ICONS;
  action?: ComponentChildren;
  onDismiss?: () => void;
  children: ComponentChildren;
}

export function Notice({ tone = "info", action, onDismiss, children }: NoticeProps) {
  const Icon = ICONS[tone];
  return (
    <div class={`notice ${tone}`} role={tone === "error" ? "alert" : "note"}>
      <Icon aria-hidden="true" />
      <div class="notice-text">{children}</div>
      {action}
      {onDismiss && <IconButton small icon={X} label={t.common.dismiss} onClick={onDismiss} />}
    </div>
  );
}

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  action?: ComponentChildren;
  /** What to do next. */
  children?: ComponentChildren;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps) {
  return (
    <div class="empty-state">
      {Icon && <Icon aria-hidden="true" />}
      <p class="empty-title">{title}</p>
      {children && <p class="muted">{children}</p>}
      {action}
    </div>
  );
}

/** Fades in after a moment, so that a quick answer shows no flash. */
export function Loading({ label = t.common.loading }: { label?: string | undefined }) {
  return (
    <p class="loading" role="status">
      <span class="spinner" />
      {label}
    </p>
  );
}
