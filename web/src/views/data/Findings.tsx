import { Button, Notice, ScrollRegion } from "../../components";
import type { DataFix, Finding } from "../../engine/commands";
import { say, t } from "../../i18n";
import { changeReading, changeTable } from "./changes";

function apply({ read, change }: DataFix) {
  if (read) void changeReading(read);
  if (change) changeTable(change);
}

/** What was guessed, each with the buttons that reverse it. */
export function Findings({ findings }: { findings: readonly Finding[] }) {
  if (findings.length === 0) return null;
  return (
    <ScrollRegion class="data-findings" label={t.data.findings}>
      {findings.map(({ text, is_doubt, fixes }) => (
        <Notice
          key={text.en}
          tone={is_doubt ? "warning" : "info"}
          action={fixes.map((fix) => (
            <Button small key={fix.label.en} onClick={() => apply(fix)}>
              {say(fix.label)}
            </Button>
          ))}
        >
          {say(text)}
        </Notice>
      ))}
    </ScrollRegion>
  );
}
