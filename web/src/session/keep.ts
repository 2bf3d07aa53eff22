// The work survives a reload or a crash, but not the tab: the next person at the computer must
// not find it. So it lives in sessionStorage.
import { batch, effect } from "@preact/signals";
import type { Project } from "../engine/commands";
import { t } from "../i18n";
import { addFile, blobOf, filesOf } from "../state/files";
import { opening } from "../state/open";
import { openedProject, replaceProject } from "../state/project";
import { failure } from "../state/toasts";
import { tab } from "../state/view";
import { hasUnsavedWork, savedWork } from "./unsaved";
import { deposit, discard, sweep, type Ticket, withdraw } from "./vault";

const WORK = "decision-tree-lab:work";
const FILES = "decision-tree-lab:files";
const LEFT = "decision-tree-lab:left";
const MOST_AWAY_MS = 10_000;

interface Work {
  project: Project;
  tab: typeof tab.value;
  saved: string | undefined;
}

let tickets = new Map<Blob, Promise<Ticket>>();
let writtenFiles = "";
let latest: Work | undefined;
/** False while a reload would lose the work. */
let isKept = true;

/** Called once at start-up. `restore` is false when a link is being opened instead. */
export function keepSession(restore: boolean): void {
  addEventListener("beforeunload", (event) => {
    if (hasUnsavedWork() || (!isKept && openedProject.peek())) event.preventDefault();
  });
  addEventListener("pagehide", () => quietly(() => sessionStorage.setItem(LEFT, `${Date.now()}`)));
  addEventListener("pageshow", ({ persisted }) => persisted && quietly(stay));
  quietly(() => {
    const [work, files] = [WORK, FILES].map((key) =>
      JSON.parse(sessionStorage.getItem(key) ?? "0"),
    );
    if (work && restore && neverLeft()) {
      bringBack(work, files).catch(() => (failure.value = t.save.notRestored));
    } else {
      forget();
      for (const ticket of files || []) quietly(() => discard(ticket));
    }
    stay();
  });
  quietly(sweep);
  effect(() => {
    const project = openedProject.value;
    if (project) void keep({ project, tab: tab.value, saved: savedWork.value[project.file] });
    else if (latest) quietly(forget);
  });
}

/** Browsers hand sessionStorage back to a closed tab that is reopened, perhaps by someone else. */
function neverLeft() {
  const left = sessionStorage.getItem(LEFT);
  if (left === null) return true; // a crash leaves no mark
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return arrival?.type !== "navigate" && performance.timeOrigin - Number(left) < MOST_AWAY_MS;
}

const stay = () => sessionStorage.removeItem(LEFT);

function forget() {
  latest = undefined;
  ticketsFor([]);
  writtenFiles = "";
  sessionStorage.removeItem(WORK);
  sessionStorage.removeItem(FILES);
}

async function keep(work: Work) {
  latest = work;
  isKept = false;
  const ids = filesOf(work.project);
  try {
    if (ids.join() !== writtenFiles) {
      const files = await Promise.all(ticketsFor(ids.map((id) => blobOf(id) as Blob)));
      if (latest !== work) return;
      sessionStorage.setItem(FILES, JSON.stringify(files));
      writtenFiles = ids.join();
    }
    sessionStorage.setItem(WORK, JSON.stringify(work));
    isKept = true;
  } catch {
    if (latest === work) quietly(forget); // older work must not come back in its place
  }
}

/** Each file is deposited once, and discarded when the work no longer has it. */
function ticketsFor(blobs: Blob[]) {
  const before = tickets;
  tickets = new Map(blobs.map((blob) => [blob, before.get(blob) ?? deposit(blob)]));
  for (const [blob, ticket] of before) if (!tickets.has(blob)) quietly(() => ticket.then(discard));
  return blobs.map((blob) => tickets.get(blob) as Promise<Ticket>);
}

async function bringBack(work: Work, files: Ticket[]) {
  const blobs = await Promise.all(files.map(withdraw));
  if (openedProject.peek() || opening.peek()) return; // the user was quicker
  tickets = new Map(blobs.map((blob, at) => [blob, Promise.resolve(files[at] as Ticket)]));
  const [file, second] = blobs.map(addFile) as [string, string];
  const validation = work.project.validation && { ...work.project.validation, file: second };
  batch(() => {
    savedWork.value = { [file]: work.saved ?? "" };
    replaceProject({ ...work.project, file, validation }, false);
    tab.value = work.tab;
  });
}

/** Storage can be switched off or full. The page works without it. */
function quietly(action: () => unknown) {
  (async () => action())().catch(() => undefined);
}
