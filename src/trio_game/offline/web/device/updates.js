/** Keeping the site for when there is no network, and moving to a newer one between games. */
import { toast } from "../lib/notices.js";
import { t, worded } from "../lib/words.js";

/** Absent over plain http, and in some private windows. */
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
const atFront = () => ["", "#", "#/"].includes(location.hash);
let news = false;

async function onArriving() {
  if (!atFront()) return;
  await worded;
  if (news) toast(t("loading.kept"));
  news = false;
  const registration = await workers?.getRegistration();
  if (registration?.waiting) registration.waiting.postMessage("take over");
  else if (navigator.onLine) await registration?.update();
}

// Without a network or the storage for it, the version that is running simply stays.
const arrive = () => onArriving().catch(() => {});

/** Once Python has started, so that the first game does not share the network with the rest. */
export function keepOffline() {
  workers?.register("sw.js").catch(() => {});
}

let controlled = Boolean(workers?.controller);
workers?.addEventListener("controllerchange", () => {
  if (controlled) return location.reload();
  controlled = news = true;
  arrive();
});
addEventListener("hashchange", arrive);
arrive();
