import { useState } from "preact/hooks";
import { Button, Dialog, Field } from "../../components";
import type { DataOverview } from "../../engine/commands";
import { t } from "../../i18n";
import { changeTable } from "./changes";

export function RenameDialog(props: { name: string; table: DataOverview; onClose: () => void }) {
  const [draft, setDraft] = useState(props.name);
  const name = draft.normalize().trim().replace(/\s+/g, " ");
  const isTaken = name !== props.name && props.table.columns.some((other) => other.name === name);

  function submit(event: Event) {
    event.preventDefault();
    props.onClose();
    if (name !== props.name) changeTable({ op: "rename", column: props.name, name });
  }

  return (
    <Dialog title={t.data.renameTitle} onClose={props.onClose}>
      <form class="stack" onSubmit={submit}>
        <Field label={t.data.name} problem={isTaken ? t.data.nameTaken : undefined}>
          {(control) => (
            <input
              {...control}
              autofocus
              value={draft}
              onInput={({ currentTarget }) => setDraft(currentTarget.value)}
            />
          )}
        </Field>
        <Button class="push" type="submit" variant="primary" disabled={isTaken || !name}>
          {t.data.renameAction}
        </Button>
      </form>
    </Dialog>
  );
}
