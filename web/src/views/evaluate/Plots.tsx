import { useState } from "preact/hooks";
import { Chart, Dots, Legend, Line, type Point } from "../../charts";
import { Answer, Button, Select } from "../../components";
import type { Importance, Pairs, Score } from "../../engine/commands";
import { formatPercent, t } from "../../i18n";
import { project } from "../../state/project";
import { useCommand } from "../../state/request";
import { MarkName, RULES, SizeChart } from "../lab/SizeChart";
import { Card } from "./Card";
import { type ClassProps, formatDefined, scored } from "./score";

const HEIGHT = 220;
const FIRST_COLUMNS = 8;

const pointsOf = ({ x, y }: Pairs) => x.map((across, i): Point => [across, y[i] ?? 0]);
const diagonal = (ends: number[]) => ends.map((end): Point => [end, end]);

export function RocCurve({ classes, kind }: ClassProps) {
  const [chosen, setChosen] = useState<string>();
  // The rarest class is most often the one that people look for.
  const present = classes.filter(({ auc }) => auc !== null);
  const rarest = present.reduce((a, b) => (a && a.weight < b.weight ? a : b), classes.at(-1));
  const positive = classes.find(({ name }) => name === chosen) ?? rarest;
  const label = Math.max(positive ? classes.indexOf(positive) : 0, 0);
  const result = useCommand("roc_curve", { ...scored(), label });
  return (
    <Card
      title={t.evaluate.roc}
      kind={kind}
      action={
        <Select
          label={t.evaluate.positive}
          value={positive?.name ?? ""}
          options={classes.map(({ name }) => ({ value: name, label: name }))}
          onChange={setChosen}
        />
      }
    >
      <Answer of={result}>
        {(curve) => {
          if (curve.x.length === 0) return <p class="hint">{t.evaluate.noRoc}</p>;
          const auc = `AUC ${formatDefined(positive?.auc ?? null)}`;
          return (
            <div>
              <Chart
                label={`${t.evaluate.roc}, ${auc}`}
                height={HEIGHT}
                x={{ domain: [0, 1], label: t.evaluate.falsePositives }}
                y={{ domain: [0, 1], label: t.evaluate.truePositives }}
              >
                {(frame) => (
                  <>
                    <Line frame={frame} points={diagonal([0, 1])} tone="second" />
                    <Line frame={frame} points={pointsOf(curve)} />
                  </>
                )}
              </Chart>
              <Legend
                items={[
                  { tone: "main", label: auc },
                  { tone: "second", label: t.evaluate.chance },
                ]}
              />
            </div>
          );
        }}
      </Answer>
    </Card>
  );
}

export function PredictedAgainstActual({ headline }: { headline: Score }) {
  const result = useCommand("predicted_against_actual", scored());
  const nShown = result.data?.x.length ?? headline.n_rows;
  const sample = nShown < headline.n_rows ? t.regions.sample(nShown, headline.n_rows) : "";
  return (
    <Card
      title={t.evaluate.scatter}
      kind={headline.kind}
      hint={`${t.evaluate.scatterHint} ${sample}`}
    >
      <Answer of={result}>
        {(pairs) => {
          const domain = [...pairs.x, ...pairs.y];
          return (
            <Chart
              label={t.evaluate.scatter}
              height={HEIGHT + 20}
              x={{ domain, nice: true, label: t.evaluate.actual }}
              y={{ domain, nice: true, label: t.evaluate.predicted }}
            >
              {(frame) => (
                <>
                  <Line frame={frame} points={diagonal(frame.x.domain())} tone="second" />
                  <Dots frame={frame} points={pointsOf(pairs)} radius={3} faint={nShown > 50} />
                </>
              )}
            </Chart>
          );
        }}
      </Answer>
    </Card>
  );
}

export function ErrorAgainstSize({ leaves }: { leaves: number }) {
  const result = useCommand("error_against_size", { project: project.value });
  return (
    <Card title={t.evaluate.sizes} hint={t.evaluate.sizesHint}>
      <Answer of={result}>
        {(curve) => (
          <div>
            <SizeChart curve={curve} height={HEIGHT} leaves={leaves} />
            <p class="chart-legend">
              {RULES.map((rule) => (
                <MarkName key={rule} rule={rule} />
              ))}
            </p>
          </div>
        )}
      </Answer>
    </Card>
  );
}

export function Importances({ importance }: { importance: Importance[] }) {
  const [showsAll, setShowsAll] = useState(false);
  const used = importance.filter(({ share }) => share > 0);
  const nUnused = importance.length - used.length;
  return (
    <Card title={t.evaluate.importance} kind="training" hint={t.evaluate.importanceHint}>
      <ul class="importances">
        {used.slice(0, showsAll ? undefined : FIRST_COLUMNS).map(({ name, share }) => (
          <li key={name}>
            <span>{name}</span>
            <span class="bar" style={{ width: `${(100 * share) / (used[0]?.share ?? 1)}%` }} />
            <span>{formatPercent(share)}</span>
          </li>
        ))}
      </ul>
      <div class="row">
        {used.length > FIRST_COLUMNS && (
          <Button small onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? t.evaluate.showFewer : t.evaluate.showAll(used.length)}
          </Button>
        )}
        {nUnused > 0 && <p class="hint">{t.evaluate.unused(nUnused)}</p>}
      </div>
    </Card>
  );
}
