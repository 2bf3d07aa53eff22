import "./own.css";
import { Hand, Scissors, WandSparkles } from "lucide-preact";
import { Button } from "../../components";
import type { NodeWorking } from "../../engine/commands";
import { t } from "../../i18n";
import { ROOT } from "../../state/tree";
import { editNode, preferClass, preferColumn } from "./edits";

const MOST_TIED = 8;

export const ColumnTie = ({ working }: { working: NodeWorking }) => (
  <Tie
    label={t.own.tiedColumns}
    names={working.tied_columns}
    winner={working.feature}
    onPick={(name) => preferColumn(working.node, name)}
  />
);

export const ClassTie = ({ working }: { working: NodeWorking }) => (
  <Tie
    label={t.own.tiedClasses}
    names={working.tied_classes}
    winner={working.prediction}
    onPick={preferClass}
  />
);

interface TieProps {
  label: string;
  names: string[];
  winner: string | null;
  onPick: (name: string) => void;
}

/** One click settles a tie the other way. */
function Tie({ label, names, winner, onPick }: TieProps) {
  if (names.length === 0) return null;
  return (
    <fieldset class="tie row small" aria-label={label}>
      <span>{label}</span>
      {names
        .filter((name, index) => index < MOST_TIED || name === winner)
        .map((name) => (
          <Button
            key={name}
            small
            aria-pressed={name === winner}
            onClick={() => name === winner || onPick(name)}
          >
            {name}
          </Button>
        ))}
      {names.length > MOST_TIED && <span>…</span>}
    </fieldset>
  );
}

export function NodeActions({ working }: { working: NodeWorking }) {
  const { node, can_fold, can_hand_back } = working;
  if (!can_fold && !can_hand_back) return null;
  return (
    <div class="row">
      {can_fold && (
        <Button small icon={node === ROOT ? Hand : Scissors} onClick={() => editNode(node, "leaf")}>
          {node === ROOT ? t.own.bareRoot : t.own.fold}
        </Button>
      )}
      {can_hand_back && (
        <Button small icon={WandSparkles} onClick={() => editNode(node, "grow")}>
          {t.own.handBack}
        </Button>
      )}
    </div>
  );
}
