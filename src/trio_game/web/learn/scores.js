/** What the puzzles count. All of it is stored at once, so leaving and coming back changes nothing. */
import { pref } from "../lib/prefs.js";
import { listed, setScore } from "../lib/scores.js";

const KEPT = { misses: 200, daily: 10 };

/** The player's own date, as the server writes one. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {string} id @param {"wrong" | "given_up"} state */
export const had = (id, state) => listed("misses").includes(`${id}:${state}`);

/** @param {keyof typeof KEPT} name @param {string} word */
const add = (name, word) =>
  setScore(name, [...new Set([...listed(name), word])].slice(-KEPT[name]).join(" "));

/** @param {Trio.Puzzle} puzzle @param {Trio.Answer["state"]} state */
export function count({ id, date }, state) {
  if (state === "wrong" || state === "given_up") add("misses", `${id}:${state}`);
  if (state === "solved" && date && !had(id, "given_up")) add("daily", date);
  if (id !== pref("run")) return;
  const clean = !had(id, "wrong") && !had(id, "given_up");
  const streak = clean ? Number(pref("streak")) + Number(state === "solved") : 0;
  setScore("streak", String(streak));
  setScore("best", String(Math.max(streak, Number(pref("best")))));
  if (state === "solved" || state === "given_up") setScore("run", "");
}
