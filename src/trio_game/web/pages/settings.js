/** This device's own settings, and the list of shortcuts. */
import { me } from "../lib/api.js";
import { choice, dialog, field, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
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

export function showShortcuts() {
  const rows = Object.entries(SHORTCUTS).map(([name, keys]) => [
    h("dt", {}, h("kbd", {}, keys)),
    h("dd", {}, t(`keys.${name}`)),
  ]);
  dialog(t("keys.title"), h("p", {}, t("keys.intro")), h("dl", { class: "keys" }, rows));
}

function languageField() {
  /** @type {[string, string][]} */
  const languages = me.languages.map((code) => [
    code,
    new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code,
  ]);
  if (languages.length < 2) return null;
  return field(
    t("settings.language"),
    [["auto", t("settings.auto")], ...languages],
    pref("language"),
    (code) => {
      setPref("language", code);
      location.reload();
    },
  );
}

/** @param {() => void} redraw */
export function settings(redraw) {
  /** @param {"sound" | "theme"} name @param {string} value */
  function set(name, value) {
    setPref(name, value);
    applyTheme();
    redraw();
  }
  /** @type {[string, string][]} */
  const themes = ["auto", "light", "dark"].map((theme) => [theme, t(`theme.${theme}`)]);
  return [
    toggle(t("settings.sound"), pref("sound") === "on", (on) => set("sound", on ? "on" : "off")),
    choice(t("settings.theme"), themes, pref("theme"), (theme) => set("theme", theme)),
    languageField(),
  ];
}

export function showSettings() {
  const fill = dialog(t("settings.title"));
  const draw = () => fill(settings(draw));
  draw();
}
