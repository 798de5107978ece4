/** A club night on a shared screen. Nobody scrolls a TV, so long standings turn by themselves. */
import { me } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { ways } from "../lib/share.js";
import { t } from "../lib/words.js";
import { frame, section } from "../pages/frame.js";
import { livePage, needsServer } from "./frame.js";
import { ranks, summary } from "./standings.js";

/** As many as the stylesheet fits in a column. */
const ROWS = 12;
const TURN_MS = 8000;

/** @param {Trio.Night} night @param {number} turns */
function draw(night, turns) {
  const { id, title, address, code, phase, standings } = night;
  const pages = Math.ceil(standings.length / (2 * ROWS)) || 1;
  const shown = standings.slice((turns % pages) * 2 * ROWS);
  const [left, right] = [shown.slice(0, ROWS), shown.slice(ROWS, 2 * ROWS)];
  const page = t("night.page", { page: (turns % pages) + 1, pages });
  const joining = phase !== "over" && [
    ways(address, `/night/${id}`, code),
    h("p", { class: "address" }, address),
  ];
  return frame(
    title,
    { kind: "night shared" },
    h(
      "div",
      { class: "columns" },
      h("div", { class: "sheet stack" }, summary(night), joining),
      section(
        pages > 1 ? page : t("night.standings"),
        h("div", { class: "ranks" }, ranks(night, left), right.length > 0 && ranks(night, right)),
      ),
    ),
  );
}

/** @param {string} id */
export function open(id) {
  if (!me.guests) return needsServer(t("night.title"));
  let turns = 0;
  const page = livePage(`night/${id}`, true, (night) => draw(night, turns));
  const timer = setInterval(() => {
    turns++;
    if (page.isConnected) page.show();
    else clearInterval(timer);
  }, TURN_MS);
  return page;
}
