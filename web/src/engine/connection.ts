// The life of one worker, as seen from the page.
import type { FromWorker, Loss, Outcome, Progress, Request } from "./protocol";
import { watchPulse, workerFrom } from "./pulse";

export class Connection {
  /** The ids of the files that this worker holds. */
  readonly files = new Set<string>();
  private readonly worker = workerFrom(WORKER_SOURCE);
  private readonly stopWatching: () => void;
  private listener?: (message: FromWorker) => void;
  private ending?: Outcome;

  constructor() {
    const pulse = new MessageChannel();
    this.worker.postMessage({ kind: "cancel" }, [pulse.port2]);
    this.stopWatching = watchPulse(pulse.port1, () => this.end("crashed", "No pulse"));
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.end("crashed", event.message);
    };
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data.kind === "lost") this.end(data.reason, data.detail);
      else this.listener?.(data);
    };
  }

  ask(request: Request, onProgress?: (progress: Progress) => void): Promise<Outcome> {
    return new Promise((resolve) => {
      if (this.ending) return resolve(this.ending);
      this.listener = (message) =>
        message.kind === "progress" ? onProgress?.(message) : resolve(message);
      this.worker.postMessage(request);
    });
  }

  cancel(): void {
    this.worker.postMessage({ kind: "cancel" });
  }

  end(reason: Loss, detail = ""): void {
    this.ending ??= { kind: "lost", reason, detail };
    this.stopWatching();
    this.worker.terminate();
    this.listener?.(this.ending);
  }
}
