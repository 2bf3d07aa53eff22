import { say, t } from "../i18n";
import { sampleOf, tableTitle } from "../state/open";
import { hasTable, project } from "../state/project";
import { tableSummary, treeSummary } from "../state/tree";
import { tab } from "../state/view";

const MOST_TABLE_NOTES = 3;

/** Which table this is, what it teaches if it is a sample, and what was guessed on the way. */
export function Caption() {
  const sample = sampleOf(project.value);
  const tableNotes = tableSummary.value.data?.notes.map(say) ?? [];
  const nUnshown = tableNotes.length - MOST_TABLE_NOTES;
  return (
    <div class="tree-caption">
      <div class="row">
        <h2>{tableTitle()}</h2>
        <span class="hint">{sample ? say(sample.credit) : contents()}</span>
      </div>
      {sample && <p class="small">{say(sample.teaches)}</p>}
      {tableNotes.length > 0 && (
        <p class="hint">
          {tableNotes.slice(0, MOST_TABLE_NOTES).join(" ")}{" "}
          <button type="button" class="link" onClick={() => (tab.value = "data")}>
            {nUnshown > 0 ? t.app.moreNotes(nUnshown) : t.app.checkData}
          </button>
        </p>
      )}
      <p class="hint">{treeSummary.value.data?.notes.map(say).join(" ")}</p>
    </div>
  );
}

function contents() {
  const table = tableSummary.value.data;
  if (!hasTable.value) return t.app.modelOnly;
  return table && `${t.common.rows(table.n_rows)} · ${t.common.columns(table.columns.length)}`;
}
