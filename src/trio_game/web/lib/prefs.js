/** This browser's own settings. Storage may be blocked; they then last until a reload. */

const DEFAULTS = {
  sound: "on",
  /** Whether a hidden tab raises the system's notices. */
  alerts: "off",
  theme: "auto",
  language: "auto",
  /** Whether the front page still offers the lessons. */
  newcomer: "yes",
  /** The ids of those finished. */
  lessons: "",
  /** How a puzzle's earlier turns are given: "watch" or "notes". */
  earlier: "watch",
  /** The dates of the last daily puzzles solved. */
  daily: "",
  /** The id of the run's puzzle, until it is over. */
  run: "",
  /** The latest puzzles that had a wrong tap or were given up. */
  misses: "",
  streak: "0",
  best: "0",
  /** Empty once the host has these scores. */
  unsent: "yes",
  /** Whether the front page still offers a recovery key. */
  keyOffer: "yes",
};

/** @typedef {keyof typeof DEFAULTS} Pref */

const SETTINGS = ["trio.sound", "trio.alerts", "trio.theme", "trio.language"];

/** Those that could not be stored. @type {Partial<Record<Pref, string>>} */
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
  try {
    localStorage.setItem(`trio.${name}`, value);
    delete chosen[name];
  } catch {
    chosen[name] = value;
  }
}

/** What this tab keeps across a reload. @param {string} name */
export function tabText(name) {
  try {
    return sessionStorage.getItem(`trio.${name}`);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string | null} text */
export function setTabText(name, text) {
  try {
    sessionStorage.removeItem(`trio.${name}`);
    if (text !== null) sessionStorage.setItem(`trio.${name}`, text);
  } catch {
    // Storage is blocked or full.
  }
}

/** Removes all that the browser keeps of the player, other than its settings. */
export function forget() {
  for (const name of /** @type {Pref[]} */ (Object.keys(chosen))) {
    if (!SETTINGS.includes(`trio.${name}`)) delete chosen[name];
  }
  try {
    for (const storage of [localStorage, sessionStorage]) {
      const keys = Object.keys(storage).filter((key) => key.startsWith("trio."));
      for (const key of keys) if (!SETTINGS.includes(key)) storage.removeItem(key);
    }
  } catch {
    // Storage is blocked, so it holds nothing.
  }
}

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
darkSystem.addEventListener("change", applyTheme);

/** Not CSS's own `light-dark()`, which phones of a few years ago lack. */
export function applyTheme() {
  const system = darkSystem.matches ? "dark" : "light";
  document.documentElement.dataset.theme = pref("theme") === "auto" ? system : pref("theme");
}
