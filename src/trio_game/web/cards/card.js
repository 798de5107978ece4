import { me } from "../lib/api.js";
import { h, svg } from "../lib/dom.js";
import { list } from "../lib/words.js";
import { colours, face } from "./art.js";

/**
 * A card, face down for `null`. A card has one side in the page at a time, so a hidden number is
 * nowhere in it and no browser can show one side through the other.
 * @param {number | null} value @param {number} [highest] in the deck, beyond which nothing links
 */
export function card(value, highest = Infinity) {
  if (value === null) return h("span", { class: "card back", "data-key": "back" });
  const links = (me?.links[value] ?? []).filter((link) => link <= highest);
  const drawing = svg("0 0 100 140", face(value, links), "");
  return h("span", { class: "card face", "data-key": value }, drawing);
}

/** A number in its card's colour, for where a card would be too small to read. @param {number} value */
export function tile(value) {
  const { paper, ink } = colours(value);
  const underlined = value === 6 || value === 9;
  return h(
    "span",
    {
      class: "tile",
      "data-key": value,
      "data-underlined": underlined,
      "--tile": paper,
      "--numeral": ink,
    },
    value,
  );
}

/**
 * Cards side by side, named for a screen reader.
 * @param {number[]} values @param {string} kind @param {number} [highest] as for `card`
 */
export function cardRow(values, kind = "", highest) {
  const props = { class: `card-row ${kind}`, role: "img", "aria-label": list(values, "unit") };
  const cards = values.map((value) => card(value, highest));
  return h("span", props, cards);
}
