import "./evaluate.css";
import { Columns3 } from "lucide-preact";
import { useState } from "preact/hooks";
import { Answer, Button } from "../../components";
import { t } from "../../i18n";
import { useCommand } from "../../state/request";
import { ClassTable } from "./ClassTable";
import { Comparison } from "./Comparison";
import { Confusion } from "./Confusion";
import { Headline } from "./Headline";
import { ErrorAgainstSize, Importances, PredictedAgainstActual, RocCurve } from "./Plots";
import { scored } from "./score";
import { TestFileButton } from "./TestFileButton";

export function EvaluateView() {
  const [compares, setCompares] = useState(false);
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
              <Headline report={report} headline={headline}>
                <Button
                  small
                  icon={Columns3}
                  aria-pressed={compares}
                  onClick={() => setCompares(!compares)}
                >
                  {t.evaluate.compare}
                </Button>
                <TestFileButton />
              </Headline>
              {compares && <Comparison />}
              {classification ? (
                <>
                  <Confusion {...classification} kind={headline.kind} />
                  <ClassTable {...classification} kind={headline.kind} />
                </>
              ) : (
                <PredictedAgainstActual headline={headline} />
              )}
              <Importances importance={report.importance} />
              {classification && <RocCurve {...classification} kind={headline.kind} />}
              <ErrorAgainstSize leaves={report.n_leaves} />
            </>
          );
        }}
      </Answer>
      {result.error && (
        <div>
          <TestFileButton />
        </div>
      )}
    </div>
  );
}
