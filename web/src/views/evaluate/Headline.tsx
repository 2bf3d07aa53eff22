import type { ComponentChildren } from "preact";
import { Notice } from "../../components";
import type { Report, Score } from "../../engine/commands";
import { formatCount, formatNumber, formatPercent, say, t } from "../../i18n";
import { changedSinceTest, formatDefined, formatScore, scoreName } from "./score";

export function Headline(props: { report: Report; headline: Score; children: ComponentChildren }) {
  const { report, headline } = props;
  const { classification, regression } = report;
  const caution = changedSinceTest()
    ? t.evaluate.guidedByTest
    : report.caution && say(report.caution);
  const [low = 0, high = 0] = classification?.interval ?? [];
  const kind = t.evaluate.kinds[headline.kind];
  const figures = [
    [t.evaluate.baseline(report.guess), formatScore(headline, headline.baseline)],
    ...(regression
      ? [
          [t.evaluate.scoreName(kind, t.evaluate.mae), formatNumber(regression.mae)],
          [t.evaluate.scoreName(kind, "R²"), formatDefined(regression.r_squared)],
        ]
      : []),
    ...report.scores.slice(1).map((score) => [scoreName(score), formatScore(score)]),
    [t.lab.leaves, formatCount(report.n_leaves)],
  ];
  return (
    <section class="panel padded stack wide" aria-label={t.evaluate.headline}>
      <div class="headline">
        <div>
          <div class="row">
            <h2>{scoreName(headline)}</h2>
            {caution && <span class="badge warning">{t.evaluate.optimistic}</span>}
          </div>
          <p class="headline-value">{formatScore(headline)}</p>
          {classification && (
            <p class="hint">{t.evaluate.interval(formatPercent(low), formatPercent(high))}</p>
          )}
        </div>
        <dl>
          {figures.map(([name, value]) => (
            <div key={name}>
              <dt class="hint">{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </div>
      {caution && <Notice tone="warning">{caution}</Notice>}
      <div class="score-card-head">
        <p class="hint">{say(report.method)}</p>
        <div class="row">{props.children}</div>
      </div>
    </section>
  );
}
