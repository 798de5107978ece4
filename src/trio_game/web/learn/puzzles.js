/** The ways into the puzzles. */
import { choice } from "../lib/controls.js";
import { h, range } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { pref, setPref } from "../lib/prefs.js";
import { listed } from "../lib/scores.js";
import { t } from "../lib/words.js";
import { frame, section } from "../pages/frame.js";
import { way } from "./frame.js";
import { today } from "./scores.js";

/** Easiest first. */
export const KINDS = ["recall", "reach", "deduction", "counting"];

/** @param {number} grade */
export function stars(grade) {
  const label = t("puzzle.grade", { grade, grades: KINDS.length });
  const dots = range(KINDS.length).map((index) => h("i", { "data-on": index < grade }));
  return h("span", { class: "grade", role: "img", "aria-label": label, title: label }, dots);
}

export function open() {
  const solved =
    listed("daily").includes(today()) &&
    h("span", { class: "tag done" }, icon("check"), t("puzzle.solved"));
  const best = Number(pref("best"));
  const record = best > 0 && h("span", { class: "tag done" }, t("puzzle.best", { count: best }));
  const style = (/** @type {string} */ name) => t(`puzzle.as_${name}`);
  const earlier = choice(t("puzzle.earlier"), ["watch", "notes"], style, pref("earlier"), (to) =>
    setPref("earlier", to),
  );
  const kinds = KINDS.map((kind, index) =>
    way(
      `#/puzzles/${kind}`,
      index + 1,
      t(`puzzle.kind.${kind}`),
      t(`puzzle.kind.${kind}.about`),
      stars(index + 1),
    ),
  );
  return frame(
    t("puzzle.title"),
    { kind: "slim" },
    h(
      "div",
      { class: "sheet stack" },
      h("p", {}, t("puzzle.about")),
      h(
        "ul",
        { class: "rows" },
        way("#/puzzles/daily", icon("puzzle"), t("puzzle.daily"), t("puzzle.daily_about"), solved),
        way("#/puzzles/run", icon("cup"), t("puzzle.run"), t("puzzle.run_about"), record),
      ),
      earlier,
    ),
    section(t("puzzle.kinds"), h("ul", { class: "rows" }, kinds)),
  );
}
