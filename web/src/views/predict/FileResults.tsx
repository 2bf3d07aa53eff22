import { Download, FileUp } from "lucide-preact";
import { useState } from "preact/hooks";
import { Answer, Button, EmptyState, FileButton, Notice, Pager, Segmented } from "../../components";
import { engine } from "../../engine/client";
import type { PredictedFile } from "../../engine/commands";
import { formatCount, say, t } from "../../i18n";
import { language } from "../../state/preferences";
import { project } from "../../state/project";
import { useCommand } from "../../state/request";
import { deliver } from "../save/deliver";
import { ResultsTable } from "./ResultsTable";
import { chooseRows, newRows } from "./state";

type Filter = "all" | "marked" | "wrong";

export function FileResults() {
  if (newRows.value) return <Results key={newRows.value.file} {...newRows.value} />;
  const choose = (
    <FileButton variant="primary" onFile={chooseRows}>
      {t.common.chooseFile}
    </FileButton>
  );
  return (
    <div class="predict-drop">
      <EmptyState icon={FileUp} title={t.predict.dropTitle} action={choose}>
        {t.predict.dropHint}
      </EmptyState>
    </div>
  );
}

function Results({ file, name }: { file: string; name: string }) {
  const [view, setView] = useState({ only: "all" as Filter, offset: 0 });
  const result = useCommand("predict_file", { project: project.value, file, ...view });

  function download() {
    const asked = { project: project.peek(), file, language: language.peek() };
    const make = () => engine.call("predictions_file", asked);
    void deliver(`${name.replace(/\.\w+(\.gz)?$/, "")}.predictions.csv`, "text/csv", make);
  }

  return (
    <div class="predict-file stack padded">
      <div class="row">
        <h3>{name}</h3>
        <span class="row push">
          <FileButton small onFile={chooseRows}>
            {t.predict.another}
          </FileButton>
          <Button
            small
            variant="primary"
            icon={Download}
            disabled={!result.data}
            onClick={download}
          >
            {t.predict.download}
          </Button>
        </span>
      </div>
      <Answer of={result}>
        {(data) => (
          <>
            <Findings data={data} />
            <div class="row">
              <Filters
                data={data}
                only={view.only}
                onPick={(only) => setView({ only, offset: 0 })}
              />
              <span class="push">
                <Pager {...data} onOffset={(offset) => setView({ ...view, offset })} />
              </span>
            </div>
            <ResultsTable data={data} />
          </>
        )}
      </Answer>
    </div>
  );
}

function Findings({ data: { score, score_kind, notes } }: { data: PredictedFile }) {
  return (
    <>
      {score && (
        <p class="row">
          <span class="badge accent">{t.evaluate.kinds[score_kind]}</span>
          <strong>{say(score)}</strong>
          {score_kind === "test" && <span class="hint">{t.predict.testCaveat}</span>}
        </p>
      )}
      {notes.length > 0 && (
        <Notice>
          {notes.map((note) => (
            <p key={note.en}>{say(note)}</p>
          ))}
        </Notice>
      )}
    </>
  );
}

function Filters(props: { data: PredictedFile; only: Filter; onPick: (only: Filter) => void }) {
  const { n_rows, n_marked, n_wrong } = props.data;
  const counts = { all: n_rows, marked: n_marked, wrong: n_wrong };
  const options = (["all", "marked", "wrong"] as const)
    .filter((value) => counts[value] > 0 || value === props.only)
    .map((value) => ({
      value,
      label: `${t.predict.filters[value]} ${formatCount(counts[value])}`,
    }));
  if (options.length === 1) return <span class="hint">{t.common.rows(n_rows)}</span>;
  return (
    <Segmented
      label={t.predict.show}
      options={options}
      value={props.only}
      onChange={props.onPick}
    />
  );
}
