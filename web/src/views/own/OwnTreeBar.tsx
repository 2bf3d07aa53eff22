import "./own.css";
import { RotateCcw } from "lucide-preact";
import { useState } from "preact/hooks";
import { Answer, Button } from "../../components";
import type { Project, RivalTree, Score } from "../../engine/commands";
import { formatCount, t } from "../../i18n";
import { changeProject, project } from "../../state/project";
import { useCommand } from "../../state/request";
import { tableSummary } from "../../state/tree";
import { formatScore } from "../evaluate/score";

const MOST_CELLS_UNASKED = 10_000; // scoring repeats both fits many times, and other answers wait

/** Once the user has edited the tree: its scores beside those of the algorithm's own. */
export function OwnTreeBar() {
  const hasEdits = project.value.edits.length > 0;
  const edits = useCommand("own_edits", hasEdits ? { project: project.value } : null).data;
  const [asked, setAsked] = useState<Project>();
  const table = tableSummary.value.data;
  const isSmall = table && table.n_rows * table.columns.length <= MOST_CELLS_UNASKED;
  const wanted = edits?.n_in_force && (isSmall || asked === project.value);
  const scores = useCommand("own_scores", wanted ? { project: project.value } : null);
  if (!edits) return null;
  const status = wanted ? t.own.optimisticWhy : t.own.edited(edits.n_in_force);
  return (
    <section class="own-bar" aria-label={t.own.title}>
      <Answer of={scores}>{(rivals) => <Scores rivals={rivals} />}</Answer>
      <div class="row">
        <p class="hint">
          {edits.n_in_force > 0 && (edits.is_bare ? t.own.begin : status)}{" "}
          {edits.n_dormant > 0 && t.own.dormant(edits.n_dormant)}
        </p>
        {edits.n_in_force > 0 && !wanted && (
          <Button small onClick={() => setAsked(project.value)}>
            {t.own.score}
          </Button>
        )}
        <Button small icon={RotateCcw} onClick={() => changeProject({ edits: [] })}>
          {t.own.discard}
        </Button>
      </div>
    </section>
  );
}

function Scores({ rivals }: { rivals: RivalTree[] }) {
  const kinds = rivals[0]?.scores ?? [];
  return (
    <table class="table">
      <thead>
        <tr>
          <th>{kinds[0] && t.own.metrics[kinds[0].metric]}</th>
          <th class="number">{t.lab.leaves}</th>
          {kinds.map(({ kind }) => (
            <th key={kind} class="number">
              {t.evaluate.kinds[kind]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rivals.map(({ n_leaves, scores }, index) => (
          <tr key={index}>
            <th scope="row">{index === 0 ? t.own.title : t.own.algorithms}</th>
            <td class="number">{formatCount(n_leaves)}</td>
            {scores.map((score) => (
              <Cell key={score.kind} score={score} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Cell({ score }: { score: Score }) {
  const isFlattered = score.optimistic && score.kind !== "training"; // that one always is
  return (
    <td class="number">
      {isFlattered && <span class="badge warning">{t.evaluate.optimistic}</span>}{" "}
      {formatScore(score)}
    </td>
  );
}
