import { ArrowDown, ArrowUp } from "lucide-preact";
import { useState } from "preact/hooks";
import { Answer, Button, Checkbox, Dialog, IconButton } from "../../components";
import type { DataColumn } from "../../engine/commands";
import { t } from "../../i18n";
import { project } from "../../state/project";
import { useCommand } from "../../state/request";
import { changeTable, type TableChange } from "./changes";

/** A category's values: put them in order, merge some, or declare some missing. */
export function ValuesDialog({ column, onClose }: { column: DataColumn; onClose: () => void }) {
  const { name, ordered, profile } = column;
  const answer = useCommand("data_levels", { project: project.value, column: name });
  const [ticked, setTicked] = useState<string[]>([]);
  const levels = answer.data?.map(({ label }) => label) ?? [];
  const order = (levels: string[]) => changeTable({ op: "order", column: name, levels });

  function move(index: number, by: number) {
    const moved = [...levels];
    moved.splice(index + by, 0, ...moved.splice(index, 1));
    order(moved);
  }

  function applyToTicked(change: TableChange) {
    changeTable(change);
    setTicked([]);
  }

  const actions = (
    <>
      <Button
        disabled={ticked.length < 2}
        onClick={() => applyToTicked({ op: "merge", column: name, groups: [ticked] })}
      >
        {t.data.merge}
      </Button>
      <Button
        disabled={ticked.length === 0}
        onClick={() => applyToTicked({ op: "missing", column: name, values: ticked })}
      >
        {t.data.treatAsMissing}
      </Button>
      <Button class="push" variant="primary" onClick={onClose}>
        {t.data.done}
      </Button>
    </>
  );

  return (
    <Dialog title={t.data.valuesOf(name)} onClose={onClose} actions={actions}>
      <p class="hint">{t.data.valuesHint}</p>
      <Checkbox
        label={t.data.hasOrder}
        checked={ordered}
        onChange={(on) => order(on ? levels : [])}
      />
      <Answer of={answer}>
        {(counts) => (
          <ol class="data-levels">
            {counts.map(({ label, count }, index) => (
              <li key={label}>
                <Checkbox
                  label={label}
                  checked={ticked.includes(label)}
                  onChange={(on) =>
                    setTicked(on ? [...ticked, label] : ticked.filter((other) => other !== label))
                  }
                />
                <span class="hint push">{t.common.rows(count)}</span>
                <IconButton
                  small
                  icon={ArrowUp}
                  label={t.data.moveUp(label)}
                  disabled={index === 0}
                  onClick={() => move(index, -1)}
                />
                <IconButton
                  small
                  icon={ArrowDown}
                  label={t.data.moveDown(label)}
                  disabled={index === counts.length - 1}
                  onClick={() => move(index, 1)}
                />
              </li>
            ))}
          </ol>
        )}
      </Answer>
      {answer.data && levels.length < profile.n_levels && !answer.loading && (
        <p class="hint">{t.data.firstValues(levels.length, profile.n_levels)}</p>
      )}
    </Dialog>
  );
}
