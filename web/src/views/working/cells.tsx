// The parts of a table that sets figures beside a name.
import type { Text } from "../../engine/commands";
import { say } from "../../i18n";

export function Head({ first, figures }: { first: string; figures: readonly Text[] }) {
  return (
    <thead>
      <tr>
        <th>{first}</th>
        {figures.map((name) => (
          <th key={name.en} class="number">
            {say(name)}
          </th>
        ))}
      </tr>
    </thead>
  );
}

export const figureCells = (figures: readonly string[]) =>
  figures.map((figure, index) => (
    <td key={index} class="number">
      {figure}
    </td>
  ));
