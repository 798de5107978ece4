/** A rating over its games: a line in the band of its range, across the bots' levels. */
import { h, svg } from "../lib/dom.js";
import { levelName } from "../lib/names.js";
import { t } from "../lib/words.js";

/** In per cent of the height: two labels nearer than this would overlap. */
const LABEL = 7;

/** @param {Trio.OwnRating} own */
export function graph({ changes, anchors }) {
  const [first] = changes;
  const points = [{ mean: first.before, deviation: first.deviation }, ...changes];
  const last = points[points.length - 1];
  const means = points.map(({ mean }) => mean);
  const [low, high] = [
    Math.min(...means) - 2.2 * last.deviation,
    Math.max(...means) + 2.2 * last.deviation,
  ];
  const y = (/** @type {number} */ rating) => (100 * (high - rating)) / (high - low);
  const edge = (/** @type {number} */ spread) =>
    points.map(
      ({ mean, deviation }, at) => `${(200 * at) / changes.length},${y(mean + spread * deviation)}`,
    );
  const levels = Object.entries(anchors).filter(([, rating]) => low < rating && rating < high);
  const lines = levels.map(([, rating]) => `<path d="M0 ${y(rating)}H200"/>`).join("");
  const band = `<polygon points="${[...edge(2), ...edge(-2).reverse()].join(" ")}"/>`;
  let below = Infinity;
  const labels = levels.map(([level, rating]) => {
    below = Math.min(y(rating), below - LABEL);
    return h("span", { "--y": `${below}%` }, levelName(level), " ", rating);
  });
  const label = t("rating.graph", {
    count: changes.length,
    from: Math.round(first.before),
    to: Math.round(last.mean),
  });
  const line = `<polyline points="${edge(0).join(" ")}"/>`;
  const drawing = /** @type {Element} */ (svg("0 0 200 100", band + lines + line, ""));
  drawing.setAttribute("preserveAspectRatio", "none");
  return h(
    "div",
    { class: "graph", role: "img", "aria-label": label },
    drawing,
    h("div", {}, labels),
  );
}
