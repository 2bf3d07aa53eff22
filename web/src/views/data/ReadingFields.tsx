import { NumberField, Select, TextField } from "../../components";
import type { Reading, ReadOptions } from "../../engine/commands";
import { t } from "../../i18n";
import type { ReadChange } from "./changes";

export const ENCODINGS: Record<string, string> = {
  "utf-8": "UTF-8",
  "utf-16": "UTF-16",
  gb18030: "GBK",
  big5hkscs: "Big5",
  cp932: "Shift-JIS",
  cp949: "EUC-KR",
  cp1250: "Windows-1250",
  cp1251: "Windows-1251",
  cp1252: "Windows-1252",
  "mac-roman": "Mac Roman",
};

const GUESS = "";

interface Props {
  read: ReadOptions;
  format: Reading["format"];
  /** What was guessed, if the file could be read. */
  found?: Reading;
  onChange: (change: ReadChange) => void;
}

/** The reading options. Each field is left to be guessed until the user chooses otherwise. */
export function ReadingFields(props: Props) {
  const { read, format, onChange } = props;
  const words = t.data.reading;
  return (
    <div class="data-options">
      {format === "workbook" ? (
        <Sheet {...props} />
      ) : (
        <Choice {...props} name="encoding" labels={ENCODINGS} />
      )}
      {format === "text" && <Choice {...props} name="separator" labels={words.separators} />}
      {format !== "arff" && (
        <>
          <Choice {...props} name="header" labels={words.headers} />
          <Choice {...props} name="decimal" labels={words.decimals} />
          <Count {...props} name="skip_rows" />
          <Count {...props} name="skip_footer" />
        </>
      )}
      <Choice {...props} name="date_order" labels={words.dateOrders} />
      <TextField
        label={words.missing}
        placeholder={words.missingExample}
        value={read.missing?.join(", ") ?? ""}
        onChange={(text) => {
          const listed = text.split(/[,，、]/).map((word) => word.trim());
          onChange({ missing: text.trim() ? listed.filter(Boolean) : null });
        }}
      />
    </div>
  );
}

/** The names of the sheets are known only once one has been read. Until then, one is typed. */
function Sheet({ read, found, onChange }: Props) {
  const field = {
    label: t.data.reading.sheet,
    value: found?.sheet ?? read.sheet ?? "",
    onChange: (name: string) =>
      onChange({ sheet: name || null, header: null, skip_rows: null, skip_footer: null }),
  };
  if (!found) return <TextField {...field} placeholder={t.data.reading.guessed()} />;
  return <Select {...field} options={found.sheets.map((name) => ({ value: name, label: name }))} />;
}

interface ChoiceProps extends Props {
  name: "encoding" | "separator" | "header" | "decimal" | "date_order";
  labels: Record<string, string>;
}

function Choice({ name, labels, read, found, onChange }: ChoiceProps) {
  const chosen = read[name]?.toString();
  const guess = chosen || name === "date_order" ? undefined : found?.[name]?.toString();
  const known = chosen ? { ...labels, [chosen]: labels[chosen] ?? chosen } : labels;
  const parse = (value: string) => (name === "header" ? value === "true" : value);
  return (
    <Select<string>
      label={t.data.reading[name]}
      value={chosen ?? GUESS}
      options={[
        { value: GUESS, label: t.data.reading.guessed(guess && (labels[guess] ?? guess)) },
        ...Object.entries(known).map(([value, label]) => ({ value, label })),
      ]}
      onChange={(value) => onChange({ [name]: value === GUESS ? null : parse(value) })}
    />
  );
}

function Count({ name, read, found, onChange }: Props & { name: "skip_rows" | "skip_footer" }) {
  return (
    <NumberField
      integer
      min={0}
      label={t.data.reading[name]}
      placeholder={t.data.reading.guessed(found?.[name].toString())}
      value={read[name] ?? null}
      onChange={(count) => onChange({ [name]: count })}
    />
  );
}
