/** Every word on the page comes from lang/<language>.json, through `t`. */
import { pref } from "./prefs.js";

/** @type {Record<string, string | Record<string, string>>} */
let catalogue = {};
let language = "en";
let onWorded = () => {};
/** Resolves once `t` can be used. @type {Promise<void>} */
export const worded = new Promise((resolve) => {
  onWorded = resolve;
});

/** Loads the chosen language, or else the browser's. @param {string[]} available */
export async function loadWords(available = ["en"]) {
  const wanted = [pref("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  language = wanted.find((code) => available.includes(code)) ?? "en";
  catalogue = await (await fetch(`lang/${language}.json`)).json();
  document.documentElement.lang = language;
  onWorded();
}

/** @param {string} key */
export const has = (key) => Object.hasOwn(catalogue, key);

/**
 * The sentence for `key`. An entry that is an object holds plural forms, chosen by `count`,
 * and may name a count outright, as English must for "an 8".
 * @param {string} key
 * @param {Trio.Params} params
 */
export function t(key, params = {}) {
  if (!has(key)) {
    console.error(`No words for ${key}`);
    return key;
  }
  const entry = catalogue[key];
  const text =
    typeof entry === "string"
      ? entry
      : (entry[params.count] ??
        entry[new Intl.PluralRules(language).select(Number(params.count))] ??
        entry.other);
  return text.replace(/\{(\w+)\}/g, (_, name) => String(params[name] ?? ""));
}

/**
 * The catalogue's English is British, with no comma before "and".
 * @param {(string | number)[]} items @param {Intl.ListFormatType} type
 */
export const list = (items, type = "conjunction") =>
  new Intl.ListFormat(language === "en" ? "en-GB" : language, { type }).format(items.map(String));

/** @param {number} value */
export const decimal = (value) => value.toLocaleString(language);

/** @param {number} value */
export const signed = (value) => value.toLocaleString(language, { signDisplay: "exceptZero" });

/** @param {string} date such as "2026-12-24" */
export const day = (date) =>
  new Date(`${date}T12:00`).toLocaleDateString(language, { dateStyle: "long" });

/** Rounded, but never to impossible or to certain. @param {number} chance @returns {string} */
export function percent(chance) {
  if (chance > 0 && chance < 0.01) return t("chance.under", { chance: percent(0.01) });
  if (chance > 0.99 && chance < 1) return t("chance.over", { chance: percent(0.99) });
  return chance.toLocaleString(language, { style: "percent" });
}

/** @param {number} seconds since 1970 */
export const moment = (seconds) =>
  new Date(seconds * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} text */
export const capital = (text) => text.replace(/^./u, (first) => first.toLocaleUpperCase(language));

/** The words for a refusal, or for a server that did not answer. @param {unknown} error */
export function explain(error) {
  const { code, params } = /** @type {{code?: unknown, params?: Trio.Params}} */ (error);
  if (typeof code !== "string") return t("error.offline");
  if (code === "too_many_tables" && params?.yours) return t("error.too_many_of_yours");
  if (code === "too_many_tables" && params?.address) return t("error.too_many_from_here");
  if (code === "no_such_code" && params?.hand_over) return t("error.no_such_device_code");
  return has(`error.${code}`) ? t(`error.${code}`, params) : t("error.unknown", { code });
}
