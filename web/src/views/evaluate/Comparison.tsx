import { Answer, Button, ClassLabel } from "../../components";
import type { Contender } from "../../engine/commands";
import { t } from "../../i18n";
import { changeProject, project } from "../../state/project";
import { useCommand } from "../../state/request";
import { settingControls } from "../../state/tree";
import { choiceName } from "../settings/words";
import { Card } from "./Card";
import { formatScore, scored, scoreName } from "./score";

export function Comparison() {
  const controls = settingControls.value.data?.controls;
  const algorithms = controls?.find(({ name }) => name === "algorithm")?.choices ?? [];
  const { settings, edits } = project.value;
  const isPlain = edits.length === 0 && Object.keys(settings).every((name) => name === "algorithm");
  const current = isPlain ? String(settings.algorithm ?? "auto") : null;
  const sampled = useCommand("contender", { ...scored(), algorithm: null }).data?.sample_rows;
  return (
    <Card
      wide
      title={t.evaluate.comparison}
      hint={`${t.evaluate.comparisonHint} ${sampled ? t.evaluate.comparedOnSample(sampled) : ""}`}
    >
      <ul class="contenders">
        {[...(isPlain ? [] : [null]), ...algorithms].map((algorithm) => (
          <Column key={algorithm} algorithm={algorithm} isCurrent={algorithm === current} />
        ))}
      </ul>
    </Card>
  );
}

/** With no algorithm, the tree as the user has set it. */
function Column({ algorithm, isCurrent }: { algorithm: string | null; isCurrent: boolean }) {
  const result = useCommand("contender", { ...scored(), algorithm: isCurrent ? null : algorithm });
  const name = algorithm ? choiceName("algorithm", algorithm) : t.evaluate.yourSettings;
  const use = () => changeProject({ settings: { algorithm }, edits: [], validation: null });
  return (
    <li class={isCurrent ? "current" : undefined}>
      <div class="contender-head">
        <h3>{name}</h3>
        <Button
          small
          variant="quiet"
          aria-disabled={isCurrent}
          aria-label={`${isCurrent ? t.evaluate.inUse : t.evaluate.use}: ${name}`}
          onClick={() => isCurrent || use()}
        >
          {isCurrent ? t.evaluate.inUse : t.evaluate.use}
        </Button>
      </div>
      <Answer of={result}>{(contender) => <Outcome {...contender} />}</Answer>
    </li>
  );
}

function Outcome({ score, training, n_leaves, depth, prune, top, is_whole }: Contender) {
  return (
    <>
      <div>
        <p class="row">
          <strong class="contender-score">{formatScore(score)}</strong>
          {score.optimistic && <span class="badge warning">{t.evaluate.optimistic}</span>}
        </p>
        <p class="hint">{scoreName(score)}</p>
      </div>
      <div>
        <p class="contender-size">
          {t.common.leaves(n_leaves)} · {t.common.depth(depth)}
        </p>
        <p class="hint">
          {scoreName(training)} {formatScore(training)}
        </p>
        <p class="hint">{choiceName("prune", prune)}</p>
      </div>
      <div class="contender-tree small">
        {top.map((line, index) => (
          <p key={index} style={{ "--depth": Math.max(line.depth - 1, 0) }}>
            {line.condition || t.list.allRows}
            {line.prediction !== null && <span class="muted"> → </span>}
            {line.prediction !== null && line.class_index !== null ? (
              <ClassLabel index={line.class_index} name={line.prediction} />
            ) : (
              line.prediction
            )}
          </p>
        ))}
        {!is_whole && <p class="muted">…</p>}
      </div>
    </>
  );
}
