/** What notes and the coach write on the cards. */
import { percent, t } from "../lib/words.js";
import { number } from "./phrases.js";

const NARROW = 4;

/** @typedef {{seat: number | null, aid: Pick<Trio.Aid, "marks"> | null}} Noter a seat, or an onlooker */

/** @param {Trio.Game} game @param {Trio.Place} place */
const faceDown = (game, { seat, index }) =>
  (seat === null ? game.table : game.hands[seat])[index] === null;

/**
 * The cards seen earlier, wherever they lie face down.
 * @param {Trio.Position} position @param {Noter | undefined} own whose notes they are
 * @returns {Trio.Mark[]}
 */
export function noteMarks({ game, you }, own = you.seats[0]) {
  const inView = you.seats.length === 1 ? own?.seat : undefined;
  return (own?.aid?.marks ?? [])
    .filter((mark) => mark.seat !== inView && faceDown(game, mark))
    .map((mark) => {
      const params = { number: number(mark.value), position: mark.index + 1 };
      return { ...mark, label: t(mark.seat === null ? "aid.seen" : "aid.seen_at", params) };
    });
}

/** @param {Trio.Guess} guess */
export const span = ({ low, high }) => (low === high ? `=${low}` : `${low}–${high}`);

/** @param {Trio.Guess} guess */
export const tellSpan = ({ low, high }) =>
  low === high ? t("coach.must_be", { number: number(low) }) : t("coach.range", { low, high });

/**
 * On each card that can be asked for: its range, or during a turn its chance to match.
 * @param {Trio.Game} game @param {Noter} own @param {Trio.Advice} advice
 * @returns {Trio.Mark[]}
 */
export function chanceMarks(game, own, advice) {
  return Object.entries(advice.cards).flatMap(([move, at]) => {
    const guess = (at.seat === null ? advice.table : advice.hands[at.seat])[at.index];
    const noted = own.aid?.marks.some((mark) => mark.seat === at.seat && mark.index === at.index);
    if (!guess || noted || (at.seat !== null && at.seat === own.seat)) return [];
    // Unseen table cards are all alike, so a wide range on each would be only clutter.
    if (!game.chasing && at.seat === null && guess.high - guess.low > NARROW) return [];
    if (!game.chasing) return [{ move, text: span(guess), label: tellSpan(guess) }];
    const chance = guess.chances[game.chasing] ?? 0;
    // A badge has no room for "under 1%".
    const text = percent(chance % 1 ? Math.min(0.99, Math.max(0.01, chance)) : chance);
    const label = t("coach.chance_of", { chance: percent(chance), number: number(game.chasing) });
    return [{ move, text, label, tone: chance >= 0.5 ? "good" : undefined }];
  });
}

/**
 * With a star on the expert's card. It joins any badge there, since a card has room for only one.
 * @param {Trio.Mark[]} marks @param {string | undefined} move
 * @returns {Trio.Mark[]}
 */
export function starred(marks, move) {
  if (!move) return marks;
  const there = marks.find((mark) => "move" in mark && mark.move === move);
  return [
    ...marks.filter((mark) => mark !== there),
    { ...there, move, text: `★${there?.text ?? ""}`, label: there?.label ?? "" },
    { move, label: t("review.mark_expert") },
  ];
}
