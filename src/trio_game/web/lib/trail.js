/** A replay or review leads back to where its game was opened. */
import { me } from "./api.js";
import { t } from "./words.js";

let last = { game: "", route: "", name: "" };

/** @param {string} game @param {string} route @param {string} name */
export function noteOrigin(game, route, name) {
  last = { game, route, name };
}

/** @param {string} game @returns {[route: string, name: string]} */
export function wayBack(game) {
  if (game === last.game) return [last.route, last.name];
  const table = me.between_games.find((each) => each.game === game);
  return table ? [`#/t/${table.id}`, t("play.result")] : ["#/games", t("history.title")];
}
