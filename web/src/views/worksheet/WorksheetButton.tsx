import "./worksheet.css";
import { NotebookPen, Printer } from "lucide-preact";
import { createPortal } from "preact";
import { useState } from "preact/hooks";
import { Answer, Button, Dialog, ScrollRegion, Segmented } from "../../components";
import { engine } from "../../engine/client";
import { say, t } from "../../i18n";
import { sampleOf, tableTitle } from "../../state/open";
import { decimals } from "../../state/preferences";
import { project } from "../../state/project";
import { useCommand } from "../../state/request";
import { type Block, Blocks } from "../working/Blocks";
import { CopyMenu } from "../working/CopyMenu";

const SHEETS = ["worksheet", "solution"] as const;
const CHOICES = [...SHEETS, "both"] as const;

export function WorksheetButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button small variant="quiet" icon={NotebookPen} onClick={() => setOpen(true)}>
        <span class="button-label">{t.worksheet.open}</span>
      </Button>
      {open && <Handout onClose={() => setOpen(false)} />}
    </>
  );
}

function Handout({ onClose }: { onClose: () => void }) {
  const [choice, setChoice] = useState<(typeof CHOICES)[number]>("both");
  const chosen = SHEETS.filter((sheet) => choice === sheet || choice === "both");
  const result = useCommand("worked_sheets", { project: project.value, decimals: decimals.value });
  const { data } = result;
  const sheets = () =>
    chosen.map((kind) => data && <Sheet key={kind} kind={kind} blocks={data[kind]} />);
  const actions = (
    <>
      <CopyMenu
        label={t.worksheet.copy}
        write={(manner) => engine.call("sheets_as_text", { ...manner, sheets: chosen })}
      />
      <Button variant="primary" icon={Printer} disabled={!data} onClick={() => print()}>
        {t.worksheet.print}
      </Button>
    </>
  );
  return (
    <Dialog wide title={t.worksheet.title} onClose={onClose} actions={actions}>
      <Segmented
        label={t.worksheet.which}
        options={CHOICES.map((value) => ({ value, label: t.worksheet.choices[value] }))}
        value={choice}
        onChange={setChoice}
      />
      <ScrollRegion class="sheet-preview" label={t.worksheet.preview}>
        <Answer of={result}>{sheets}</Answer>
      </ScrollRegion>
      {/* A dialog cannot run over several pages, so the printer gets a copy outside it. */}
      {data && createPortal(<div class="printout">{sheets()}</div>, document.body)}
    </Dialog>
  );
}

function Sheet({ kind, blocks }: { kind: (typeof SHEETS)[number]; blocks: Block[] }) {
  const sample = sampleOf(project.value);
  return (
    <article class={`sheet ${kind}`}>
      <h3>{t.worksheet.titles[kind](tableTitle())}</h3>
      {sample && <p class="hint">{say(sample.credit)}</p>}
      {kind === "worksheet" && <p>{t.worksheet.student}</p>}
      <Blocks whole blocks={blocks} />
    </article>
  );
}
