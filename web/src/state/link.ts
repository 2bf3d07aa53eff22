// A link carries the project, and any small table, in its fragment, which browsers never send.
import { strFromU8, strToU8 } from "fflate";
import type { Project } from "../engine/commands";
import { t } from "../i18n";
import { fromBase64, toBase64 } from "../lib/base64";
import { copyText } from "../lib/transfer";
import { addFile, blobOf, filesOf } from "./files";
import { openSampleFile, openTable } from "./open";
import { project } from "./project";
import { attempt, failure } from "./toasts";

const PREFIX = "#open=";
const MOST_FILE_BYTES = 200_000;
const MOST_LINK_LENGTH = 16_000;

interface Shared {
  project: Project;
  /** Each file's bytes by its id, one character a byte. A sample is named, not carried. */
  files: Record<string, string>;
}

// Gzip has a checksum, so a link with one wrong character is refused and never misread.
async function encode(shared: Shared) {
  const stream = new Blob([JSON.stringify(shared)]).stream();
  const packed = await new Response(
    stream.pipeThrough(new CompressionStream("gzip")),
  ).arrayBuffer();
  return toBase64(new Uint8Array(packed))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replace(/=+$/, "");
}

async function decode(text: string): Promise<Shared> {
  if (text.length > MOST_LINK_LENGTH) throw new RangeError("Longer than any link of ours");
  const stream = new Blob([fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"))]).stream();
  return new Response(stream.pipeThrough(new DecompressionStream("gzip"))).json();
}

const blobOfBytes = (bytes: string) => new Blob([strToU8(bytes, true)]);

async function linkTo(opened: Project, carried: string[]) {
  const files: Shared["files"] = {};
  for (const id of carried) {
    const blob = blobOf(id);
    if (!blob || blob.size > MOST_FILE_BYTES) return undefined;
    files[id] = strFromU8(new Uint8Array(await blob.arrayBuffer()), true);
  }
  const link = new URL(PREFIX + (await encode({ project: opened, files })), location.href).href;
  return link.length <= MOST_LINK_LENGTH ? link : undefined;
}

export function copyLink() {
  return attempt(async () => {
    const opened = project.peek();
    const carried = filesOf(opened).slice(opened.source === "sample" ? 1 : 0);
    const link = await linkTo(opened, carried);
    const copied = carried.length > 0 ? t.app.linkWithTable : t.app.linkToSample;
    const caveat = location.protocol === "file:" ? ` ${t.app.linkFromFile}` : "";
    if (link) await copyText(link, copied + caveat);
    else failure.value = t.app.linkTooLong;
  });
}

async function openShared({ project: shared, files }: Shared) {
  const blob = (id: string) => blobOfBytes(files[id] as string);
  const validation = shared.validation && {
    ...shared.validation,
    file: addFile(blob(shared.validation.file)),
  };
  const choices = { ...shared, validation };
  const table = shared.source === "sample" ? undefined : blob(shared.file);
  await attempt(() =>
    table ? openTable(table, shared.name, choices) : openSampleFile(shared.name, choices),
  );
}

/** Open what the address carries. False if it carries nothing. */
export function followLink(): boolean {
  const { hash, pathname, search } = location;
  if (!hash.startsWith(PREFIX)) return false;
  // Left in the address, the link would replace the user's later work at each reload.
  history.replaceState(null, "", pathname + search);
  void decode(hash.slice(PREFIX.length))
    .then(openShared)
    .catch(() => {
      failure.value = t.app.linkDamaged;
    });
  return true;
}
