/** Takes a finished game or a file to the analysis, as one seat or an onlooker saw it. */

import { askedCount, later } from "../learn/frame.js";
import { failure } from "../learn/record.js";
import { study } from "../learn/source.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { Notes } from "./notes.js";

/** @param {string} id */
async function load(id) {
  const [address, move] = [location.hash, askedCount("move")];
  const { view, at } = await study(id, "view", { seat: askedCount("seat"), move });
  const { events, ...start } = view;
  // A move tried in the middle of a game must not replace the rest of it.
  const notes = new Notes(start, events, at, at < events.length ? [] : null, events.length);
  if (location.hash === address) location.replace(notes.route);
  return h("div");
}

/** @param {string} id */
export const open = (id) => later(t("analysis.title"), load(id), failure(id));
