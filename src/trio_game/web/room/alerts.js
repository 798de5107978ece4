/** The system's notices, for what happens at a table while its tab is hidden. */
import { rulesName } from "../lib/names.js";
import { pref } from "../lib/prefs.js";
import { t } from "../lib/words.js";
import { arrivals, askers, prompted } from "./news.js";

/** @type {Notification | undefined} */
let raised;

/** The most pressing news for a seated player. @param {Trio.Screen} before @param {Trio.Screen} screen */
function news(before, screen) {
  const { table, you } = screen;
  if (!you.seats.length) return null;
  if (prompted(screen) && !prompted(before)) return t("story.turn.you");
  if (table.games > before.table.games) return t("alert.dealt");
  const [name] = askers(before.table, table);
  if (name && you.host) return t("guest.asks", { name });
  const [guest] = arrivals(before.table, table);
  return guest && t("lobby.arrived", guest);
}

/** @param {Trio.Screen} before @param {Trio.Screen} screen */
export function alertIfHidden(before, screen) {
  // The turn may have been played on another device, or by the timer.
  if (prompted(before) && !prompted(screen)) raised?.close();
  const words = document.hidden && news(before, screen);
  if (words) raise(words, rulesName(screen.table.rules));
}

/** Unless the tab is in view, or notices are not wanted. @param {string} words @param {string} body */
export function raise(words, body) {
  const wanted = pref("alerts") === "on" && window.Notification?.permission === "granted";
  if (!document.hidden || !wanted) return;
  raised?.close();
  raised = new Notification(words, { body, icon: "icon.png" });
  raised.onclick = () => window.focus();
}

document.addEventListener("visibilitychange", () => raised?.close());
