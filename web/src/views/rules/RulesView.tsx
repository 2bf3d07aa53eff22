import "./rules.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Answer, ClassLabel, Pager, Select } from "../../components";
import { moveFocus } from "../../components/roving";
import type { LeafRule } from "../../engine/commands";
import { formatCount, formatNumber, formatPercent, t } from "../../i18n";
import { project } from "../../state/project";
import { useCommand } from "../../state/request";
import { selectedNode, step, treeSummary } from "../../state/tree";
import { NodeSearch } from "../list/NodeSearch";

const ORDERS = ["tree", "rows"] as const;
const EVERY_CLASS = -1;

/** One rule for each leaf, with the tests on its way merged into one condition a column. */
export function RulesView() {
  const { classes = [], target = "" } = treeSummary.value.data ?? {};
  const [order, setOrder] = useState<(typeof ORDERS)[number]>("tree");
  const [className, setClassName] = useState<string>();
  // A page that the user turned to holds until another node is selected.
  const [turned, setTurned] = useState<{ offset: number; about: string }>();
  const [node, label] = [selectedNode.value, classes.indexOf(className ?? "")];
  const about = `${node} ${order} ${label}`;
  const result = useCommand("rules_page", {
    project: project.value,
    step: step.value,
    node,
    order,
    label: label === EVERY_CLASS ? null : label,
    offset: turned?.about === about ? turned.offset : null,
  });
  return (
    <>
      <div class="rules-tools toolbar">
        <NodeSearch />
        <div class="row push">
          {classes.length > 0 && (
            <Select
              hideLabel
              label={t.rules.class}
              value={label}
              options={[t.rules.everyClass, ...classes].map((name, i) => ({
                value: i - 1,
                label: name,
              }))}
              onChange={(index) => setClassName(classes[index])}
            />
          )}
          <Select
            hideLabel
            label={t.rules.order}
            value={order}
            options={ORDERS.map((value) => ({ value, label: t.rules.orders[value] }))}
            onChange={setOrder}
          />
        </div>
      </div>
      <Answer of={result}>
        {(page) => (
          <>
            <Rules key={`${page.offset} ${order} ${label}`} rules={page.rules} target={target} />
            <div class="list-pager">
              <Pager {...page} onOffset={(offset) => setTurned({ offset, about })} />
            </div>
          </>
        )}
      </Answer>
    </>
  );
}

function Rules({ rules, target }: { rules: LeafRule[]; target: string }) {
  const list = useRef<HTMLDivElement>(null);
  const first = rules.find((rule) => rule.is_selected);
  useLayoutEffect(() => {
    const [box, rule] = [list.current, list.current?.querySelector<HTMLElement>(".selected")];
    if (!box || !rule) return;
    const top = rule.offsetTop - box.scrollTop;
    if (top < 0 || top + rule.offsetHeight > box.clientHeight) box.scrollTop = rule.offsetTop;
  }, [first?.id]);
  if (rules.length === 0) return <p class="rules padded muted">{t.rules.none}</p>;
  return (
    <div
      ref={list}
      class="rules scroll"
      role="listbox"
      aria-label={t.rules.title}
      onKeyDown={(event) => moveFocus(event, "[role=option]", "down")}
    >
      {rules.map((rule) => (
        <button
          key={rule.id}
          type="button"
          role="option"
          class={rule.is_selected ? "if-then selected" : "if-then"}
          tabIndex={rule === (first ?? rules[0]) ? 0 : -1}
          aria-selected={rule.id === selectedNode.value}
          onClick={() => (selectedNode.value = rule.id)}
        >
          <Rule rule={rule} target={target} />
        </button>
      ))}
    </div>
  );
}

function Rule({ rule, target }: { rule: LeafRule; target: string }) {
  const { conditions, class_index, prediction, weight, right, spread } = rule;
  const evidence = [
    `${t.common.nodeRows(formatCount(weight))} (${formatPercent(rule.coverage)})`,
    right !== null && t.rules.right(formatPercent(right)),
    spread !== null && t.rules.spread(formatNumber(spread)),
  ];
  return (
    <>
      <span class="rule-number hint">{rule.number}</span>
      {conditions.length > 0 && (
        <>
          <span class="keyword">{t.rules.if}</span>
          <span>
            {conditions.map((condition, index) => (
              <span key={condition} class="condition">
                {index > 0 && <span class="keyword"> {t.rules.and} </span>}
                {condition}{" "}
              </span>
            ))}
          </span>
        </>
      )}
      <span class="keyword">{conditions.length > 0 ? t.rules.thenWord : t.rules.always}</span>
      <span class="outcome">
        <span>
          {target} ={" "}
          <strong>
            {class_index === null ? (
              prediction
            ) : (
              <ClassLabel index={class_index} name={prediction} />
            )}
          </strong>
        </span>
        <span class="hint">{evidence.filter(Boolean).join(" · ")}</span>
      </span>
    </>
  );
}
