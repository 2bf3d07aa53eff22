import "./start.css";
import { FileUp, Lock } from "lucide-preact";
import { FileButton } from "../../components";
import { say, t } from "../../i18n";
import { openSample, samples } from "../../state/open";
import { openFile } from "../../state/openFile";
import { TypeTableButton } from "../data/TypeTableButton";
import { OfflineCopy } from "../status/OfflineCopy";

export function StartScreen() {
  return (
    <div class="start">
      <div class="start-pitch">
        <h2>{t.start.headline}</h2>
        <p class="muted">{t.start.lead}</p>
      </div>
      <div class="drop-zone">
        <FileUp aria-hidden="true" />
        <div class="drop-words">
          <p class="drop-title">{t.start.drop}</p>
          <p class="hint">{t.start.formats}</p>
        </div>
        <div class="row">
          <FileButton variant="primary" onFile={openFile}>
            {t.common.chooseFile}
          </FileButton>
          <TypeTableButton />
        </div>
      </div>
      <section class="stack" aria-labelledby="samples-title">
        <h2 id="samples-title">{t.start.samples}</h2>
        <div class="sample-cards">
          {samples.map((sample) => (
            <button
              key={sample.id}
              type="button"
              class="sample-card panel"
              data-sample={sample.id}
              onClick={() => openSample(sample)}
            >
              <span class="row">
                <strong>{say(sample.title)}</strong>
                <span class="badge push">{t.common.rows(sample.rows)}</span>
              </span>
              <span class="small">{say(sample.teaches)}</span>
              <span class="sample-credit">{say(sample.credit)}</span>
            </button>
          ))}
        </div>
      </section>
      <div class="start-foot row hint">
        <Lock aria-hidden="true" />
        {t.start.private}
        <OfflineCopy />
      </div>
    </div>
  );
}
