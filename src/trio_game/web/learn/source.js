/** What is replayed or reviewed: a finished game by its id, or the record that this tab has open. */

import { api, Refusal } from "../lib/api.js";
import { reopen } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { setTabText, tabText } from "../lib/prefs.js";
import { has } from "../lib/words.js";
import { query } from "./frame.js";

/** Stands for the open record where an address would have a game's id. */
export const FILE = "file";
const MEGABYTES = 4;

/** The file last chosen or dropped, which may hold many games. @type {Blob | null} */
export let chosen = null;
/** @type {Blob | null} */
let opened = null;

/** @param {Blob} file */
export function openFile(file) {
  chosen = file;
  history.pushState(history.state, "", "#/file");
  reopen();
}

/** Makes it the open record, which outlasts a reload. @param {Blob} file */
export async function keepRecord(file) {
  opened = file;
  // If it is too large or unreadable, `record` will say so.
  setTabText("record", file.size > MEGABYTES << 20 ? null : await file.text().catch(() => null));
}

function kept() {
  const text = tabText("record");
  return text === null ? null : new Blob([text]);
}

/** Tells one open record from the next. @param {string} id */
export function identity(id) {
  opened ??= kept();
  return id === FILE ? opened : id;
}

/**
 * Read here, or a folder or a file since deleted would look like a lost connection.
 * @param {Blob} file @param {number} megabytes @param {string} tooLarge the error's code
 */
export async function read(file, megabytes, tooLarge) {
  if (file.size > megabytes << 20) throw new Refusal({ code: tooLarge, params: { megabytes } });
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) throw new Refusal({ code: "record_unreadable" });
  return new Blob([bytes]);
}

function record() {
  const file = identity(FILE);
  if (!(file instanceof Blob)) throw new Refusal({ code: "no_record" });
  return read(file, MEGABYTES, "record_too_large");
}

/**
 * @param {string} id @param {"replay" | "review" | "retry" | "view"} what
 * @param {Parameters<typeof query>[0]} params
 */
export async function study(id, what, params) {
  const path = `${what}${query(params)}`;
  if (id !== FILE) return api(`games/${id}/${path}`, what === "retry" ? {} : undefined);
  return api(`records/${path}`, await record()).catch((error) => {
    const code = `record_${error.params?.reason}`;
    throw has(`error.${code}`) ? new Refusal({ code, params: error.params }) : error;
  });
}

let retrying = false;

/** Opens a practice table at that move. @param {string} id @param {number} seat @param {number} move */
export async function tryAgain(id, seat, move) {
  // A double tap must not make two tables.
  if (retrying) return;
  retrying = true;
  const table = await study(id, "retry", { seat, move }).catch(complain);
  retrying = false;
  if (table) location.hash = `#/t/${table.id}`;
}
