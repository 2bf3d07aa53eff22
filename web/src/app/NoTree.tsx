import { Network } from "lucide-preact";
import { Button, EmptyState, Notice } from "../components";
import type { Text } from "../engine/commands";
import { say, t } from "../i18n";
import { canUndo, hasTable, undo } from "../state/project";
import { tab } from "../state/view";

/** In place of any view that needs the tree: why there is none, said once, and the ways on. */
export function NoTree({ error }: { error: Text }) {
  const ways = (
    <>
      <Notice tone="error">{say(error)}</Notice>
      <div class="row">
        {canUndo.value && <Button onClick={undo}>{t.app.undoLast}</Button>}
        {hasTable.value && <Button onClick={() => (tab.value = "data")}>{t.app.checkData}</Button>}
      </div>
    </>
  );
  return <EmptyState icon={Network} title={t.app.noTree} action={ways} />;
}
