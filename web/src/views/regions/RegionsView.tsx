import "./regions.css";
import { signal } from "@preact/signals";
import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, ChartScatter, ZoomIn } from "lucide-preact";
import { useState } from "preact/hooks";
import { Answer, EmptyState, IconButton, Select } from "../../components";
import type { Regions } from "../../engine/commands";
import { t } from "../../i18n";
import { project } from "../../state/project";
import { useCommand } from "../../state/request";
import { selectedNode, step, tableSummary } from "../../state/tree";
import { changeTable } from "../data/changes";
import { NodeSearch } from "../list/NodeSearch";
import { Key, Plot } from "./Plot";

const MOVES = [
  ["parent", ArrowUp],
  ["child", ArrowDown],
  ["previous", ArrowLeft],
  ["next", ArrowRight],
] as const;

/** The columns that the user put on the axes, and in which file. */
const chosen = signal({ file: "", columns: [] as string[] });

export function RegionsView() {
  const [zoom, setZoom] = useState(false);
  const result = useCommand("decision_regions", {
    project: project.value,
    step: step.value,
    node: selectedNode.value,
    columns: chosen.value.file === project.value.file ? chosen.value.columns : [],
    zoom,
  });
  return (
    <Answer of={result}>
      {(picture) =>
        picture ? (
          <>
            <Selection picture={picture} zoom={zoom} onZoom={setZoom} />
            <div class="regions scroll">
              <Axes picture={picture} />
              <Plot picture={picture} />
              <Key picture={picture} />
              <Notes picture={picture} />
            </div>
          </>
        ) : (
          <EmptyState icon={ChartScatter} title={t.regions.none}>
            {t.regions.noneNext}
          </EmptyState>
        )
      }
    </Answer>
  );
}

function Selection(props: { picture: Regions; zoom: boolean; onZoom: (zoom: boolean) => void }) {
  const { picture, zoom } = props;
  return (
    <div class="toolbar regions-selection">
      <NodeSearch />
      <div class="push">
        {MOVES.map(([move, icon]) => (
          <IconButton
            small
            key={move}
            icon={icon}
            label={t.regions.moves[move]}
            aria-disabled={picture.neighbours[move] === null}
            onClick={() => (selectedNode.value = picture.neighbours[move] ?? selectedNode.value)}
          />
        ))}
        <IconButton
          small
          icon={ZoomIn}
          label={t.regions.zoom}
          aria-pressed={zoom}
          onClick={() => props.onZoom(!zoom)}
        />
      </div>
      <p class="visually-hidden" role="status">
        {picture.condition || t.list.allRows} → {picture.prediction}
      </p>
    </div>
  );
}

function Axes({ picture: { columns, axes, target } }: { picture: Regions }) {
  if (columns.length < 2) return null;
  const [across = "", up = target.name] = axes.map(({ name }) => name);
  const options = columns.map((name) => ({ value: name, label: name }));
  const choose = (...names: string[]) => {
    const features = names.filter((name) => name !== target.name);
    chosen.value = { file: project.peek().file, columns: features };
  };
  return (
    <div class="regions-axes">
      <Select
        label={t.regions.across}
        value={across}
        options={options}
        onChange={(name) => choose(name, name === up ? across : up)}
      />
      <Select
        label={t.regions.up}
        value={up}
        options={[
          ...options.filter(({ value }) => value !== across),
          { value: target.name, label: t.regions.target(target.name) },
        ]}
        onChange={(name) => choose(across, name)}
      />
    </div>
  );
}

function Notes({
  picture: { others, rows, n_rows, is_coarse, axes, target },
}: {
  picture: Regions;
}) {
  const notes = [
    others.length > 0 && t.regions.others(others),
    rows.length < n_rows && t.regions.sample(rows.length, n_rows),
    is_coarse && t.regions.coarse,
  ].filter(Boolean);

  function leaveOthersOut() {
    const kept = [target, ...axes].map(({ name }) => name);
    const names = tableSummary.peek().data?.columns.map(({ name }) => name) ?? [];
    const columns = names.filter((name) => !kept.includes(name));
    changeTable({ op: "role", columns, role: "left_out" });
  }

  if (notes.length === 0) return null;
  return (
    <p class="hint">
      {notes.join(" ")}{" "}
      {others.length > 0 && (
        <button type="button" class="link" onClick={leaveOthersOut}>
          {t.regions.growOnThese}
        </button>
      )}
    </p>
  );
}
