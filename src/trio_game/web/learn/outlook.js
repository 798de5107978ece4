/** Who was winning: a seat's chance through the game, and what its own choices did to it. */
import { h, svg, unseen } from "../lib/dom.js";
import { percent, t } from "../lib/words.js";
import { scale } from "./chart.js";
import { personal, points, say } from "./phrases.js";
import { cost } from "./verdict.js";

/** The most turn numbers that fit under the chart on a phone. */
const LABELS = 8;

/** @param {Trio.Review} review @param {Trio.Outlook} outlook @param {(turn: Trio.Turn) => string} routeOf */
function graph(review, { chances, share }, routeOf) {
  const last = chances.length - 1;
  const y = (/** @type {number} */ chance) => Math.round(100 - 100 * chance);
  const line = chances.map((chance, turn) => `${turn} ${y(chance)}`).join(" ");
  const drawing = /** @type {Element} */ (
    svg(
      `0 0 ${last} 100`,
      `<path class="area" d="M0 100 ${line}V100z"/><path class="fair" d="M0 ${y(share)}H${last}"/>` +
        `<path class="trace" d="M${line}"/>`,
      "",
    )
  );
  drawing.setAttribute("preserveAspectRatio", "none");
  const after = (/** @type {number} */ turn) =>
    t("review.after", { turn, chance: percent(chances[turn]) });
  const dots = review.turns
    .filter(({ turn }) => turn <= last)
    .map((turn) => {
      const chance = chances[turn.turn];
      const label = turn.cost ? `${after(turn.turn)}. ${cost(turn)}` : after(turn.turn);
      const at = {
        "--x": turn.turn / last,
        "--y": chance,
        "--cost": Math.min(turn.cost, 1 - chance),
      };
      return h("a", { href: routeOf(turn), "aria-label": label, title: label, ...at });
    });
  const step = Math.ceil(last / LABELS);
  const labels = [...chances.keys()]
    .filter((turn) => turn % step === 0)
    .map((turn) => h("small", { "--x": turn / last }, turn || t("review.deal")));
  return h(
    "div",
    { class: "chart outlook", "--turns": last / review.seats.length },
    scale(),
    h(
      "div",
      { class: "plot" },
      drawing,
      unseen(
        chances
          .slice(1)
          .map((_, index) => `${after(index + 1)}.`)
          .join(" "),
      ),
      dots,
      h("div", { "aria-hidden": true }, labels),
    ),
  );
}

/** @param {number} chance */
const signed = (chance) => (chance < 0 ? "−" : chance ? "+" : "") + points(Math.abs(chance));

/** @param {Trio.Review} review @param {Trio.Outlook} outlook @param {(turn: Trio.Turn) => string} routeOf */
export function whoWasWinning(review, outlook, routeOf) {
  const { chances, share, luck, summary } = outlook;
  const key = (/** @type {string} */ name) =>
    h("span", { class: name }, personal(review, `review.${name}`));
  const last = chances[chances.length - 1];
  const rows = {
    share: percent(share),
    choices: signed(-outlook.cost),
    luck: signed(luck),
    [last % 1 ? "so_far" : "end"]: percent(last),
  };
  return [
    summary && h("p", { class: "headline" }, say(review, summary)),
    h("p", { class: "legend" }, key("own_turn"), outlook.cost > 0 && key("lost"), key("share")),
    graph(review, outlook, routeOf),
    h(
      "dl",
      { class: "balance" },
      Object.entries(rows).map(([name, figure]) => [
        h("dt", {}, personal(review, `review.${name}`)),
        h("dd", {}, figure),
      ]),
    ),
    h("p", { class: "hint" }, t("review.estimated")),
  ];
}
