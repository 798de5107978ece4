/** What a club night's page and its shared screen both show. */
import { h } from "../lib/dom.js";
import { rulesName } from "../lib/names.js";
import { decimal, list, t } from "../lib/words.js";
import { ranking } from "./frame.js";

/** @param {Trio.Entrant} entrant */
export const nameOf = ({ name, number }) => name ?? t("seat.player", { number: number + 1 });

/** @param {Trio.Night} night @param {number[]} numbers */
export const namesOf = ({ standings }, numbers) =>
  list(standings.filter(({ number }) => numbers.includes(number)).map(nameOf));

/** @param {Trio.Night} night */
export function tellPhase(night) {
  const { phase, round, rounds, standings } = night;
  if (phase !== "over") return t(`night.phase.${phase}`, { round, rounds });
  const best = standings.filter(({ rank }) => rank === 1).map(({ number }) => number);
  if (!round || best.length === standings.length) return t("error.night_over");
  return t("night.won", { names: namesOf(night, best), count: best.length });
}

/** @param {Trio.Night} night */
export function summary(night) {
  const { phase, rules, rounds, standings, tables } = night;
  const people = standings.filter(({ left }) => !left).length;
  const facts = [
    rulesName(rules),
    t("night.rounds", { count: rounds }),
    t("night.people", { count: people }),
  ];
  const count = tables.filter(({ ended }) => !ended).length;
  return [
    h("p", { class: "headline" }, tellPhase(night)),
    h("p", { class: "hint" }, facts.join(" · ")),
    phase === "playing" && h("p", {}, t("night.still_playing", { count, tables: tables.length })),
  ];
}

/**
 * @param {Trio.Night} night @param {Trio.Entrant[]} entrants
 * @param {(entrant: Trio.Entrant) => Trio.Child} [beside] goes after a name
 */
export function ranks({ you, phase, round }, entrants, beside) {
  const rows = entrants.map((entrant) => {
    const { number, rank, wins, points, left, here } = entrant;
    const note = phase !== "over" && (left ? t("night.left") : !here && t("status.away"));
    const name = h(
      "span",
      { class: "about" },
      h("bdi", {}, nameOf(entrant)),
      note && h("small", {}, note),
    );
    const who = h("div", { class: "row" }, name, beside?.(entrant));
    const cells = [round ? rank : "", who, wins, decimal(Math.round(100 * points) / 100)];
    return { cells, you: number === you.number };
  });
  const headings = ["rank", "name", "wins", "points"].map((name) => t(`column.${name}`));
  return rows.length
    ? ranking(t("night.standings"), headings, rows)
    : h("p", {}, t("night.nobody"));
}
