// Keeps one whole release for use with no network. The next release is fetched beside it, and
// takes over only when every tab is closed or the user asks.

/** Put in front of this script by web/tooling/site.py. `files` gives each path's hash. */
declare const RELEASE: { id: string; files: Record<string, string> };
declare const self: ServiceWorkerGlobalScope;

const { scope } = self.registration;

// Other projects, and other copies of this one, may share the origin and so its caches.
const OWN_PREFIX = `decision-tree-lab ${scope} `;
const CACHE = OWN_PREFIX + RELEASE.id;

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(OWN_PREFIX));

async function install() {
  const earlier = await ownCaches();
  const cache = await caches.open(CACHE);
  const keep = async ([path, integrity]: [string, string]) =>
    cache.put(path, (await unchanged(path, earlier)) ?? (await fetchChecked(path, integrity)));
  await Promise.all(Object.entries(RELEASE.files).map(keep));
}

/** An asset is named after its content, so a copy from any release will do. */
async function unchanged(path: string, cacheNames: string[]) {
  if (!path.startsWith("assets/")) return undefined;
  const copies = await Promise.all(
    cacheNames.map((cacheName) => caches.match(path, { cacheName })),
  );
  return copies.find(Boolean);
}

/** A file of another release fails its hash, and with it the whole installation. */
async function fetchChecked(path: string, integrity: string) {
  const response = await fetch(path, { integrity }).catch(() =>
    fetch(path, { integrity, cache: "reload" }),
  );
  // Some hosts redirect index.html, and a redirected response may not answer a navigation.
  return new Response(response.body, response);
}

async function activate() {
  for (const name of await ownCaches()) if (name !== CACHE) await caches.delete(name);
  await self.clients.claim();
}

async function answer(path: string, request: Request) {
  return (await caches.match(path, { cacheName: CACHE })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.data === "take over" && self.skipWaiting());
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  const path = address.slice(scope.length) || "index.html";
  if (address.startsWith(scope) && Object.hasOwn(RELEASE.files, path)) {
    event.respondWith(answer(path, event.request));
  }
});
