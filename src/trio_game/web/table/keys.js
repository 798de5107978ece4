/** The table's keyboard shortcuts, which work while the focus is in it. */
import { find, findAll } from "../lib/dom.js";
import { announce } from "../lib/notices.js";
import { caption, tellNeeds, tellStanding } from "./story.js";

/** @type {Record<string, number>} */
const STEPS = { arrowleft: -1, arrowup: -1, arrowright: 1, arrowdown: 1 };

/** The key, in lower case, unless it is meant for the browser or a text box. @param {KeyboardEvent} event */
export function shortcut(event) {
  const typing = event.target instanceof Element && event.target.matches("input, select, textarea");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return "";
  // Where a layout has another script on a letter's key, or a sign on a digit's, the place counts.
  const [, letter, digit] = /^(?:Key([A-Z])|Digit(\d))$/.exec(event.code) ?? [];
  if (letter && /^[^\p{ASCII}]$/u.test(event.key)) return letter.toLowerCase();
  return digit && !event.shiftKey ? digit : event.key.toLowerCase();
}

/** @param {HTMLElement} table @param {Trio.Scene} scene */
function readOut(table, scene) {
  const { title, detail } = caption(scene);
  const own = find(table, "[data-own] .fan")?.getAttribute("aria-label");
  const standings = scene.game.needs.flatMap((needs, seat) => [
    tellStanding(scene, seat),
    tellNeeds(needs),
  ]);
  for (const line of [title, detail, own, ...standings]) if (line) announce(line);
}

/** @param {HTMLElement} table @param {Trio.Scene} scene @param {KeyboardEvent} event */
export function handleKey(table, scene, event) {
  const key = shortcut(event);
  const focused = /** @type {HTMLElement} */ (event.target);
  if (focused.closest(".panel")) return;
  if (Object.hasOwn(STEPS, key)) {
    const picks = findAll(table, ".pick:enabled");
    const targets = picks.length ? picks : findAll(table, "[data-move]");
    const from = targets.indexOf(focused);
    targets.at(from < 0 ? 0 : (from + STEPS[key]) % targets.length)?.focus();
  } else if (/^[1-6]$/.test(key)) {
    findAll(table, ".end.low")[Number(key) - 1]?.focus();
  } else if (key === "y") {
    find(table, '[data-spot="home"] .end.low')?.focus();
  } else if (key === "t") {
    find(table, ".slot")?.focus();
  } else if ((key === "l" || key === "h") && !event.repeat) {
    const seat = focused.closest(".seat");
    const end = seat && find(seat, key === "l" ? ".end.low" : ".end.high");
    end?.focus();
    end?.click();
  } else if (key === "s") {
    readOut(table, scene);
  } else if (!(event.repeat && key === "enter" && focused.matches("[data-move]"))) {
    // All but a held Enter, which would ask again and again.
    return;
  }
  event.preventDefault();
}
