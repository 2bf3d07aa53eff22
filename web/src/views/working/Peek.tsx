import { ArrowDown } from "lucide-preact";
import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../components";
import { t } from "../../i18n";

/** On a narrow screen the working lies below the tree. While it is out of sight, this leads to it. */
export function Peek({ panel }: { panel: RefObject<HTMLElement | null> }) {
  const [isBelow, setBelow] = useState(false);
  useEffect(() => {
    const watcher = new IntersectionObserver(
      (entries) => {
        const seen = entries.at(-1);
        setBelow(!!seen && !seen.isIntersecting && seen.boundingClientRect.top > 0);
      },
      { rootMargin: "0px 0px -25% 0px" },
    );
    if (panel.current) watcher.observe(panel.current);
    return () => watcher.disconnect();
  }, []);
  if (!isBelow) return null;

  function go() {
    panel.current?.focus({ preventScroll: true });
    panel.current?.scrollIntoView();
  }

  return (
    <Button variant="primary" class="peek no-print" icon={ArrowDown} onClick={go}>
      {t.working.peek}
    </Button>
  );
}
