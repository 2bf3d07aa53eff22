// The page's side of the service worker.
import { signal } from "@preact/signals";
import { keepAllAssets } from "../engine/assets";

/** False in the single file. */
export const isHosted = document.querySelector("link[rel=manifest]") !== null;

/** The next release, once all of it is on this computer. */
export const nextRelease = signal<ServiceWorker | null>(null);

export async function keepForOffline(): Promise<void> {
  if (!isHosted) return;
  // Plain HTTP, a private window or a school's policy may refuse. The page then needs the network.
  const registration = await navigator.serviceWorker?.register("sw.js").catch(() => undefined);
  if (!registration) return;
  const offerWaiting = () => {
    if (!registration.waiting || !registration.active) return;
    nextRelease.value = registration.waiting;
    // Another tab may accept the update, which removes this release's files.
    keepAllAssets().catch(() => {});
  };
  const watchInstalling = () =>
    registration.installing?.addEventListener("statechange", offerWaiting);
  registration.addEventListener("updatefound", watchInstalling);
  watchInstalling();
  offerWaiting();
}

/** Reloads this tab only. Others go on with the release that they started with. */
export function switchTo(release: ServiceWorker): void {
  if (release.state === "installed") {
    release.onstatechange = () => release.state === "activated" && location.reload();
    release.postMessage("take over");
  } else {
    location.reload();
  }
}
