/** The chart of a review: a column for each of your turns, over the trios taken until your next. */
import { h } from "../lib/dom.js";
import { seatName } from "../lib/names.js";
import { percent, t } from "../lib/words.js";
import { avatar } from "../table/avatar.js";
import { tiles, useStyles } from "./frame.js";
import { glyph } from "./verdict.js";

await useStyles("css/charts.css");

/** @param {Trio.Review} review @param {Trio.Taken} trio */
function taken({ seats, seat: own }, { turn, seat, value }) {
  const label = t("review.taken", { name: seatName(seats, seat), value, turn });
  const props = { role: "img", "aria-label": label, title: label, "data-own-trio": seat === own };
  const { name } = seats[seat];
  return h(
    "span",
    { class: "taken", ...props },
    tiles([value]),
    avatar({ kind: "person", name }, seat, null),
  );
}

/** @param {Trio.Review} review @param {(turn: Trio.Turn) => string} routeOf */
export function chart(review, routeOf) {
  const columns = review.turns.map((turn, index) => {
    const [from, until] = [index ? turn.turn : 0, review.turns[index + 1]?.turn ?? Infinity];
    const trios = review.chart.trios.filter((trio) => trio.turn >= from && trio.turn < until);
    const label = t("review.point", {
      turn: turn.turn,
      verdict: t(`verdict.${turn.kind}`),
      played: percent(turn.played),
      best: percent(turn.best),
    });
    const heights = { "--played": turn.played, "--best": turn.best };
    return h(
      "li",
      {},
      h(
        "a",
        { href: routeOf(turn), "aria-label": label, title: label, ...heights },
        h("span", { class: "column" }, turn.kind !== "fair" && glyph(turn.kind)),
        h("small", {}, turn.turn),
      ),
      trios.map((trio) => taken(review, trio)),
    );
  });
  const key = (/** @type {string} */ name) => h("span", { class: name }, t(`review.${name}`));
  return [
    h("p", { class: "legend" }, key("played"), key("best")),
    plot(columns),
    h("p", { class: "hint" }, t("review.trios")),
  ];
}

/** The side of a chart, from 0 to 100%. */
export const scale = () =>
  h(
    "div",
    { class: "scale", "aria-hidden": true },
    [1, 0.5, 0].map((share) => h("span", {}, percent(share))),
  );

/** @param {Trio.Child} columns */
export const plot = (columns) => h("div", { class: "chart" }, scale(), h("ol", {}, columns));
