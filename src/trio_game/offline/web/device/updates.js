/** Keeping the site for when there is no network, and moving to a newer one between games. */
import { toast } from "../lib/notices.js";
import { t, worded } from "../lib/words.js";

const DEALING_MS = 1000;
/** Absent over plain http, and in some private windows. */
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
const atFront = () => ["", "#", "#/"].includes(location.hash);
/** Whether the player has yet to hear that the site has been kept. */
let news = false;

/** Once Python has started, and a first deal is out of the way. */
export function keepOffline() {
  // Without a network or the storage for it, the version that is running simply stays.
  setTimeout(() => workers?.register("sw.js").catch(() => {}), DEALING_MS);
}

async function onArriving() {
  if (!atFront() || !workers?.controller) return;
  workers.controller.postMessage("update");
  await worded;
  if (news) toast(t("loading.kept"));
  news = false;
}

/** A browser looks when a page loads, which one on a home screen seldom does. */
async function lookForUpdate() {
  if (document.hidden || !navigator.onLine) return;
  await (await workers?.getRegistration())?.update().catch(() => {});
}

if (workers) {
  workers.onmessage = () => location.reload();
  if (!workers.controller) {
    const onKept = () => {
      news = true;
      onArriving();
    };
    workers.addEventListener("controllerchange", onKept, { once: true });
  }
  addEventListener("hashchange", onArriving);
  document.addEventListener("visibilitychange", lookForUpdate);
  onArriving();
}
