import { useState } from "preact/hooks";
import { ClassLabel } from "../../components";
import type { PredictedCell, PredictedFile, PredictedRow } from "../../engine/commands";
import { formatPercent, say, t } from "../../i18n";
import { useLitPath } from "./state";

export function ResultsTable({ data: { columns, rows, score } }: { data: PredictedFile }) {
  const [number, setNumber] = useState<number>();
  const chosen = rows.find((row) => row.number === number);
  useLitPath(chosen?.path);
  return (
    <>
      <section class="predict-table scroll" aria-label={t.predict.results}>
        <table class="table">
          <thead>
            <tr>
              <th class="number">{t.common.row}</th>
              <th>{t.predict.prediction}</th>
              {rows[0]?.chance && <th class="number">{t.predict.probability}</th>}
              {score && <th>{t.evaluate.actual}</th>}
              {columns.map((name) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <Row
                key={row.number}
                row={row}
                isScored={score !== null}
                isChosen={row === chosen}
                onChoose={() => setNumber(row.number)}
              />
            ))}
          </tbody>
        </table>
      </section>
      <p class="hint" aria-live="polite">
        {chosen?.remarks.map(say).join(" ") || t.predict.pickRow}
      </p>
    </>
  );
}

interface RowProps {
  row: PredictedRow;
  isScored: boolean;
  isChosen: boolean;
  onChoose: () => void;
}

function Row({ row, isScored, isChosen, onChoose }: RowProps) {
  const { number, prediction, chance, actual, is_wrong, cells } = row;
  return (
    <tr class={isChosen ? "chosen" : undefined} onClick={onChoose}>
      <th scope="row" class="number">
        <button type="button" aria-label={t.predict.showPath(number)} aria-pressed={isChosen}>
          {number}
        </button>
      </th>
      <td>
        <strong>
          {chance ? <ClassLabel index={chance.index} name={prediction} /> : prediction}
        </strong>
      </td>
      {chance && <td class="number">{formatPercent(chance.probability)}</td>}
      {isScored && (
        <td>
          {actual} {is_wrong && <span class="badge wrong">{t.predict.wrong}</span>}
        </td>
      )}
      {cells.map((cell, index) => (
        <Cell key={index} {...cell} />
      ))}
    </tr>
  );
}

function Cell({ text, mark }: PredictedCell) {
  const remark = mark === "gap" ? t.common.gap : t.predict.unseen;
  return (
    <td>
      {text} {mark && <span class="badge warning">{remark}</span>}
    </td>
  );
}
