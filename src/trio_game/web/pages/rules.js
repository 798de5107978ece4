/** The rules on one illustrated page. The deals and links are the server's. */
import { card, cardRow, tile } from "../cards/card.js";
import { me } from "../lib/api.js";
import { h, range } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { rulesName } from "../lib/names.js";
import { t } from "../lib/words.js";
import { frame, section } from "./frame.js";

/** @param {Trio.Child} picture @param {string} words */
const figure = (picture, words) =>
  h("figure", {}, h("div", { class: "row picture" }, picture), h("figcaption", {}, words));

/** @param {number[]} values */
const trios = (...values) => values.map((value) => cardRow([value, value, value], "fanned"));

/** @param {(number | null)[]} values */
const partly = (...values) =>
  h(
    "span",
    { class: "card-row", "aria-hidden": true },
    values.map((value) => card(value)),
  );

/** @param {string} key */
const text = (key) => h("p", {}, t(key));

function links() {
  const pairs = Object.entries(me.links).flatMap(([value, others]) =>
    others
      .filter((other) => other > Number(value))
      .map((other) => h("li", {}, tile(Number(value)), " ", tile(other))),
  );
  return h("ul", { class: "links" }, pairs);
}

function deals() {
  const heads = ["rules.deal.game", "rules.deal.numbers", "rules.deal.hand", "rules.deal.table"];
  const rows = me.setups
    .filter((setup) => setup.mode !== "spicy")
    .map((setup) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, rulesName(setup)),
        [`1–${setup.numbers}`, setup.hand, setup.table].map((cell) => h("td", {}, cell)),
      ),
    );
  const head = h(
    "tr",
    {},
    heads.map((key) => h("th", { scope: "col" }, t(key))),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, rows));
}

export function rules() {
  const figures = (/** @type {Trio.Child[]} */ ...each) => h("div", { class: "figures" }, each);
  return h(
    "div",
    { class: "stack rules" },
    section(
      t("rules.cards"),
      text("rules.cards.text"),
      figure(
        cardRow(
          range(12).map((index) => index + 1),
          "deck",
        ),
        t("rules.cards.sorted"),
      ),
    ),
    section(
      t("rules.turn"),
      text("rules.turn.text"),
      figures(
        figure(partly(2, null, null, null, 11), t("rules.turn.ends")),
        figure(partly(2, 2, null, null, null), t("rules.turn.again")),
        figure(cardRow([5, 5, 8], "missed"), t("rules.turn.miss")),
        figure(cardRow([5, 5, 5]), t("rules.turn.trio")),
      ),
      text("rules.turn.limits"),
    ),
    section(
      t("rules.win"),
      figures(
        figure(trios(1, 4, 10), t("rules.win.simple")),
        figure(trios(2, 5), t("rules.win.spicy")),
        figure(trios(7), t("rules.win.sevens")),
      ),
      text("rules.win.links"),
      links(),
      text("rules.win.nana"),
    ),
    section(
      t("rules.teams"),
      text("rules.teams.text"),
      figure([cardRow([3]), icon("swap"), cardRow([9])], t("rules.teams.swap")),
      text("rules.teams.keep"),
    ),
    section(t("rules.deal"), text("rules.deal.text"), deals()),
    section(t("house.title"), text("rules.house"), text("house.about")),
  );
}

export const open = () => frame(t("rules.title"), { kind: "reading" }, rules());
