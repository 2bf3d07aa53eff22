import { effect } from "@preact/signals";
import { FileUp, X } from "lucide-preact";
import { Button, FileButton } from "../../components";
import { engine } from "../../engine/client";
import { t } from "../../i18n";
import { attempt } from "../../state/toasts";
import { openedFile } from "../../state/tree";
import { handiwork, scored, testFile } from "./score";

export function TestFileButton() {
  if (testFile.value) {
    return (
      <Button small icon={X} onClick={() => setTestFile(null)}>
        {t.evaluate.stopTesting(testFile.value.name)}
      </Button>
    );
  }
  return (
    <FileButton small icon={FileUp} onFile={testOn}>
      {t.evaluate.chooseTestFile}
    </FileButton>
  );
}

/** A file that does not fit the table is refused, and changes nothing. */
async function testOn(blob: File) {
  const [file, table] = [engine.addFile(blob), openedFile.peek()];
  const fits = await attempt(() => engine.call("score_report", { ...scored(), test: file }));
  if (fits && table === openedFile.peek())
    setTestFile({ file, name: blob.name, handiwork: handiwork() });
  else engine.dropFile(file);
}

function setTestFile(next: typeof testFile.value) {
  const last = testFile.peek();
  testFile.value = next;
  if (last) engine.dropFile(last.file);
}

effect(() => {
  void openedFile.value;
  setTestFile(null);
});
