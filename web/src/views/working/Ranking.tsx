import { Check, ChevronRight } from "lucide-preact";
import { useState } from "preact/hooks";
import { Pager } from "../../components";
import type { ColumnRanking, RankedColumn } from "../../engine/commands";
import { t } from "../../i18n";
import { ColumnDetail } from "./ColumnDetail";
import { figureCells, Head } from "./cells";

interface RankingProps {
  node: number;
  ranking: ColumnRanking;
  onOffset: (offset: number) => void;
}

/** The candidate columns, best first. One that is open stays open at other nodes. */
export function Ranking({ node, ranking, onOffset }: RankingProps) {
  const [opened, setOpened] = useState<string[]>([]);
  const toggle = (name: string) =>
    setOpened(opened.includes(name) ? opened.filter((each) => each !== name) : [...opened, name]);
  return (
    <div>
      <table class="ranking table">
        <caption class="hint">{t.working.candidates}</caption>
        <Head first={t.working.column} figures={ranking.head} />
        {ranking.columns.map((column) => (
          <tbody key={column.name}>
            <Candidate column={column} open={opened.includes(column.name)} toggle={toggle} />
            {opened.includes(column.name) && (
              <tr>
                <td class="column-detail" colSpan={ranking.head.length + 1}>
                  <ColumnDetail key={node} node={node} feature={column.name} />
                </td>
              </tr>
            )}
          </tbody>
        ))}
      </table>
      <Pager {...ranking} onOffset={onOffset} />
    </div>
  );
}

function Candidate(props: { column: RankedColumn; open: boolean; toggle: (name: string) => void }) {
  const { name, test, figures, strength, chosen, tied, standing } = props.column;
  const classes = ["candidate", chosen && "chosen", standing && "muted"];
  return (
    <tr class={classes.filter(Boolean).join(" ")} style={{ "--strength": strength }}>
      <th scope="row">
        <button type="button" aria-expanded={props.open} onClick={() => props.toggle(name)}>
          <ChevronRight aria-hidden="true" />
          <span>
            <span class="candidate-name">{name}</span> <span class="muted">{test}</span>{" "}
            {chosen && <Check role="img" aria-label={t.working.chosen} />}{" "}
            {tied && <span class="badge warning">{t.working.tie}</span>}{" "}
            {standing && <span class="badge">{t.working.standings[standing]}</span>}
          </span>
        </button>
      </th>
      {figureCells(figures)}
    </tr>
  );
}
