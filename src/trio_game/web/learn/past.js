/** Finished games as rows, in a player's history or in its download. */
import { button } from "../lib/controls.js";
import { findAll, h, render } from "../lib/dom.js";
import { company, rulesName } from "../lib/names.js";
import { list, moment, t } from "../lib/words.js";
import { section } from "../pages/frame.js";

/**
 * @template {Trio.PastGame} G
 * @typedef {(game: G, page: "replay" | "review", label: string, look: import("../lib/controls.js").Look) => Trio.Child} Opener
 */

/** @template {Trio.PastGame} G @param {G} game @param {Opener<G>} opener */
function gameRow(game, opener) {
  const { finished, rules, seats, yours, won, practice, helped } = game;
  const when = moment(finished);
  const shared = yours.length > 1;
  const outcome = t(shared ? "history.shared" : won ? "history.won" : "history.lost");
  const note = practice ? t("history.practice") : helped && t("history.helped");
  /** @param {"replay" | "review"} page @param {import("../lib/icons.js").Icon} icon */
  const to = (page, icon) =>
    opener(game, page, t(`${page}.title`), { icon, "aria-label": t(`history.${page}`, { when }) });
  return h(
    "li",
    { class: "row past" },
    h(
      "div",
      { class: "about" },
      h(
        "p",
        { class: "row" },
        h("span", { class: "tag done", "data-yours": won && !shared }, outcome),
        h("strong", {}, rulesName(rules)),
        note && h("span", { class: "tag done" }, note),
      ),
      h("small", {}, when, " · ", list(company(seats, yours))),
    ),
    h("div", { class: "buttons more" }, to("replay", "play"), to("review", "chart")),
  );
}

/**
 * @template {Trio.PastGame} G
 * @param {{games: G[], total: number, next: number | null}} first
 * @param {(page: number) => Promise<{games: G[], next: number | null} | void>} fetchPage
 * @param {Opener<G>} opener
 */
export function gameList(first, fetchPage, opener) {
  const element = h("div", { class: "stack" });
  /** @param {G[]} games @param {number | null} next */
  function draw(games, next) {
    async function older() {
      const more = await fetchPage(next ?? 0);
      if (!more) return;
      draw([...games, ...more.games], more.next);
      findAll(element, ".past .button:first-child")[games.length]?.focus();
    }
    const rows = games.map((game) => gameRow(game, opener));
    render(
      element,
      h("ol", { class: "rows" }, rows),
      next !== null && button(t("history.more"), older),
    );
  }
  draw(first.games, first.next);
  return section(t("history.list", { count: first.total }), element);
}
