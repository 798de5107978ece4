/** Whoever is at a club night's table, or studies its game, is taken on to their next table. */
import { toast } from "../lib/notices.js";
import { setTabText, tabText } from "../lib/prefs.js";
import { play } from "../lib/sound.js";
import { t } from "../lib/words.js";
import { raise } from "./alerts.js";
import { Connection } from "./connection.js";

/** @type {{table: string, connection: Connection} | null} */
let kept = null;

function stop() {
  kept?.connection.close();
  kept = null;
}

/** Once for each table, so that its players can still look at the standings. @param {Trio.Night} night */
export function goToNewTable({ you, round, title }) {
  if (!you.playing || tabText("night") === you.table) return;
  setTabText("night", you.table);
  location.hash = `#/t/${you.table}`;
  const words = t("night.begun", { round });
  toast(words);
  raise(words, title);
  play("turn");
}

/** @param {string} night @param {string} table */
export function followNight(night, table) {
  if (kept?.table === table) return;
  stop();
  setTabText("night", table);
  kept = { table, connection: new Connection(`night/${night}`, false, { page: goToNewTable }) };
}

addEventListener("hashchange", () => {
  if (!/^#\/re(play|view)\//.test(location.hash) && location.hash !== `#/t/${kept?.table}`) stop();
});
