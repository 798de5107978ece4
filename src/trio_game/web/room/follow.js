/** Whoever is at a club night's table, or studies its game, is taken on to their next table. */
import { toast } from "../lib/notices.js";
import { setTabText, tabText } from "../lib/prefs.js";
import { play } from "../lib/sound.js";
import { t } from "../lib/words.js";
import { raise } from "./alerts.js";
import { Connection } from "./connection.js";

/** Short, since it lies over the caption that says whose turn it is. */
const TOLD_MS = 2500;

/** @type {{table: string, connection: Connection} | null} */
let kept = null;

function stop() {
  kept?.connection.close();
  kept = null;
}

/** From 1. @param {Trio.Night} night */
export const tableNumber = ({ tables, you }) =>
  1 + tables.findIndex(({ people }) => people.includes(you.number ?? -1));

/** Once for each table, so that its players can still look at the standings. @param {Trio.Night} night */
export function goToNewTable(night) {
  const { you, round, title } = night;
  if (!you.playing || tabText("night") === you.table) return;
  setTabText("night", you.table);
  location.hash = `#/t/${you.table}`;
  const words = t("night.begun", { round, number: tableNumber(night) });
  toast(words, TOLD_MS);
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
