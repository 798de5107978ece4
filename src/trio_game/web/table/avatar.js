import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { teamLetter } from "../lib/names.js";

/**
 * A seat's token: its team's letter, a bot's head, or a person's initial.
 * @param {{kind: string, name?: string | null}} who @param {number} seat @param {number | null} team
 */
export function avatar({ kind, name }, seat, team) {
  const initial = [...(name ?? "")][0]?.toUpperCase() ?? seat + 1;
  const sign = team !== null ? teamLetter(team) : kind === "bot" ? icon("bot") : initial;
  const props = { class: "avatar", "data-colour": team ?? seat, "data-team": team !== null };
  return h("span", { ...props, "aria-hidden": true }, sign);
}
