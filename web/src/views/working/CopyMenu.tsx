import { Copy } from "lucide-preact";
import { Menu } from "../../components";
import { engine } from "../../engine/client";
import type { WayToSplit } from "../../engine/commands";
import { t } from "../../i18n";
import { copyText } from "../../lib/transfer";
import { decimals, language } from "../../state/preferences";
import { project } from "../../state/project";
import { attempt } from "../../state/toasts";

const MARKUPS = ["markdown", "latex", "text"] as const;

const asIn = (markup: (typeof MARKUPS)[number]) => ({
  project: project.value,
  markup,
  language: language.value,
  decimals: decimals.value,
});

interface CopyProps {
  label: string;
  iconOnly?: boolean;
  write: (manner: ReturnType<typeof asIn>) => Promise<string>;
}

export function CopyMenu({ write, ...look }: CopyProps) {
  const items = MARKUPS.map((markup) => ({
    label: t.working.markups[markup],
    onSelect: () => attempt(async () => copyText(await write(asIn(markup)))),
  }));
  return <Menu small icon={Copy} items={items} {...look} />;
}

/** The working of a node, or of one way to split it. */
export function CopyWorking(props: { node: number; way: WayToSplit | null; label: string }) {
  const { node, way, label } = props;
  return (
    <CopyMenu
      iconOnly
      label={label}
      write={(manner) => engine.call("working_as_text", { ...manner, node, way })}
    />
  );
}
