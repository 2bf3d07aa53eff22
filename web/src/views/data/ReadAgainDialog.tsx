import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { Button, Dialog, Notice } from "../../components";
import type { ReadOptions } from "../../engine/commands";
import { say, t } from "../../i18n";
import { opening, openTable } from "../../state/open";
import { language } from "../../state/preferences";
import { attempt, type Problem } from "../../state/toasts";
import { withOptions } from "./changes";
import { ReadingFields } from "./ReadingFields";

const WORKBOOK = /\.(xls[xmb]?|ods)$/i;

export interface Refusal {
  file: File;
  problem: Problem;
}

/** A file that could not be read never reaches the Data view, so its options are offered here. */
export function ReadAgainDialog(props: Refusal & { onClose: () => void }) {
  const { file, onClose } = props;
  const [read, setRead] = useState<ReadOptions>({ language: language.peek() });
  const problem = useSignal(props.problem);

  async function submit() {
    if (await attempt(() => openTable(file, file.name, { read }), problem)) onClose();
  }

  const actions = (
    <>
      <Button onClick={onClose}>{t.common.cancel}</Button>
      <Button variant="primary" aria-disabled={!!opening.value} onClick={submit}>
        {t.data.reading.again}
      </Button>
    </>
  );
  return (
    <Dialog title={t.data.reading.howTo(file.name)} onClose={onClose} actions={actions}>
      {problem.value && <Notice tone="error">{say(problem.value)}</Notice>}
      <ReadingFields
        read={read}
        format={WORKBOOK.test(file.name) ? "workbook" : "text"}
        onChange={(change) => setRead(withOptions(read, change))}
      />
    </Dialog>
  );
}
