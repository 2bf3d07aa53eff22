import "./evaluate.css";
import { Answer } from "../../components";
import { t } from "../../i18n";
import { useCommand } from "../../state/request";
import { Comparison } from "./Comparison";
import { ClassTable, Confusion } from "./Confusion";
import { Headline, TestFileButton } from "./Headline";
import { ErrorAgainstSize, Importances, PredictedAgainstActual, RocCurve } from "./Plots";
import { scored, testFile } from "./score";

export function EvaluateView() {
  const result = useCommand("score_report", scored());
  return (
    <div class="evaluate">
      <Answer of={result} waiting={t.evaluate.scoring}>
        {(report) => {
          const { classification, scores } = report;
          const [headline] = scores;
          if (!headline) return null;
          return (
            <>
              <Headline report={report} headline={headline} />
              <Comparison />
              {classification ? (
                <>
                  <Confusion {...classification} kind={headline.kind} />
                  <ClassTable {...classification} kind={headline.kind} />
                  <RocCurve {...classification} kind={headline.kind} />
                </>
              ) : (
                <PredictedAgainstActual headline={headline} />
              )}
              <ErrorAgainstSize leaves={report.n_leaves} />
              <Importances importance={report.importance} />
            </>
          );
        }}
      </Answer>
      {result.error && (
        <div>
          <TestFileButton key={testFile.value?.file} />
        </div>
      )}
    </div>
  );
}
