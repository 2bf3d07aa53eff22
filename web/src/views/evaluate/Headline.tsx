import { effect } from "@preact/signals";
import { FileUp, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button, FileButton, Notice } from "../../components";
import { engine } from "../../engine/client";
import type { Report, Score } from "../../engine/commands";
import { formatNumber, formatPercent, say, t } from "../../i18n";
import { attempt } from "../../state/toasts";
import { openedFile } from "../../state/tree";
import { changedSinceTest, formatScore, handiwork, scored, scoreName, testFile } from "./score";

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
    [t.lab.leaves, report.n_leaves.toLocaleString("en")],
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

export const formatDefined = (value: number | null) => (value === null ? "–" : formatNumber(value));

export function TestFileButton() {
  if (testFile.value) {
    return (
      <Button small icon={X} onClick={() => setTestFile(null)}>
        {t.evaluate.stopTesting(testFile.value.name)}
      </Button>
    );
  }
  return (
    <FileButton small icon={FileUp} onFile={testOn}>
      {t.evaluate.chooseTestFile}
    </FileButton>
  );
}

/** A file that does not fit the table is refused, and changes nothing. */
async function testOn(blob: File) {
  const [file, table] = [engine.addFile(blob), openedFile.peek()];
  const fits = await attempt(() => engine.call("score_report", { ...scored(), test: file }));
  if (fits && table === openedFile.peek())
    setTestFile({ file, name: blob.name, handiwork: handiwork() });
  else engine.dropFile(file);
}

function setTestFile(next: typeof testFile.value) {
  const last = testFile.peek();
  testFile.value = next;
  if (last) engine.dropFile(last.file);
}

effect(() => {
  void openedFile.value;
  setTestFile(null);
});
