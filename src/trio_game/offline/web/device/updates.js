/** Keeping the site for when there is no network, and moving to a newer one between games. */
import { toast } from "../lib/notices.js";
import { t, worded } from "../lib/words.js";

const DEALING_MS = 1000;
const SWITCHING_MS = 3000;
/** Absent over plain http, and in some private windows. */
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
/** Whether the player has yet to hear that the site works offline. */
let news = !workers?.controller;
/** Whether the player has done anything on this page, which a reload would lose. */
let touched = false;

const idle = () => !touched && ["", "#", "#/"].includes(location.hash);

/** Also looks for an update. If it fails, the version that is running simply stays. */
async function keep() {
  if (!document.hidden && navigator.onLine) await (await workers?.register("sw.js"))?.update();
}

/** Once Python has started, and a first deal is out of the way. */
export function keepOffline() {
  const attempt = () => keep().catch(() => {});
  setTimeout(attempt, DEALING_MS);
  // A page on a home screen is seldom loaded afresh.
  addEventListener("online", attempt);
  document.addEventListener("visibilitychange", attempt);
}

async function ask() {
  if (!idle() || !workers?.controller) return;
  workers.controller.postMessage("ask");
  await worded;
  if (news) toast(t("loading.kept"));
  news = false;
}

/** @param {MessageEvent} event */
function onAnswer({ data }) {
  if (data === "reload") return location.reload();
  if (!idle()) return;
  document.body.inert = true;
  setTimeout(() => document.body.removeAttribute("inert"), SWITCHING_MS);
  workers?.controller?.postMessage("update");
}

if (workers) {
  workers.onmessage = onAnswer;
  workers.oncontrollerchange = ask;
  for (const type of ["pointerdown", "keydown", "click", "hashchange"]) {
    addEventListener(type, () => {
      touched = type !== "hashchange";
      ask();
    });
  }
  ask();
}
