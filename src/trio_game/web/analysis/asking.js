/** Asking what happened at the real table: a card's number, or a round of swaps. */
import { card } from "../cards/card.js";
import { cardName, number } from "../learn/phrases.js";
import { button, closeDialog, DOUBLE_TAP_MS, dialog, field, toggle } from "../lib/controls.js";
import { distinct, h, unseen } from "../lib/dom.js";
import { seatName } from "../lib/names.js";
import { capital, list, percent, t } from "../lib/words.js";

/** @import {Entry} from "./notes.js" */

/** An onlooker is nobody's "you". @param {Trio.Analysis} analysis */
export const listener = ({ seats, seat }) => ({ seats, seat: seat ?? -1 });

/**
 * Where only one number is possible, nothing is asked, and its entry is returned.
 * @param {Trio.Analysis} analysis @param {string} move @param {(entries: Entry[]) => unknown} enter
 */
export function askNumber(analysis, move, enter) {
  const { advice, position } = analysis;
  const place = advice.cards[move];
  const guess = (place.seat === null ? advice.table : advice.hands[place.seat])[place.index];
  const chances = Object.entries(guess?.chances ?? {});
  const reveal = (/** @type {string} */ value) => [{ type: "reveal", move, value: Number(value) }];
  if (chances.length === 1) return reveal(chances[0][0]);
  const opened = performance.now();
  const picks = chances.map(([value, chance]) => {
    /** @param {MouseEvent} event */
    function onclick(event) {
      // It opens under the finger.
      if (event.detail > 1 && performance.now() - opened < DOUBLE_TAP_MS) return;
      closeDialog();
      enter(reveal(value));
    }
    return h(
      "button",
      { type: "button", "data-number": value, onclick },
      card(Number(value), position.game.highest),
      unseen(`${number(Number(value))}, `),
      h("small", {}, percent(chance)),
    );
  });
  dialog(
    capital(t("analysis.which", { card: cardName(listener(analysis), place) })),
    h("div", { class: "numbers" }, picks),
    chances.length < position.game.highest &&
      h("p", { class: "hint" }, t("analysis.only_possible")),
    !advice.exact && h("p", { class: "hint" }, t("coach.estimate")),
  );
  return null;
}

/** @param {Trio.Analysis} analysis @param {(entries: Entry[]) => unknown} enter */
export function askSwaps({ seats, seat, position: { game, you }, can_get }, enter) {
  const hand = distinct(you.seats[0]?.hand ?? []);
  const teams = (game.teams ?? [])
    .filter((team) => game.swapping.includes(team[0]))
    .map((team) => ({ team, own: team.includes(seat ?? -1), swapped: false }));
  const cards = { gave: 0, got: 0 };
  const fill = dialog(t("story.swap_round"));

  function done() {
    closeDialog();
    enter(
      teams.map(({ own, swapped }) =>
        swapped ? { type: "swap", ...(own && cards) } : { type: "no_swap" },
      ),
    );
  }
  /** @param {"gave" | "got"} key @param {number[]} values */
  const cardField = (key, values) =>
    field(
      t(`analysis.${key}`),
      [0, ...values],
      (value) => String(value || t("result.choose")),
      cards[key],
      (to) => {
        cards[key] = to;
        draw();
      },
    );
  function draw() {
    const rows = teams.map((each) => [
      toggle(
        t("analysis.swapped", { names: list(each.team.map((at) => seatName(seats, at))) }),
        each.swapped,
        (on) => {
          each.swapped = on;
          draw();
        },
      ),
      each.own && each.swapped && cardField("gave", hand),
      each.own && each.swapped && cardField("got", can_get),
    ]);
    const disabled = teams.some((each) => each.own && each.swapped) && !(cards.gave && cards.got);
    fill(rows, button(t("analysis.done"), done, { kind: "primary", disabled }));
  }
  draw();
}
