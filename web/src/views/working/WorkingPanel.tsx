import "./working.css";
import { useEffect, useRef, useState } from "preact/hooks";
import {
  Answer,
  ClassBar,
  ClassLabel,
  Disclosure,
  N_COLOURS,
  Notice,
  RowsTable,
} from "../../components";
import type { NodeWorking } from "../../engine/commands";
import { formatCount, say, t } from "../../i18n";
import { decimals } from "../../state/preferences";
import { project } from "../../state/project";
import { useCommand } from "../../state/request";
import { hasTree, selectedNode, step } from "../../state/tree";
import { shownTree } from "../list/outline";
import { ClassTie, ColumnTie, NodeActions } from "../own/Choices";
import { Blocks } from "./Blocks";
import { CopyWorking } from "./CopyMenu";
import { Peek } from "./Peek";
import { Ranking } from "./Ranking";

/** Every number that one would work out by hand at the selected node. */
export function WorkingPanel() {
  const node = selectedNode.value;
  const [page, setPage] = useState({ node, offset: 0 });
  const offset = page.node === node ? page.offset : 0;
  const asked = { ...shownTree(), node, offset, decimals: decimals.value };
  const result = useCommand("node_working", hasTree.value ? asked : null);
  if (!hasTree.value) return <p class="hint">{t.working.noTree}</p>;
  return (
    <Answer of={result}>
      {(working) => <Working working={working} onOffset={(offset) => setPage({ node, offset })} />}
    </Answer>
  );
}

function Working(props: { working: NodeWorking; onOffset: (offset: number) => void }) {
  const { working } = props;
  const panel = useKeptFocus(working);
  useEffect(() => {
    panel.current?.closest(".scroll")?.scrollTo(0, 0);
  }, [working.node]);
  const pruning = working.pruning.length > 0 && (
    <section class="stack working-pruning">
      <h3>{t.working.pruning}</h3>
      <Blocks blocks={working.pruning} />
    </section>
  );
  // Where pruning is the news, it comes first.
  const pruningFirst = step.value !== null || working.since !== null;
  const predicts = working.feature === null || working.since !== null;
  return (
    <div class="working stack" ref={panel} tabIndex={-1}>
      <Title working={working} />
      {step.value === null && <Peek panel={panel} />}
      {pruningFirst && pruning}
      {working.since && <Notice>{say(working.since)}</Notice>}
      <div class="verdict">
        <Blocks blocks={working.verdict} />
      </div>
      {predicts && <ClassTie working={working} />}
      <ColumnTie working={working} />
      <Blocks blocks={working.impurity} />
      {working.ranking && (
        <Ranking node={working.node} ranking={working.ranking} onOffset={props.onOffset} />
      )}
      <Blocks blocks={working.mean_gain} />
      {!pruningFirst && pruning}
      {!predicts && <ClassTie working={working} />}
      <NodeActions working={working} />
      {working.surrogates.length > 0 && (
        <Disclosure title={t.working.surrogates}>
          <Blocks blocks={working.surrogates} />
        </Disclosure>
      )}
      {working.weight > 0 && (
        <Disclosure title={t.working.rowsHere}>
          <Rows key={working.node} node={working.node} />
        </Disclosure>
      )}
    </div>
  );
}

/** A button that an edit takes away hands the focus to the panel, not to the top of the page. */
function useKeptFocus(working: NodeWorking) {
  const panel = useRef<HTMLDivElement>(null);
  const hadFocus = panel.current?.contains(document.activeElement);
  useEffect(() => {
    if (hadFocus && document.activeElement === document.body)
      panel.current?.focus({ preventScroll: true });
  }, [working]);
  return panel;
}

function Title({ working }: { working: NodeWorking }) {
  const { trail, counts, classes } = working;
  const present = counts.flatMap((count, index) => (count > 0 ? [{ count, index }] : []));
  return (
    <header class="working-title">
      {trail.length > 1 && (
        <nav class="hint" aria-label={t.working.trail}>
          {trail.slice(0, -1).map(([node, name]) => (
            <span key={node}>
              <button type="button" class="crumb" onClick={() => (selectedNode.value = node)}>
                {say(name)}
              </button>
              {" › "}
            </span>
          ))}
        </nav>
      )}
      <div class="row">
        <h2>{say(trail.at(-1)?.[1] ?? "")}</h2>
        <CopyWorking node={working.node} way={null} label={t.working.copyNode} />
      </div>
      <p class="class-counts row small">
        <span>{t.common.nodeRows(formatCount(working.weight))}</span>
        {present.length > 0 && <ClassBar counts={counts} classes={classes} />}
        {present.slice(0, N_COLOURS).map(({ count, index }) => (
          <span key={index}>
            <ClassLabel index={index} name={classes[index] ?? ""} /> <b>{formatCount(count)}</b>
          </span>
        ))}
        {present.length > N_COLOURS && <span>…</span>}
      </p>
    </header>
  );
}

function Rows({ node }: { node: number }) {
  const [offset, setOffset] = useState(0);
  const rows = useCommand("node_rows", { project: project.value, node, offset, step: step.value });
  return (
    <Answer of={rows}>
      {(page) => <RowsTable label={t.working.rowsHere} page={page} onOffset={setOffset} />}
    </Answer>
  );
}
