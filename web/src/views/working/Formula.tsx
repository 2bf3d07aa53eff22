import { type ComponentChild, h } from "preact";
import type { Term } from "../../engine/commands";

const TAGS = {
  figure: "mn",
  constant: "mn",
  blank: "mspace",
  symbol: "mi",
  function: "mi",
  name: "mtext",
  operator: "mo",
  sign: "mo",
  fence: "mo",
  row: "mrow",
  fraction: "mfrac",
  subscript: "msub",
  power: "msup",
  tilde: "mover",
  remainder: "munder",
} satisfies Record<Term["kind"], string>;

const ATTRIBUTES: Partial<Record<Term["kind"], object>> = {
  blank: { class: "blank", width: "3.2em", height: "1.2em", depth: "0.45em" },
  sign: { stretchy: "false" },
  tilde: { accent: "true" },
  function: { class: "function" },
  operator: { form: "infix", stretchy: "false" }, // spaced even at the start of a piece
};

function element({ kind, text, parts }: Term): ComponentChild {
  return h(TAGS[kind], ATTRIBUTES[kind] ?? null, text, ...parts.map(element));
}

/** MathML never breaks a line, so each piece is a formula of its own. Whole sides wrap first. */
export function Formula({ sides }: { sides: readonly Term[][] }) {
  const [name = [], first = [], ...rest] = sides;
  return (
    <p class="formula">
      {[[...name, ...first], ...rest].map((pieces, side) => (
        <span key={side}>
          {pieces.map((piece, key) => h("math", { key, displaystyle: "true" }, element(piece)))}
        </span>
      ))}
    </p>
  );
}
