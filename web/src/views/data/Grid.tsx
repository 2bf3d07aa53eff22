import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { DataColumn, DataOverview } from "../../engine/commands";
import { formatCount, t } from "../../i18n";
import { project } from "../../state/project";
import { useCommand } from "../../state/request";
import { failure } from "../../state/toasts";
import { CellEditor } from "./CellEditor";
import { roleOf } from "./ColumnHead";
import { changeTable, type TableChange } from "./changes";
import { useViewport } from "./viewport";

export interface Cursor {
  row: number;
  column: number;
}

interface GridProps {
  table: DataOverview;
  cursor: Cursor;
  onCursor: (cursor: Cursor) => void;
  corner: ComponentChildren;
  head: (column: DataColumn) => ComponentChildren;
}

const ROWS_A_REQUEST = 50;
const MOST_PASTED_CELLS = 2000;
const CURSOR_ID = "data-cursor";

const range = (start: number, end: number) =>
  Array.from({ length: end - start }, (_, i) => start + i);

/** The cells in sight, to read and to edit. The rest are fetched as they scroll in. */
export function Grid({ table, cursor, onCursor, corner, head }: GridProps) {
  const { columns, n_rows: nRows } = table;
  const view = useViewport(nRows, columns.length);
  const grid = useRef<HTMLTableElement>(null);
  const [draft, setDraft] = useState<string>();
  const [firstRow, endRow] = view.rows;
  const [firstColumn, endColumn] = view.columns;

  const batch = (row: number) => Math.floor(row / ROWS_A_REQUEST) * ROWS_A_REQUEST;
  const { data: cells } = useCommand("data_cells", {
    project: project.value,
    rows: [batch(Math.max(0, firstRow - 10)), batch(endRow + 10) + ROWS_A_REQUEST],
    columns: [...view.columns],
  });
  const cellAt = (part: "texts" | "values", { row, column }: Cursor) =>
    cells?.[part][column - cells.first_column]?.[row - cells.first_row];

  useLayoutEffect(() => view.reveal(cursor.row, cursor.column), [cursor.row, cursor.column]);

  function move(down: number, right: number) {
    onCursor({
      row: Math.max(0, Math.min(cursor.row + down, nRows - 1)),
      column: Math.max(0, Math.min(cursor.column + right, columns.length - 1)),
    });
  }

  /** Write a block of cells from the cursor on, adding rows where it runs past the end. */
  function write(block: string[][]) {
    const changes = block.flatMap((texts, down): TableChange[] => {
      const row = cursor.row + down;
      const written = columns
        .slice(cursor.column, cursor.column + texts.length)
        .map(
          ({ name }, right) =>
            ({ op: "cell", row, column: name, text: texts[right] ?? "" }) as const,
        );
      return row < nRows ? written : [{ op: "add_row" }, ...written];
    });
    changeTable(...changes);
  }

  function edit(text = cellAt("texts", cursor)) {
    view.reveal(cursor.row, cursor.column);
    setDraft(text ?? undefined);
  }

  function finishEditing(text: string | undefined, step?: readonly [number, number]) {
    if (text !== undefined && text !== cellAt("texts", cursor)) write([[text]]);
    setDraft(undefined);
    if (!step) return;
    grid.current?.focus({ preventScroll: true });
    move(...step);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== grid.current) return;
    const isCommand = event.ctrlKey || event.metaKey;
    const [far, page] = [isCommand ? Infinity : 1, endRow - firstRow];
    const steps: Record<string, [number, number]> = {
      ArrowUp: [-far, 0],
      ArrowDown: [far, 0],
      ArrowLeft: [0, -far],
      ArrowRight: [0, far],
      PageUp: [-page, 0],
      PageDown: [page, 0],
      Home: [isCommand ? -Infinity : 0, -Infinity],
      End: [isCommand ? Infinity : 0, Infinity],
    };
    const step = steps[event.key];
    if (step) move(...step);
    else if (event.key === "Enter" || event.key === "F2") edit();
    else if (event.key === "Delete" || event.key === "Backspace") finishEditing("");
    else if (event.key.length === 1 && !isCommand && !event.altKey) edit(event.key);
    else return;
    event.preventDefault();
  }

  // Clipboard events go to the document when the focus is not in a text field.
  useLayoutEffect(() => {
    const listening = new AbortController();
    const on = (type: "copy" | "paste", react: (data: DataTransfer) => void) =>
      document.addEventListener(
        type,
        (event) => {
          if (document.activeElement !== grid.current || !event.clipboardData) return;
          event.preventDefault();
          react(event.clipboardData);
        },
        { signal: listening.signal },
      );
    on("copy", (data) => data.setData("text/plain", cellAt("texts", cursor) ?? ""));
    on("paste", (data) => {
      const lines = data
        .getData("text/plain")
        .replace(/\r?\n$/, "")
        .split(/\r?\n/);
      const block = lines.map((line) => line.split("\t"));
      const isTooWide = block.some(({ length }) => cursor.column + length > columns.length);
      if (isTooWide || block.flat().length > MOST_PASTED_CELLS) failure.value = t.data.pasteTooBig;
      else write(block);
    });
    return () => listening.abort();
  });

  function drawCell(at: Cursor) {
    const column = columns[at.column] as DataColumn;
    const isCursor = at.row === cursor.row && at.column === cursor.column;
    const [text, value] = [cellAt("texts", at), cellAt("values", at)];
    const look = [
      column.kind,
      roleOf(column, table),
      value === null && "gap",
      isCursor && "cursor",
    ];
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents: the grid handles the keys of all its cells
      <td
        key={at.column}
        id={isCursor ? CURSOR_ID : undefined}
        class={look.filter(Boolean).join(" ")}
        aria-colindex={at.column + 2}
        title={value === null ? t.common.gap : value}
        onClick={() => (isCursor ? draft === undefined && edit() : onCursor(at))}
      >
        {isCursor && draft !== undefined ? (
          <CellEditor
            label={t.data.cell(column.name, at.row + 1)}
            text={draft}
            onDone={finishEditing}
          />
        ) : (
          text || (value === null && <span class="visually-hidden">{t.common.gap}</span>)
        )}
      </td>
    );
  }

  const shown = range(firstColumn, endColumn);
  const isInSight = cursor.row >= firstRow && cursor.row < endRow && shown.includes(cursor.column);
  const width = (n: number) => `calc(${n} * var(--column))`;
  return (
    <div class="data-grid scroll" ref={view.scroller} onScroll={view.onScroll}>
      <div style={{ height: view.height, width: `calc(var(--margin) + ${width(columns.length)})` }}>
        <table
          ref={grid}
          // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: its cells are edited
          role="grid"
          tabIndex={0}
          aria-label={t.data.table}
          aria-rowcount={nRows + 1}
          aria-colcount={columns.length + 1}
          aria-activedescendant={isInSight ? CURSOR_ID : undefined}
          style={{
            marginLeft: width(firstColumn),
            width: `calc(var(--margin) + ${width(shown.length)})`,
          }}
          onKeyDown={onKeyDown}
        >
          <thead>
            <tr aria-rowindex={1}>
              <th scope="col" aria-colindex={1}>
                {corner}
                <span class="visually-hidden">{t.common.row}</span>
              </th>
              {columns.slice(firstColumn, endColumn).map((column, index) => (
                <th
                  key={firstColumn + index}
                  scope="col"
                  class={roleOf(column, table)}
                  data-column={column.name}
                  aria-colindex={firstColumn + index + 2}
                >
                  {head(column)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {range(firstRow, endRow).map((row) => (
              <tr key={row} aria-rowindex={row + 2}>
                <th scope="row" aria-colindex={1}>
                  {formatCount(row + 1)}
                </th>
                {shown.map((column) => drawCell({ row, column }))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
