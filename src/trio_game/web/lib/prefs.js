/** This browser's own settings. Storage may be blocked; they then last until a reload. */

const DEFAULTS = {
  sound: "on",
  theme: "auto",
  language: "auto",
  /** Whether the front page still offers the lessons. */
  newcomer: "yes",
  /** The ids of those finished. */
  lessons: "",
  /** How a puzzle's earlier turns are given: "watch" or "notes". */
  earlier: "watch",
  /** The date of the last daily puzzle solved. */
  daily: "",
  streak: "0",
  best: "0",
};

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

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
darkSystem.addEventListener("change", applyTheme);

/** Not CSS's own `light-dark()`, which phones of a few years ago lack. */
export function applyTheme() {
  const system = darkSystem.matches ? "dark" : "light";
  document.documentElement.dataset.theme = pref("theme") === "auto" ? system : pref("theme");
}
