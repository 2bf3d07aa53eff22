import "./blocks.css";
import { h } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Pager } from "../../components";
import type { NodeWorking, TableBlock } from "../../engine/commands";
import { say } from "../../i18n";
import { Formula } from "./Formula";

export type Block = NodeWorking["verdict"][number];

const PAGE_ROWS = 12;

/** A piece of working as the core wrote it. With `whole`, no table is cut into pages. */
export function Blocks({ blocks, whole = false }: { blocks: readonly Block[]; whole?: boolean }) {
  return (
    <>
      {blocks.map((block, index) => (
        <One key={index} block={block} whole={whole} />
      ))}
    </>
  );
}

function One({ block, whole }: { block: Block; whole: boolean }) {
  switch (block.kind) {
    case "heading":
      return h(`h${block.level + 2}`, null, say(block.text));
    case "sentence":
      return <p class="sentence">{say(block.text)}</p>;
    case "equation":
      return (
        <div class="equation">
          {block.caption && <p class="hint">{say(block.caption)}</p>}
          <Formula sides={block.sides} />
        </div>
      );
    case "table":
      return <Figures table={block} size={whole ? block.rows.length : PAGE_ROWS} />;
    case "outline":
      return (
        <div class="drawn-tree">
          {block.lines.map(([depth, text], index) => (
            <p key={index} style={{ "--depth": depth }}>
              {say(text)}
            </p>
          ))}
        </div>
      );
  }
}

function Figures({ table: { head, rows, n_given }, size }: { table: TableBlock; size: number }) {
  const [wanted, setOffset] = useState(0);
  const offset = wanted < rows.length ? wanted : 0;
  // The keyboard must be able to scroll a table that does not fit.
  const box = useRef<HTMLDivElement>(null);
  const [isWide, setWide] = useState(false);
  useEffect(() => setWide(!!box.current && box.current.scrollWidth > box.current.clientWidth));
  const align = (column: number) => (column < n_given ? undefined : "number");
  return (
    <div class={n_given < head.length ? "figures" : "figures given"}>
      <div class="scroll" ref={box} tabIndex={isWide ? 0 : undefined}>
        <table class="table">
          <thead>
            <tr>
              {head.map((name, column) => (
                <th key={column} class={align(column)}>
                  <span>{say(name)}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(offset, offset + size).map((row, index) => (
              <tr key={index}>
                {row.map((cell, column) => (
                  <td key={column} class={align(column)}>
                    <span>{say(cell)}</span>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Pager offset={offset} size={size} total={rows.length} onOffset={setOffset} />
    </div>
  );
}
