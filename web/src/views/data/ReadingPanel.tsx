import { Disclosure } from "../../components";
import type { Reading } from "../../engine/commands";
import { t } from "../../i18n";
import { project } from "../../state/project";
import { failure } from "../../state/toasts";
import { changeReading } from "./changes";
import { ENCODINGS, ReadingFields } from "./ReadingFields";

/** How the open file was read. A change reads it again. */
export function ReadingPanel({ reading }: { reading: Reading }) {
  void failure.value; // a choice that fails changes nothing, and must be drawn back as it was
  const { encoding, separator, sheet, format } = reading;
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
        <ReadingFields
          read={project.value.read}
          format={format}
          found={reading}
          onChange={(change) => changeReading(change)}
        />
      </Disclosure>
    </section>
  );
}
