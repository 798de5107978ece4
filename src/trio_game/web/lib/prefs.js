/** This browser's own settings. Storage may be blocked; they then last until a reload. */

const DEFAULTS = { sound: "on", theme: "auto", language: "auto" };

/** @typedef {keyof typeof DEFAULTS} Pref */

/** @type {Partial<Record<Pref, string>>} */
const chosen = {};

/** @param {Pref} name */
export function pref(name) {
  try {
    return chosen[name] ?? localStorage.getItem(`trio.${name}`) ?? DEFAULTS[name];
  } catch {
    return DEFAULTS[name];
  }
}

/** @param {Pref} name @param {string} value */
export function setPref(name, value) {
  chosen[name] = value;
  try {
    localStorage.setItem(`trio.${name}`, value);
  } catch {
    // `chosen` has it.
  }
}

export function applyTheme() {
  document.documentElement.dataset.theme = pref("theme");
}
