import { ChevronDown } from "lucide-preact";
import { useState } from "preact/hooks";
import { classColor, Menu, type MenuItem } from "../../components";
import type { DataColumn, DataOverview } from "../../engine/commands";
import { formatCount, say, t } from "../../i18n";
import { changeTarget, project } from "../../state/project";
import { treeSummary } from "../../state/tree";
import { changeTable } from "./changes";
import { RenameDialog } from "./RenameDialog";
import { ValuesDialog } from "./ValuesDialog";

const KINDS = ["number", "category", "date"] as const;
const ROLES = ["feature", "left_out"] as const;

const targetOf = ({ columns }: DataOverview) => project.value.target ?? columns.at(-1)?.name;

export const roleOf = (column: DataColumn, table: DataOverview) => {
  if (column.name === targetOf(table)) return "target";
  if (column.name === project.value.weights) return "weights";
  return column.left_out ? "left_out" : "feature";
};

/** The choices that apply to one column or to several at once. */
export function kindAndRoleItems(chosen: readonly DataColumn[], hasOtherRole = false): MenuItem[] {
  const columns = chosen.map(({ name }) => name);
  return [
    { heading: t.data.readAs },
    ...KINDS.map((kind) => ({
      label: t.data.kinds[kind],
      checked: chosen.every((column) => column.kind === kind),
      onSelect: () => changeTable({ op: "kind", columns, kind }),
    })),
    { heading: t.data.useAs },
    ...ROLES.map((role) => ({
      label: t.data.roles[role],
      checked: !hasOtherRole && chosen.every(({ left_out }) => left_out === (role === "left_out")),
      disabled: hasOtherRole,
      onSelect: () => changeTable({ op: "role", columns, role }),
    })),
  ];
}

interface ColumnHeadProps {
  column: DataColumn;
  table: DataOverview;
  ticked: boolean;
  onTick: (ticked: boolean) => void;
}

export function ColumnHead({ column, table, ticked, onTick }: ColumnHeadProps) {
  const [dialog, setDialog] = useState<"values" | "rename">();
  const { name, kind, profile } = column;
  const role = roleOf(column, table);
  const close = () => setDialog(undefined);
  const items: MenuItem[] = [
    ...kindAndRoleItems([column], role === "target" || role === "weights"),
    {
      label: t.data.roles.target,
      checked: role === "target",
      onSelect: () => role !== "target" && changeTarget(name),
    },
    "separator",
    {
      label: t.data.editValues,
      disabled: kind !== "category",
      onSelect: () => setDialog("values"),
    },
    { label: t.data.rename, onSelect: () => setDialog("rename") },
    {
      label: t.data.removeColumn,
      disabled: table.columns.length === 1,
      onSelect: () => changeTable({ op: "remove_column", column: name }),
    },
  ];
  return (
    <div class="column-head">
      <div class="column-name">
        <input
          type="checkbox"
          aria-label={t.data.choose(name)}
          checked={ticked}
          onChange={({ currentTarget }) => onTick(currentTarget.checked)}
        />
        <strong title={name}>{name}</strong>
      </div>
      <div class="column-tools">
        <span class="column-kind">{column.ordered ? t.data.ordered : t.data.kinds[kind]}</span>
        <Menu small iconOnly icon={ChevronDown} label={t.data.change(name)} items={items} />
      </div>
      <Spread column={column} />
      <div class="column-facts">
        <span title={say(column.summary)}>
          {profile.span.length ? profile.span.join(" – ") : t.data.nValues(profile.n_levels)}
        </span>
      </div>
      <div class="column-facts">
        <span class={profile.n_gaps ? "has-gaps" : undefined}>{t.data.nGaps(profile.n_gaps)}</span>
        {role !== "feature" && (
          <span class={role === "left_out" ? "badge" : "badge accent"}>{t.data.roles[role]}</span>
        )}
      </div>
      {dialog === "values" && <ValuesDialog column={column} onClose={close} />}
      {dialog === "rename" && <RenameDialog name={name} table={table} onClose={close} />}
    </div>
  );
}

function Spread({ column: { name, kind, profile, summary } }: { column: DataColumn }) {
  const most = Math.max(...profile.bars.map(({ count }) => count));
  const tree = treeSummary.value.data;
  const classes = tree?.target === name ? tree.classes : [];
  const fill = (label: string) =>
    classes.includes(label) ? classColor(classes.indexOf(label)) : "";
  return (
    <div class={`column-spread ${kind}`} role="img" aria-label={say(summary)}>
      {profile.bars.map(({ label, count }, index) => (
        <span key={index} title={`${label}: ${formatCount(count)}`}>
          {count > 0 && (
            <i style={{ height: `${(100 * count) / most}%`, background: fill(label) }} />
          )}
        </span>
      ))}
    </div>
  );
}
