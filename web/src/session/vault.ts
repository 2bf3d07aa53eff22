// Keeps a file for as long as its ticket is kept. A small file is its own ticket. A large one
// goes to IndexedDB, which outlives the tab, so it is encrypted and only the ticket has the key.
import { fromBase64, toBase64 } from "../lib/base64";

export type Ticket = { bytes: string } | { place: string; key: string };

const DATABASE = "decision-tree-lab";
const STORE = "sealed";
const MOST_TICKET_BYTES = 1_000_000; // two of these fit in sessionStorage
const WEEK_MS = 7 * 24 * 3600 * 1000;
// Each key encrypts one file, once, so the nonce may be a constant.
const CIPHER = { name: "AES-GCM", iv: new Uint8Array(12) };

export async function deposit(blob: Blob): Promise<Ticket> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  if (bytes.length <= MOST_TICKET_BYTES) return { bytes: toBase64(bytes) };
  const key = crypto.getRandomValues(new Uint8Array(32));
  const sealed = new Blob([await crypto.subtle.encrypt(CIPHER, await imported(key), bytes)]);
  const place = `${Date.now()} ${crypto.randomUUID()}`;
  await inStore((store) => store.put(sealed, place));
  return { place, key: toBase64(key) };
}

export async function withdraw(ticket: Ticket): Promise<Blob> {
  if ("bytes" in ticket) return new Blob([fromBase64(ticket.bytes)]);
  const sealed: Blob = await inStore((store) => store.get(ticket.place));
  const key = await imported(fromBase64(ticket.key));
  return new Blob([await crypto.subtle.decrypt(CIPHER, key, await sealed.arrayBuffer())]);
}

export async function discard(ticket: Ticket) {
  if ("place" in ticket) await inStore((store) => store.delete(ticket.place));
}

/** What closed tabs left behind cannot be read any more, but it takes room. */
export async function sweep() {
  if (!(await indexedDB.databases()).some(({ name }) => name === DATABASE)) return;
  await inStore((store) => store.delete(IDBKeyRange.upperBound(String(Date.now() - WEEK_MS))));
}

const imported = (key: Uint8Array<ArrayBuffer>) =>
  crypto.subtle.importKey("raw", key, CIPHER.name, false, ["encrypt", "decrypt"]);

function inStore<Value>(ask: (store: IDBObjectStore) => IDBRequest<Value>) {
  return new Promise<Value>((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const request = ask(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close(); // once the transaction is over
    };
  });
}
