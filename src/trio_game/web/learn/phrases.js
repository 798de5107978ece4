/** The coach's codes as sentences. */
import { isYou, seatName } from "../lib/names.js";
import { capital, has, list, percent, t } from "../lib/words.js";

/**
 * The seat that is spoken of, and its company. It is called "you" unless `yours` says otherwise.
 * @typedef {{seats: Trio.Seat[], seat: number, yours?: number[]}} Listener
 */

/** @param {Listener} to */
const named = ({ seat, yours = [seat] }) => !isYou(yours, seat);

/** As `t`, in the form that names the player where that is due. @param {Listener} to @param {string} key @param {Trio.Params} params */
export const personal = (to, key, params = {}) =>
  named(to) && has(`${key}.named`)
    ? t(`${key}.named`, { ...params, player: seatName(to.seats, to.seat) })
    : t(key, params);

/** "a 4", "an 8". @param {number} count */
export const number = (count) => t("card.number", { count });

/** @param {Listener} to @param {Pick<Trio.Card, "seat" | "index" | "end" | "depth">} card */
export function cardName(to, { seat, index, end, depth }) {
  if (seat === null) return t("card.table", { slot: index + 1 });
  const who = seat === to.seat && !named(to) ? "you" : "other";
  return t(`card.${who}.${end}.${depth}`, { name: seatName(to.seats, seat) });
}

/** Two codes read differently when their range is a single number. @param {Trio.Phrase} phrase */
function keyOf({ code, params }) {
  if (code === "ruled_out" && params.low === params.high) return "say.ruled_out_exactly";
  if (code === "why_squeezed" && params.gone?.length) return "say.why_squeezed_gone";
  return `say.${code}`;
}

/** A difference between two chances. @param {number} chance */
export const points = (chance) => t("review.points", { count: Math.round(100 * chance) });

/** The expert's move in a piece of advice. @param {Listener} to @param {Trio.ExpertMove} move */
export const expertSays = (to, { reason, gain }) =>
  `${say(to, reason)} ${t("coach.expert_gain", { points: points(gain) })}`;

/** @param {number[]} values */
const trios = (values) => list(values.map((value) => t("needs.trio", { value })));

/** @param {Listener} to @param {Trio.Phrase} phrase */
export const say = (to, phrase) =>
  [phrase, ...(phrase.params.because ?? [])].map((each) => sentence(to, each)).join(" ");

/** @param {Listener} to @param {Trio.Phrase} phrase */
function sentence(to, phrase) {
  const { card, gone = [], kinds = [], values = [], ...numbers } = phrase.params;
  /** @type {Trio.Params} */
  const words = {
    ...numbers,
    gone: trios(gone),
    kinds: trios(kinds),
    numbers: list(values.map(number), "disjunction"),
  };
  for (const key of ["chance", "played", "safer"]) {
    if (key in numbers) words[key] = percent(numbers[key]);
  }
  if ("value" in numbers) words.number = number(numbers.value);
  if ("low" in numbers) words.only = number(numbers.low);
  if ("seat" in numbers) words.name = seatName(to.seats, numbers.seat);
  if (!card) return personal(to, keyOf(phrase), words);
  // Each language decides where the card stands, and a sentence may begin with it.
  const name = cardName(to, card);
  const begins = /(^|[.!?] )\uE000/g;
  return personal(to, keyOf(phrase), { ...words, card: "\uE000" })
    .replace(begins, (_, before) => before + capital(name))
    .replaceAll("\uE000", () => name);
}
