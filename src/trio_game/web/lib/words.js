/** Every word on the page comes from lang/<language>.json, through `t`. */
import { pref } from "./prefs.js";

/** @type {Record<string, string | Record<string, string>>} */
let catalogue = {};
let language = "en";

/** Loads the chosen language, or else the browser's. @param {string[]} available */
export async function loadWords(available = ["en"]) {
  const wanted = [pref("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  language = wanted.find((code) => available.includes(code)) ?? "en";
  catalogue = await (await fetch(`lang/${language}.json`)).json();
  document.documentElement.lang = language;
}

/** @param {string} key */
export const has = (key) => Object.hasOwn(catalogue, key);

/**
 * The sentence for `key`. An entry that is an object holds plural forms, chosen by `count`.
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
      : (entry[new Intl.PluralRules(language).select(Number(params.count))] ?? entry.other);
  return text.replace(/\{(\w+)\}/g, (_, name) => String(params[name] ?? ""));
}

/** @param {(string | number)[]} items @param {Intl.ListFormatType} type */
export const list = (items, type = "conjunction") =>
  new Intl.ListFormat(language, { type }).format(items.map(String));

/** @param {number} value */
export const decimal = (value) => value.toLocaleString(language);

/** The words for a refusal, or for a server that did not answer. @param {unknown} error */
export function explain(error) {
  const { code, params } = /** @type {{code?: unknown, params?: Trio.Params}} */ (error);
  if (typeof code !== "string") return t("error.offline");
  if (code === "too_many_tables" && params?.yours) return t("error.too_many_of_yours");
  return has(`error.${code}`) ? t(`error.${code}`, params) : t("error.unknown", { code });
}
