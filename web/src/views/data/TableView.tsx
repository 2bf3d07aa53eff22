import "./data.css";
import { Columns3, Plus, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { Answer, Button, Menu, type MenuItem } from "../../components";
import type { DataOverview } from "../../engine/commands";
import { t } from "../../i18n";
import { tableTitle } from "../../state/open";
import { project } from "../../state/project";
import { useCommand } from "../../state/request";
import { TreeList } from "../list/TreeList";
import { ColumnHead, kindAndRoleItems } from "./ColumnHead";
import { changeTable, unusedName } from "./changes";
import { Findings } from "./Findings";
import { type Cursor, Grid } from "./Grid";
import { ReadingPanel } from "./ReadingPanel";
import { TypeTableDialog } from "./TypeTableButton";

export function TableView() {
  const overview = useCommand("data_overview", { project: project.value });
  return (
    <Answer of={overview}>
      {(table) => (
        <div class="data-view">
          <TablePanel table={table} />
          <div class="data-side">
            {table.reading && <ReadingPanel reading={table.reading} />}
            <section class="data-tree panel" aria-labelledby="data-tree-title">
              <h2 id="data-tree-title">{t.data.tree}</h2>
              <TreeList bare />
            </section>
          </div>
        </div>
      )}
    </Answer>
  );
}

function TablePanel({ table }: { table: DataOverview }) {
  const [wanted, setCursor] = useState<Cursor>();
  const [ticked, setTicked] = useState<readonly string[]>([]);
  const [isTyping, setIsTyping] = useState(false);
  const names = table.columns.map(({ name }) => name);
  const chosen = table.columns.filter(({ name }) => ticked.includes(name));
  const cursor = {
    row: Math.min(wanted?.row ?? 0, table.n_rows - 1),
    column: Math.min(wanted?.column ?? 0, names.length - 1),
  };

  function addRow() {
    changeTable({ op: "add_row" });
    setCursor({ row: table.n_rows, column: 0 });
  }

  const addItems: MenuItem[] = [
    { label: t.data.addRow, onSelect: addRow },
    {
      label: t.data.addColumn,
      onSelect: () => changeTable({ op: "add_column", name: unusedName(t.data.newColumn, names) }),
    },
    {
      label: t.data.addRowNumbers,
      hint: t.data.addRowNumbersHint,
      onSelect: () => changeTable({ op: "row_number", name: unusedName(t.data.rowNumber, names) }),
    },
    "separator",
    { label: t.data.newTable, onSelect: () => setIsTyping(true) },
  ];

  return (
    <section class="data-table panel" aria-labelledby="data-title">
      <div class="toolbar">
        <h2 id="data-title">{tableTitle()}</h2>
        <span class="hint">
          {t.common.rows(table.n_rows)} · {t.common.columns(names.length)}
        </span>
        <div class="data-actions row push">
          {chosen.length > 0 && (
            <Menu
              small
              icon={Columns3}
              label={t.data.changeChosen(chosen.length)}
              items={kindAndRoleItems(chosen)}
            />
          )}
          {wanted && (
            <Button
              small
              variant="quiet"
              icon={Trash2}
              disabled={table.n_rows === 1}
              onClick={() => changeTable({ op: "remove_row", row: cursor.row })}
            >
              {t.data.removeRow(cursor.row + 1)}
            </Button>
          )}
          <Menu small icon={Plus} label={t.data.add} items={addItems} />
        </div>
      </div>
      <Findings findings={table.findings} />
      <Grid
        table={table}
        cursor={cursor}
        onCursor={setCursor}
        corner={
          <input
            type="checkbox"
            class="data-corner"
            aria-label={t.data.chooseAll}
            checked={chosen.length === names.length}
            onChange={({ currentTarget }) => setTicked(currentTarget.checked ? names : [])}
          />
        }
        head={(column) => (
          <ColumnHead
            column={column}
            table={table}
            ticked={ticked.includes(column.name)}
            onTick={(on) =>
              setTicked(on ? [...ticked, column.name] : ticked.filter((n) => n !== column.name))
            }
          />
        )}
      />
      <p class="data-foot hint">{t.data.howToEdit}</p>
      {isTyping && <TypeTableDialog onClose={() => setIsTyping(false)} />}
    </section>
  );
}
