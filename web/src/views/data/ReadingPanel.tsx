import { Disclosure, NumberField, Select, TextField } from "../../components";
import type { Reading, ReadOptions } from "../../engine/commands";
import { t } from "../../i18n";
import { project } from "../../state/project";
import { failure } from "../../state/toasts";
import { changeReading } from "./changes";

const ENCODINGS: Record<string, string> = {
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

/** How the file was read. Each field shows its guess until the user chooses otherwise. */
export function ReadingPanel({ reading }: { reading: Reading }) {
  const { encoding, separator, sheet, sheets, format } = reading;
  const words = t.data.reading;
  const separators: Record<string, string> = words.separators;
  const summary = [
    encoding && (ENCODINGS[encoding] ?? encoding),
    separator && (separators[separator] ?? separator),
    sheet,
  ];
  return (
    <section class="data-reading panel scroll" aria-label={words.title}>
      <Disclosure title={words.title} aside={summary.filter(Boolean).join(" · ")}>
        <div class="data-options">
          {sheet !== null && (
            <Select
              label={words.sheet}
              value={sheet}
              options={sheets.map((name) => ({ value: name, label: name }))}
              onChange={(name) =>
                changeReading({ sheet: name, header: null, skip_rows: null, skip_footer: null })
              }
            />
          )}
          {encoding && <Choice name="encoding" labels={ENCODINGS} found={encoding} />}
          {separator && <Choice name="separator" labels={separators} found={separator} />}
          {format !== "arff" && (
            <>
              <Select
                label={words.header}
                value={reading.header ? "names" : "data"}
                options={[
                  { value: "names", label: words.headerNames },
                  { value: "data", label: words.headerData },
                ]}
                onChange={(first) => changeReading({ header: first === "names" })}
              />
              <Choice name="decimal" labels={words.decimals} found={reading.decimal} />
              <Count name="skip_rows" found={reading.skip_rows} />
              <Count name="skip_footer" found={reading.skip_footer} />
            </>
          )}
          <Choice name="date_order" labels={words.dateOrders} />
          <TextField
            label={words.missing}
            placeholder={words.missingExample}
            value={project.value.read.missing?.join(", ") ?? ""}
            onChange={(text) => {
              const listed = text.split(/[,，、]/).map((word) => word.trim());
              void changeReading({ missing: text.trim() ? listed.filter(Boolean) : null });
            }}
          />
        </div>
      </Disclosure>
    </section>
  );
}

interface ChoiceProps {
  name: "encoding" | "separator" | "decimal" | "date_order";
  labels: Record<string, string>;
  found?: string;
}

function Choice({ name, labels, found }: ChoiceProps) {
  void failure.value; // a choice that fails changes nothing, and must be drawn back as it was
  const chosen = project.value.read[name];
  const guess = chosen || !found ? undefined : (labels[found] ?? found);
  const known = chosen ? { [chosen]: chosen, ...labels } : labels;
  return (
    <Select<string>
      label={t.data.reading[name]}
      value={chosen ?? GUESS}
      options={[
        { value: GUESS, label: t.data.reading.guessed(guess) },
        ...Object.entries(known).map(([value, label]) => ({ value, label })),
      ]}
      onChange={(value) => changeReading({ [name]: value || null } as ReadOptions)}
    />
  );
}

function Count({ name, found }: { name: "skip_rows" | "skip_footer"; found: number }) {
  return (
    <NumberField
      integer
      min={0}
      label={t.data.reading[name]}
      placeholder={t.data.reading.guessed(String(found))}
      value={project.value.read[name] ?? null}
      onChange={(count) => changeReading({ [name]: count })}
    />
  );
}
