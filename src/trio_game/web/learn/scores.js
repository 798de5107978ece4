/** What the puzzles count. All of it is stored at once, so leaving and coming back changes nothing. */
import { pref, setPref } from "../lib/prefs.js";

const MISSES_KEPT = 200;

/** The player's own date, as the server writes one. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {string} id @param {"wrong" | "given_up"} state */
export const had = (id, state) => pref("misses").split(" ").includes(`${id}:${state}`);

/** @param {Trio.Puzzle} puzzle @param {Trio.Answer["state"]} state */
export function count({ id, date }, state) {
  if ((state === "wrong" || state === "given_up") && !had(id, state)) {
    const earlier = pref("misses").split(" ").slice(-MISSES_KEPT);
    setPref("misses", [...earlier, `${id}:${state}`].join(" "));
  }
  if (state === "solved" && date && !had(id, "given_up")) setPref("daily", date);
  if (id !== pref("run")) return;
  const clean = !had(id, "wrong") && !had(id, "given_up");
  const streak = clean ? Number(pref("streak")) + Number(state === "solved") : 0;
  setPref("streak", String(streak));
  setPref("best", String(Math.max(streak, Number(pref("best")))));
  if (state === "solved" || state === "given_up") setPref("run", "");
}
