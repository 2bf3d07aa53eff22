import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";
import { Pager, ScrollRegion } from "../../components";

const PAGE_LINES = 12;

/** A table whose first `nTexts` columns are words, and whose others are figures. */
export function PagedTable<Line>(props: {
  label: string;
  heads: string[];
  nTexts: number;
  lines: Line[];
  cells: (line: Line) => ComponentChild[];
}) {
  const [wanted, setOffset] = useState(0);
  const offset = wanted < props.lines.length ? wanted : 0;
  const align = (column: number) => (column < props.nTexts ? "words" : "number");
  return (
    <div>
      <ScrollRegion label={props.label}>
        <table class="table">
          <thead>
            <tr>
              {props.heads.map((head, column) => (
                <th key={head} scope="col" class={align(column)}>
                  {head}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {props.lines.slice(offset, offset + PAGE_LINES).map((line, row) => (
              <tr key={offset + row}>
                {props.cells(line).map((cell, column) => (
                  <td key={column} class={align(column)}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollRegion>
      <Pager offset={offset} size={PAGE_LINES} total={props.lines.length} onOffset={setOffset} />
    </div>
  );
}
