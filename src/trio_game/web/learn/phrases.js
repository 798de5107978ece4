/** The coach's codes as sentences. */
import { seatName } from "../lib/names.js";
import { capital, list, percent, t } from "../lib/words.js";

/** @typedef {{seats: Trio.Seat[], seat: number}} Listener who is spoken to, and their company */

/** "a 4", "an 8". @param {number} count */
export const number = (count) => t("card.number", { count });

/** @param {Listener} to @param {Pick<Trio.Card, "seat" | "index" | "end" | "depth">} card */
export function cardName(to, { seat, index, end, depth }) {
  if (seat === null) return t("card.table", { slot: index + 1 });
  const who = seat === to.seat ? "you" : "other";
  return t(`card.${who}.${end}.${depth}`, { name: seatName(to.seats, seat) });
}

/** Two codes read differently when their range is a single number. @param {Trio.Phrase} phrase */
function keyOf({ code, params }) {
  if (code === "ruled_out" && params.low === params.high) return "say.ruled_out_exactly";
  if (code === "why_squeezed" && params.gone?.length) return "say.why_squeezed_gone";
  return `say.${code}`;
}

/** @param {Listener} to @param {Trio.Phrase} phrase */
export function say(to, phrase) {
  const { card, gone = [], values = [], ...numbers } = phrase.params;
  /** @type {Trio.Params} */
  const words = {
    ...numbers,
    gone: list(gone.map((/** @type {number} */ value) => t("needs.trio", { value }))),
    numbers: list(values.map(number), "disjunction"),
  };
  for (const key of ["chance", "played", "safer"]) {
    if (key in numbers) words[key] = percent(numbers[key]);
  }
  if ("value" in numbers) words.number = number(numbers.value);
  if ("low" in numbers) words.only = number(numbers.low);
  if ("seat" in numbers) words.name = seatName(to.seats, numbers.seat);
  if (!card) return t(keyOf(phrase), words);
  // Each language decides where the card stands, and a sentence may begin with it.
  const name = cardName(to, card);
  const begins = /(^|[.!?] )\uE000/g;
  return t(keyOf(phrase), { ...words, card: "\uE000" })
    .replace(begins, (_, before) => before + capital(name))
    .replaceAll("\uE000", () => name);
}
