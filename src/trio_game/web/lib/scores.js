/** Keeping this browser's lesson and puzzle scores in step with the player's. */
import { request } from "./host.js";
import { pref, setPref } from "./prefs.js";

/** @typedef {"lessons" | "daily" | "misses" | "run" | "streak" | "best" | "newcomer"} Score */

/** Rises with each change here and each that the host has taken, so that an older reply is known. */
export let scoresVersion = 0;
let following = false;
let timer = 0;

/** @param {Score} name */
export const listed = (name) => pref(name).split(" ").filter(Boolean);

/** @returns {Trio.Scores} */
const local = () => ({
  lessons: listed("lessons"),
  dailies: listed("daily"),
  misses: listed("misses"),
  run: pref("run") || null,
  streak: Number(pref("streak")) || 0,
  best: Number(pref("best")) || 0,
  newcomer: pref("newcomer") === "yes",
});

/** Whether there is more than a first visit has. */
function anything() {
  const { newcomer, ...done } = local();
  return !newcomer || Object.values(done).flat().some(Boolean);
}

/** @param {Trio.Scores} scores */
function adopt({ lessons, dailies, misses, run, streak, best, newcomer }) {
  setPref("lessons", lessons.join(" "));
  setPref("daily", dailies.join(" "));
  setPref("misses", misses.join(" "));
  setPref("run", run ?? "");
  setPref("streak", String(streak));
  setPref("best", String(best));
  setPref("newcomer", newcomer ? "yes" : "no");
  setPref("unsent", "");
}

/** @param {Score} name @param {string} value */
export function setScore(name, value) {
  if (pref(name) === value) return;
  setPref(name, value);
  // New for each change, so that no tab takes another's for sent.
  setPref("unsent", String(Math.random()));
  scoresVersion++;
  clearTimeout(timer);
  if (following) timer = setTimeout(sendScores);
}

/** Adds this browser's to the host's, and takes the sum. If it fails, the next page tries again. */
export async function sendScores() {
  const unsent = pref("unsent");
  // With nothing to tell, it only asks: another device may have taken the run further.
  const body = new Blob([JSON.stringify(unsent ? local() : {})]);
  const sum = await request("POST", "profile/scores", body)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  scoresVersion++;
  if (sum && pref("unsent") === unsent) adopt(sum);
}

/** @param {Trio.Scores | null} scores a server's @param {number} asked the version when it was asked */
export function followScores(scores, asked) {
  following = true;
  if (asked !== scoresVersion) return;
  // After a lost cookie, the host has none of them.
  if (!scores && !pref("unsent")) setPref("unsent", "yes");
  if (pref("unsent") && anything()) sendScores();
  else if (scores) adopt(scores);
}
