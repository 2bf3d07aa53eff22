import { useState } from "preact/hooks";
import { Answer, ClassLabel, Dialog, RowsTable } from "../../components";
import { formatCount, t } from "../../i18n";
import { useCommand } from "../../state/request";
import { Card } from "./Card";
import { PagedTable } from "./PagedTable";
import { type ClassProps, scored } from "./score";

type Cell = { actual: number; predicted: number; weight: number };

const MOST_SIDE = 12;

export function Confusion({ classes, confusion, kind }: ClassProps) {
  const [opened, setOpened] = useState<Cell>();
  const nameOf = (index: number) => classes[index]?.name ?? t.evaluate.newClass;
  const label = (index: number) => <ClassLabel index={index} name={nameOf(index)} />;
  const rows = confusion.map((row, actual) =>
    row.map((weight, predicted) => ({ actual, predicted, weight })),
  );
  const words = (cell: Cell) => t.evaluate.cell(nameOf(cell.actual), nameOf(cell.predicted));

  function count(cell: Cell) {
    if (cell.weight === 0) return <span class="muted">0</span>;
    const share = cell.weight / (classes[cell.actual]?.weight ?? cell.weight);
    return (
      <button
        type="button"
        class={cell.actual === cell.predicted ? "cell right" : "cell wrong"}
        style={{ "--share": share }}
        aria-label={`${formatCount(cell.weight)}: ${words(cell)}`}
        onClick={() => setOpened(cell)}
      >
        {formatCount(cell.weight)}
      </button>
    );
  }

  const isList = classes.length > MOST_SIDE;
  const mistakes = rows.flat().filter((cell) => cell.weight && cell.actual !== cell.predicted);
  return (
    <Card
      title={isList ? t.evaluate.mistakes : t.evaluate.confusion}
      kind={kind}
      hint={t.evaluate.confusionHint}
      wide={!isList && classes.length > 5}
    >
      {isList ? (
        <PagedTable
          label={t.evaluate.mistakes}
          heads={[t.evaluate.actual, t.evaluate.predicted, t.evaluate.rows]}
          nTexts={2}
          lines={mistakes.sort((a, b) => b.weight - a.weight)}
          cells={(cell) => [label(cell.actual), label(cell.predicted), count(cell)]}
        />
      ) : (
        <div class="scroll">
          <table class="confusion">
            <thead>
              <tr>
                <th scope="col" class="muted">
                  <div>{t.evaluate.predicted} →</div>
                  <div>{t.evaluate.actual} ↓</div>
                </th>
                {classes.map(({ name }, index) => (
                  <th key={name} scope="col">
                    {label(index)}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((row, actual) => (
                <tr key={actual}>
                  <th scope="row">{label(actual)}</th>
                  {row.map((cell) => (
                    <td key={cell.predicted}>{count(cell)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {opened && (
        <CellRows cell={opened} title={words(opened)} onClose={() => setOpened(undefined)} />
      )}
    </Card>
  );
}

function CellRows({ cell, title, onClose }: { cell: Cell; title: string; onClose: () => void }) {
  const [offset, setOffset] = useState(0);
  const { actual, predicted } = cell;
  const rows = useCommand("confusion_rows", { ...scored(), actual, predicted, offset });
  return (
    <Dialog wide title={title} onClose={onClose}>
      <Answer of={rows}>
        {(page) => <RowsTable label={t.evaluate.rows} page={page} onOffset={setOffset} />}
      </Answer>
    </Dialog>
  );
}
