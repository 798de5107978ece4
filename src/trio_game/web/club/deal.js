/** A deal that others play too: the day's, or one that somebody has shared. */
import { working } from "../learn/frame.js";
import { today } from "../learn/scores.js";
import { api } from "../lib/api.js";
import { button, link } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { botName, rulesName } from "../lib/names.js";
import { copyButton, linkTo, shareButton } from "../lib/share.js";
import { day, explain, list, t } from "../lib/words.js";
import { frame, once, section } from "../pages/frame.js";
import "./frame.js";

/** @param {Trio.DealResult} result */
const tellResult = ({ won, turns }) => t(won ? "deal.won" : "deal.lost", { count: turns.length });

/** @param {string} who @param {Trio.DealResult} result */
function resultRow(who, result) {
  const label = t("deal.trios", { count: result.turns.filter(Boolean).length });
  const marks = result.turns.map((trio) => h("i", { "data-on": trio }));
  return h(
    "li",
    { class: "stack score" },
    h("p", { class: "about" }, h("strong", {}, who), tellResult(result)),
    h("span", { class: "turns", role: "img", "aria-label": label, title: label }, marks),
  );
}

/** It plays a whole game, so the page does not wait for it. @param {string} id */
function expertRow(id) {
  const element = h("ul", {}, h("li", {}, working()));
  api(`deals/${id}/expert`)
    .then(
      (result) => resultRow(botName("expert"), result),
      (error) => h("li", { class: "fault" }, explain(error)),
    )
    .then((row) => render(element, row));
  return element;
}

/** It names no card and no place. @param {Trio.Deal} deal @param {Trio.DealResult} result */
function sharing({ id, date }, result) {
  const squares = result.turns.map((trio) => (trio ? "🟩" : "⬜")).join("");
  const title = t("deal.share_title", { date: day(date ?? "") });
  const text = [title, tellResult(result), squares, linkTo(`#/deal/${id}`)]
    .filter(Boolean)
    .join("\n");
  return section(
    t("deal.share_result"),
    h("textarea", { readonly: true, rows: 5, "aria-label": t("deal.share_result") }, text),
    h(
      "div",
      { class: "buttons" },
      copyButton(t("deal.copy"), t("deal.copied"), t("deal.copy_by_hand")),
      shareButton({ text }),
    ),
  );
}

/** @param {string} given */
export async function open(given) {
  /** @type {Trio.Deal} */
  const deal = await api(`deals/${given === "today" ? today() : given}`);
  const { id, date, rules, levels, challenge, tried, table, game, result } = deal;
  const over = tried && !table;
  const start = once(async () => {
    location.hash = `#/t/${(await api(`deals/${id}`, {})).id}`;
  });
  const bots = list([...new Set(levels.flatMap((level) => (level ? botName(level) : [])))]);
  const action = table ? "play.resume" : over ? "deal.practise" : "deal.play";
  return frame(
    t(date ? "deal.daily" : "deal.shared"),
    { kind: "slim" },
    h(
      "div",
      { class: "sheet stack" },
      h("p", { class: "headline" }, date ? day(date) : rulesName(rules)),
      h("p", {}, t(date ? "deal.daily_about" : "deal.shared_about")),
      h("p", { class: "hint" }, date && `${rulesName(rules)} · `, bots),
      h(
        "ul",
        { class: "rows" },
        challenge && resultRow(t("deal.sender"), challenge),
        result && resultRow(t("seat.you"), result),
      ),
      over && [!result && h("p", {}, t("deal.no_result")), expertRow(id)],
      h(
        "div",
        { class: "buttons" },
        game && link(t("review.open"), `#/review/${game}`, { icon: "chart" }),
        button(t(action), start, over ? { icon: "repeat" } : { kind: "primary big", icon: "play" }),
      ),
    ),
    date && result && sharing(deal, result),
  );
}
