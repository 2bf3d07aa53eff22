import "./list.css";
import { Answer, Pager } from "../../components";
import { Branches } from "./Branches";
import { turnTo, useOutline } from "./outline";
import { Tools, Trail } from "./Tools";

/** The tree as nested lists that collapse. A `bare` list has no tools above it. */
export function TreeList({ bare = false }: { bare?: boolean }) {
  return (
    <Answer of={useOutline()}>
      {(outline) => (
        <>
          {!bare && <Tools outline={outline} />}
          {outline.trail.length > 1 && <Trail trail={outline.trail} />}
          <Branches outline={outline} />
          <div class="list-pager">
            <Pager {...outline} onOffset={turnTo} />
          </div>
        </>
      )}
    </Answer>
  );
}
