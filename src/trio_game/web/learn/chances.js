/** The coach's full table: every hidden card, with its likeliest numbers. */
import { tile } from "../cards/card.js";
import { dialog } from "../lib/controls.js";
import { h, unseen } from "../lib/dom.js";
import { seatName } from "../lib/names.js";
import { percent, t } from "../lib/words.js";
import { span, tellSpan } from "./marks.js";
import { expertSays } from "./phrases.js";

const LIKELIEST = 3;

/** @param {Trio.Guess | null} guess @param {number} index */
function row(guess, index) {
  if (!guess) return null;
  const likeliest = Object.entries(guess.chances)
    .sort(([, a], [, b]) => b - a)
    .slice(0, LIKELIEST)
    .map(([value, chance]) =>
      h("span", { class: "row likely" }, tile(Number(value)), " ", percent(chance)),
    );
  return h(
    "li",
    {},
    h("span", {}, t("coach.position", { position: index + 1 })),
    h("b", {}, h("span", { "aria-hidden": true }, span(guess)), unseen(tellSpan(guess))),
    likeliest,
  );
}

/** @param {string} title @param {(Trio.Guess | null)[]} guesses */
const group = (title, guesses) =>
  guesses.some(Boolean) && [h("h3", {}, title), h("ul", { class: "chances" }, guesses.map(row))];

/** @param {import("./phrases.js").Listener} to @param {Trio.Advice} advice */
export const showChances = (to, advice) =>
  dialog(
    t("coach.chances"),
    advice.expert && h("p", { class: "better opinion" }, expertSays(to, advice.expert)),
    h(
      "p",
      { class: "hint" },
      t(!advice.exact ? "coach.estimate" : to.seat < 0 ? "analysis.chances" : "coach.about"),
    ),
    advice.hands.map((hand, seat) => seat !== to.seat && group(seatName(to.seats, seat), hand)),
    group(t("table.cards"), advice.table),
  );
