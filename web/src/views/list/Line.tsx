import { ChevronRight, ChevronsRight } from "lucide-preact";
import { ClassBar, ClassLabel } from "../../components";
import type { Outline, OutlineLine } from "../../engine/commands";
import { formatCount, formatNumber, formatPercent, say, t } from "../../i18n";
import { selectedNode } from "../../state/tree";
import { isOpen } from "./outline";

const MOST_LISTED_CHARACTERS = 36;

/** `∈ {a, b, c, d}` as `∈ {a, b, …}`, when the values would fill several lines. */
function shortened({ condition, label }: OutlineLine) {
  const cut = /^[∈∉]/.test(label) ? label.indexOf(", ", MOST_LISTED_CHARACTERS) : -1;
  return cut < 0 ? condition : `${condition.slice(0, cut - label.length)}, …}`;
}

/** One node: its condition, what it asks or predicts, its rows and their classes. */
export function Line({ line, outline }: { line: OutlineLine; outline: Outline }) {
  const Twisty = line.continues ? ChevronsRight : ChevronRight;
  const condition = line.id === selectedNode.value ? line.condition : shortened(line);
  const isLeaf = line.question === null;
  return (
    <div class="line">
      <span class={line.n_children > 0 ? "twisty" : "no-twisty"}>
        {line.n_children > 0 && <Twisty aria-hidden="true" />}
      </span>
      <span class="line-words">
        <span
          class="line-condition"
          title={condition === line.condition ? undefined : line.condition}
        >
          {condition || t.list.allRows}
        </span>{" "}
        {isLeaf || !isOpen(line) ? (
          <span class={isLeaf ? "line-prediction" : "muted"}>
            <span class="muted">→ </span>
            <Prediction line={line} />
          </span>
        ) : null}{" "}
        {!isLeaf && <span class="line-question">{t.list.asks(line.question ?? "")}</span>}{" "}
        {line.by_user && <span class="badge accent">{t.list.byUser}</span>}{" "}
        {line.raised && <span class="badge">{t.list.raised}</span>}{" "}
        {line.continues && <span class="badge">{t.list.continues}</span>}
        {line.ghost && <span class="visually-hidden">{t.list.ghost}</span>}
      </span>
      <span class="line-figures">
        {line.stop && <span class="line-stop hint">{say(line.stop)}</span>}{" "}
        <span class="line-rows" title={t.list.rows}>
          {formatCount(line.weight)}
          <span class="visually-hidden"> {t.list.rows}</span>
        </span>
        {line.mean === null ? (
          <ClassBar counts={line.counts} classes={outline.classes} />
        ) : (
          <MeanBar mean={line.mean} range={outline.means} />
        )}
      </span>
    </div>
  );
}

function Prediction({ line }: { line: OutlineLine }) {
  if (line.class_index === null) return line.prediction ?? formatNumber(line.mean ?? 0);
  const share = (line.counts[line.class_index] ?? 0) / line.weight;
  return (
    <>
      <ClassLabel index={line.class_index} name={line.prediction ?? ""} />
      {share < 1 && (
        <span class="line-share hint"> {formatPercent(share, share > 0.99 ? 1 : 0)}</span>
      )}
    </>
  );
}

/** Where a node's mean lies between the tree's lowest and highest. */
function MeanBar({ mean, range: [low = 0, high = 0] }: { mean: number; range: number[] }) {
  const along = high > low ? (mean - low) / (high - low) : 0.5;
  const words = t.list.mean(formatNumber(mean));
  return (
    <span class="mean-bar" role="img" aria-label={words} title={words}>
      <span style={{ left: `${along * 100}%` }} />
    </span>
  );
}
