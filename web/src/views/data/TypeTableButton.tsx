import "./data.css";
import { useSignal } from "@preact/signals";
import { Keyboard } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Dialog, Field, Notice } from "../../components";
import { say, t } from "../../i18n";
import { opening, openTable } from "../../state/open";
import { language } from "../../state/preferences";
import { attempt, type Problem } from "../../state/toasts";

/** A text box would choke on more, so such a paste opens at once. */
const MOST_SHOWN_LETTERS = 100_000;

const open = (text: string) =>
  openTable(new Blob([text]), t.data.typedName, {
    read: { language: language.peek(), encoding: "utf-8" },
  });

/** Type or paste a small table. While the button is on screen, a paste anywhere lands in it. */
export function TypeTableButton() {
  const [text, setText] = useState<string | null>(null);
  useEffect(() => {
    function onPaste({ target, clipboardData }: ClipboardEvent) {
      const pasted = clipboardData?.getData("text/plain");
      if (!pasted?.trim() || (target instanceof Element && target.closest("dialog, input"))) return;
      if (pasted.length > MOST_SHOWN_LETTERS) void attempt(() => open(pasted));
      else setText(pasted);
    }
    document.addEventListener("paste", onPaste);
    return () => document.removeEventListener("paste", onPaste);
  }, []);
  return (
    <>
      <Button icon={Keyboard} onClick={() => setText("")}>
        {t.data.type}
      </Button>
      {text !== null && <TypeTableDialog start={text} onClose={() => setText(null)} />}
    </>
  );
}

export function TypeTableDialog({ start = "", onClose }: { start?: string; onClose: () => void }) {
  const [text, setText] = useState(start);
  const problem = useSignal<Problem>(null);

  async function submit() {
    if (await attempt(() => open(text), problem)) onClose();
  }

  const actions = (
    <>
      <Button variant="quiet" disabled={text !== ""} onClick={() => setText(t.data.example)}>
        {t.data.useExample}
      </Button>
      <Button
        class="push"
        variant="primary"
        disabled={!text.trim() || !!opening.value}
        onClick={submit}
      >
        {t.data.grow}
      </Button>
    </>
  );

  return (
    <Dialog title={t.data.type} onClose={onClose} actions={actions}>
      <Field hideLabel label={t.data.table} hint={t.data.typeHint}>
        {(control) => (
          <textarea
            {...control}
            class="typed-table"
            autofocus
            rows={12}
            wrap="off"
            spellcheck={false}
            autocapitalize="off"
            placeholder={t.data.example}
            value={text}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
          />
        )}
      </Field>
      {problem.value && <Notice tone="error">{say(problem.value)}</Notice>}
    </Dialog>
  );
}
