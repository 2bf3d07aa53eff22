import { ChevronDown, ChevronUp, Search } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { IconButton } from "../../components";
import { t } from "../../i18n";
import { useCommand } from "../../state/request";
import { selectedNode } from "../../state/tree";
import { shownTree } from "./outline";

/** Selects the nodes whose condition or prediction holds the text, one after another. */
export function NodeSearch() {
  const [search, setSearch] = useState({ text: "", turn: 0 });
  const asked = search.text.trim() ? { ...shownTree(), ...search } : null;
  const { data: found, loading } = useCommand("find_node", asked);
  const [followed, setFollowed] = useState(search);

  // Only the user's searching moves the selection: a change of settings leaves it where it is.
  useEffect(() => {
    if (loading || followed === search) return;
    setFollowed(search);
    if (found?.node != null) selectedNode.value = found.node;
  }, [found, loading, search]);

  const move = (by: number) => setSearch({ ...search, turn: search.turn + by });
  return (
    <search class="node-search" aria-busy={loading}>
      <Search aria-hidden="true" />
      <input
        type="search"
        aria-label={t.list.search}
        placeholder={t.list.search}
        value={search.text}
        onInput={({ currentTarget }) => setSearch({ text: currentTarget.value, turn: 0 })}
        onKeyDown={(event) => {
          if (event.key === "Enter" && !event.isComposing) move(event.shiftKey ? -1 : 1);
        }}
      />
      <span class="hint" aria-live="polite">
        {found && (found.total ? t.list.match(found.position, found.total) : t.list.noMatch)}
      </span>
      {found && found.total > 1 && (
        <>
          <IconButton small icon={ChevronUp} label={t.list.previous} onClick={() => move(-1)} />
          <IconButton small icon={ChevronDown} label={t.list.next} onClick={() => move(1)} />
        </>
      )}
    </search>
  );
}
