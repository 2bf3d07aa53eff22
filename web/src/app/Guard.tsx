import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { Button, EmptyState } from "../components";
import { t } from "../i18n";

/** Keeps a fault in one view from taking the page, and the user's work, with it. */
export function Guard({ children }: { children: ComponentChildren }) {
  const [error, reset] = useErrorBoundary(reportError.bind(window));
  if (!error) return children;
  const again = <Button onClick={reset}>{t.common.runAgain}</Button>;
  return <EmptyState title={t.app.viewFailed} action={again} />;
}
