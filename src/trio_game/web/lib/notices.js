/** Telling the player: the live region, the toast and the tab's title. */
import { byId, h } from "./dom.js";
import { explain, t } from "./words.js";

// A screen reader has queued the words by then; left there, they would be a list of past reveals.
const ANNOUNCED_MS = 1500;
const TOAST_MS = 4000;
let toastTimer = 0;

/** A modal dialog silences all that is outside it. @param {string} id */
function onTop(id) {
  const element = byId(id);
  const parent = document.querySelector("dialog[open]") ?? document.body;
  if (element.parentNode !== parent) parent.append(element);
  return element;
}

/** Brings both back from a dialog that is about to be removed. */
export function reclaimNotices() {
  document.body.append(byId("toast"), byId("announcer"));
}

/** @param {string} text */
export function announce(text) {
  const line = h("p", {}, text);
  onTop("announcer").append(line);
  setTimeout(() => line.remove(), ANNOUNCED_MS);
}

/** @param {string} text */
export function toast(text, ms = TOAST_MS) {
  const element = onTop("toast");
  element.textContent = text;
  announce(text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, ms);
}

export const clearToast = () => byId("toast").replaceChildren();

/** @param {unknown} error */
export const complain = (error) => toast(explain(error));

/** @param {string} page */
export function setTitle(page) {
  document.title = page && page !== t("app.name") ? t("app.title", { page }) : t("app.name");
}
