/** The front page's list of the player's tables. */
import { api, me } from "../lib/api.js";
import { confirmFirst, iconButton } from "../lib/controls.js";
import { h, reopen } from "../lib/dom.js";
import { company, leaveWarning, occasionName, onlyDevice, rulesName } from "../lib/names.js";
import { complain } from "../lib/notices.js";
import { list, moment, t } from "../lib/words.js";

/** @param {Trio.OpenTable} table */
function tellProgress({ phase, progress, yours }) {
  if (phase !== "playing" || !progress) return null;
  const { turn, trios } = progress;
  const sum = (/** @type {number[]} */ counts) => counts.reduce((all, count) => all + count, 0);
  const own = sum(yours.map((seat) => trios[seat]));
  const taken = sum(trios);
  if (!taken) return t("front.no_trios", { turn });
  return t(yours.length > 1 ? "front.trios" : "front.your_trios", { turn, own, count: taken });
}

/** @param {Trio.OpenTable} table */
function row(table) {
  const { id, rules, seats, phase, your_turn, yours = [], practice, began, occasion } = table;
  const state = { lobby: "front.in_lobby", playing: "play.resume", over: "front.between_games" };
  const facts = [
    began && moment(began),
    practice && t("history.practice"),
    occasionName(occasion),
  ].filter(Boolean);
  const about = h(
    "span",
    {},
    h("strong", {}, rulesName(rules)),
    [list(company(seats, yours)), tellProgress(table), facts.join(" · ")].map(
      (line) => line && h("small", {}, line),
    ),
  );
  const words = t(your_turn ? "story.turn.you" : state[phase]);
  const badge = h("span", { class: "tag", "data-yours": your_turn }, words);
  const title = t(onlyDevice(seats, yours) ? "front.discard" : "menu.leave");
  const leave = () => api(`tables/${id}`, undefined, "DELETE").then(reopen, complain);
  return h(
    "li",
    { class: "row", "data-key": id },
    h("a", { class: "row", href: `#/t/${id}` }, about, badge),
    iconButton("close", title, () => confirmFirst(title, leaveWarning(table, yours), leave)),
  );
}

/** @param {Trio.OpenGathering} gathering */
function gatheringRow({ page, id, title }) {
  const kind = t(page === "night" ? "night.title" : "result.title");
  const detail = title ? kind : t("result.unconfirmed");
  const about = h("span", {}, h("strong", {}, h("bdi", {}, title ?? kind)), h("small", {}, detail));
  return h(
    "li",
    { class: "row", "data-key": id },
    h("a", { class: "row", href: `#/${page}/${id}` }, about),
  );
}

export const tableRows = () => [
  ...me.gatherings.map(gatheringRow),
  ...[...me.between_games, ...me.tables].map(row),
];
