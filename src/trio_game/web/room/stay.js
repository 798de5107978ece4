/** Whoever studies a game with friends is still at its table, and is called back for the next. */
import { me } from "../lib/api.js";
import { onlyDevice } from "../lib/names.js";
import { toast } from "../lib/notices.js";
import { setTabText, tabText } from "../lib/prefs.js";
import { play } from "../lib/sound.js";
import { t } from "../lib/words.js";
import { Connection } from "./connection.js";

/** @type {{game: string, connection: Connection} | null} */
let kept = null;

function leave() {
  kept?.connection.close();
  kept = null;
}

/** Until the address is no longer that game's replay or review. @param {string} game */
export function stayAtTable(game) {
  // A table that is back in its lobby no longer names the game.
  const table = [...me.between_games, ...me.tables].find(
    (each) =>
      each.game === game || (each.phase === "lobby" && tabText("stay") === `${game} ${each.id}`),
  );
  if (kept || !table || onlyDevice(table.seats, table.yours)) return;
  setTabText("stay", `${game} ${table.id}`);
  const connection = new Connection(table.id, false, {
    screen({ table: { phase }, you }) {
      if (phase !== "playing" || !you.seats.length) return;
      leave();
      location.hash = `#/t/${table.id}`;
      toast(t("play.called_back"));
      play("turn");
    },
  });
  kept = { game, connection };
}

addEventListener("hashchange", () => {
  if (/^#\/re(?:play|view)\/([\w-]+)/.exec(location.hash)?.[1] !== kept?.game) leave();
});
