import { Answer, ClassLabel, classColor } from "../../components";
import type { RowAnswer } from "../../engine/commands";
import { formatPercent, say, t } from "../../i18n";
import { project } from "../../state/project";
import { useCommand } from "../../state/request";
import { treeSummary } from "../../state/tree";
import { useLitPath } from "./state";

export function RowResult({ row }: { row: Record<string, string> }) {
  const result = useCommand("predict_row", { project: project.value, row });
  useLitPath(result.data?.path);
  return <Answer of={result}>{(answer) => <Verdict answer={answer} />}</Answer>;
}

function Verdict({ answer }: { answer: RowAnswer }) {
  const { prediction, chances, conditions, weight, n_ends, remarks } = answer;
  return (
    <>
      <p class="predict-verdict">
        <span class="muted">{treeSummary.value.data?.target}</span>
        <output>{chances[0] ? <ClassLabel {...chances[0]} /> : prediction}</output>
      </p>
      {chances.length > 0 && (
        <ul class="predict-chances" aria-label={t.predict.probabilities}>
          {chances.map(({ index, name, probability }) => (
            <li key={index}>
              <ClassLabel index={index} name={name} />
              <span class="predict-track">
                <span style={{ width: `${probability * 100}%`, background: classColor(index) }} />
              </span>
              <span>{formatPercent(probability)}</span>
            </li>
          ))}
        </ul>
      )}
      <p class="hint">
        {n_ends > 1 ? t.predict.mixed(n_ends) : t.predict.basis(t.common.rows(weight))}
      </p>
      {(n_ends === 1 || remarks.length > 0) && (
        <p class="row predict-reasons">
          {n_ends === 1 &&
            conditions.map((condition) => (
              <span key={condition} class="badge accent">
                {condition}
              </span>
            ))}
          {remarks.map((remark) => (
            <span key={remark.en} class="badge warning">
              {say(remark)}
            </span>
          ))}
        </p>
      )}
    </>
  );
}
