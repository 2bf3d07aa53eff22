import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { RowsPage } from "../engine/commands";
import { formatCount, t } from "../i18n";
import { IconButton } from "./Button";
import { ScrollRegion } from "./ScrollRegion";

interface PagerProps {
  offset: number;
  size: number;
  total: number;
  onOffset: (offset: number) => void;
}

/** "1–50 of 344", with buttons. Nothing at all when one page holds everything. */
export function Pager({ offset, size, total, onOffset }: PagerProps) {
  if (total <= size) return null;
  const end = Math.min(offset + size, total);
  return (
    <div class="pager">
      <span class="hint" aria-live="polite">
        {t.common.range(formatCount(offset + 1), formatCount(end), formatCount(total))}
      </span>
      <IconButton
        small
        icon={ChevronLeft}
        label={t.common.previousPage}
        disabled={offset === 0}
        onClick={() => onOffset(Math.max(0, offset - size))}
      />
      <IconButton
        small
        icon={ChevronRight}
        label={t.common.nextPage}
        disabled={end === total}
        onClick={() => onOffset(end)}
      />
    </div>
  );
}

/** One page of a table's rows, as the core's `rows_page` gives it. */
export function RowsTable(props: {
  label: string;
  page: RowsPage;
  onOffset: (offset: number) => void;
}) {
  const { columns, rows, offset, size, total } = props.page;
  const weighted = rows.some((row) => row.weight !== 1);
  const align = (index: number) => (columns[index]?.numeric ? "number" : undefined);
  return (
    <div class="rows-table">
      <ScrollRegion label={props.label}>
        <table class="table">
          <thead>
            <tr>
              <th class="number">{t.common.row}</th>
              {weighted && <th class="number">{t.common.weight}</th>}
              {columns.map(({ name }, index) => (
                <th key={name} class={align(index)}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.number}>
                <th scope="row" class="number muted">
                  {row.number}
                </th>
                {weighted && <td class="number">{formatCount(row.weight)}</td>}
                {row.cells.map((cell, index) => (
                  <td key={index} class={align(index)}>
                    {cell ?? <i class="muted">{t.common.gap}</i>}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollRegion>
      <Pager offset={offset} size={size} total={total} onOffset={props.onOffset} />
    </div>
  );
}
