/** This device's own settings, and the list of shortcuts. */
import { me } from "../lib/api.js";
import { choice, dialog, field, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { applyTheme, pref, setPref } from "../lib/prefs.js";
import { t } from "../lib/words.js";

const SHORTCUTS = {
  arrows: "← →",
  hand: "1 – 6",
  own: "Y",
  table: "T",
  low: "L",
  high: "H",
  state: "S",
  go_on: "G",
  hint: "C",
  pause: "P",
  mute: "M",
  help: "?",
};

/** @param {Record<string, string>} shortcuts @param {(name: string) => string} about */
export function keyList(shortcuts, about) {
  const rows = Object.entries(shortcuts).map(([name, keys]) => [
    h("dt", {}, h("kbd", {}, keys)),
    h("dd", {}, about(name)),
  ]);
  return h("dl", { class: "keys" }, rows);
}

export function showShortcuts() {
  const keys = keyList(SHORTCUTS, (name) => t(`keys.${name}`));
  dialog(t("keys.title"), h("p", {}, t("keys.intro")), keys);
}

/** Each is named in its own words. @param {string} code */
function languageName(code) {
  if (code === "auto") return t("settings.auto");
  return new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
}

/** @param {string} code */
function setLanguage(code) {
  setPref("language", code);
  location.reload();
}

/** @param {string} theme */
function setTheme(theme) {
  setPref("theme", theme);
  applyTheme();
}

/** Asks for permission and shows a sample, which a phone may refuse even then. */
async function canAlert() {
  try {
    if ((await Notification.requestPermission()) !== "granted") return false;
    return Boolean(new Notification(t("alert.sample"), { icon: "icon.png" }));
  } catch {
    return false;
  }
}

/** Only where others can play, and a browser offers notices: on https, or on the host's computer. */
function alerts() {
  if (!me.guests || !isSecureContext || !window.Notification) return null;
  const on = pref("alerts") === "on" && Notification.permission === "granted";
  return toggle(t("settings.alerts"), on, async (wanted, box) => {
    box.checked = wanted && (await canAlert());
    setPref("alerts", box.checked ? "on" : "off");
    if (wanted && !box.checked) toast(t("alert.refused"));
  });
}

export function settings() {
  const languages = ["auto", ...me.languages];
  const themeName = (/** @type {string} */ theme) => t(`theme.${theme}`);
  return [
    toggle(t("settings.sound"), pref("sound") === "on", (on) =>
      setPref("sound", on ? "on" : "off"),
    ),
    alerts(),
    choice(t("settings.theme"), ["auto", "light", "dark"], themeName, pref("theme"), setTheme),
    me.languages.length > 1 &&
      field(t("settings.language"), languages, languageName, pref("language"), setLanguage),
  ];
}
