import { ClassLabel } from "../../components";
import { formatCount, formatNumber, t } from "../../i18n";
import { Card } from "./Card";
import { PagedTable } from "./PagedTable";
import { type ClassProps, formatDefined } from "./score";

export function ClassTable({ classes, macro_f1, kind }: ClassProps) {
  const { precision, recall, rows } = t.evaluate;
  return (
    <Card title={t.evaluate.byClass} kind={kind} hint={t.evaluate.byClassHint}>
      <PagedTable
        label={t.evaluate.class}
        heads={[t.evaluate.class, rows, precision, recall, "F1", "AUC"]}
        nTexts={1}
        lines={classes.map((each, index) => ({ ...each, index }))}
        cells={(each) => [
          <ClassLabel key="name" index={each.index} name={each.name} />,
          formatCount(each.weight),
          ...[each.precision, each.recall, each.f1, each.auc].map(formatDefined),
        ]}
      />
      <p class="hint">{t.evaluate.macroF1(formatNumber(macro_f1))}</p>
    </Card>
  );
}
