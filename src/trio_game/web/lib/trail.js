/** A replay or review that was opened from a game's result leads back to that table. */
import { t } from "./words.js";

let last = { game: "", table: "" };

/** @param {string} game @param {string} table */
export function noteEnding(game, table) {
  last = { game, table };
}

/** @param {string} game @returns {[route: string, name: string]} */
export const wayBack = (game) =>
  game === last.game ? [`#/t/${last.table}`, t("play.result")] : ["#/games", t("history.title")];
