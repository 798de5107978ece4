import { card } from "../cards/card.js";
import { me } from "../lib/api.js";
import { button, dialog, iconButton, link } from "../lib/controls.js";
import { control, find, h, render } from "../lib/dom.js";
import { pref, setPref } from "../lib/prefs.js";
import { setScore } from "../lib/scores.js";
import { t } from "../lib/words.js";
import { howToHost, tableOpener } from "./frame.js";
import { settings } from "./settings.js";
import { tableRows } from "./tables.js";

/** The ways on from the front page. @type {[words: string, route: string, icon: import("../lib/icons.js").Icon][]} */
const LINKS = [
  ["front.setup", "#/new", "sliders"],
  ["front.join", "#/join", "code"],
  ["rules.title", "#/rules", "book"],
  ["learn.title", "#/learn", "cap"],
  ["puzzle.title", "#/puzzles", "puzzle"],
  ["deal.daily", "#/deal/today", "calendar"],
  ["history.title", "#/games", "chart"],
  ["analysis.title", "#/analysis/new", "search"],
  ["club.title", "#/club", "cup"],
];

const SHOWCASE = [1, 5, 3, 7, 8, 2, 9];

/** @param {object[]} others @param {boolean} start */
function newTable(others, start) {
  const rules = { mode: "simple", players: 1 + others.length, teams: false };
  return tableOpener(() => ({
    rules,
    seats: [{ kind: "person", name: me.name }, ...others],
    start,
  }));
}

/** What a button does that deals the usual game at once. */
export function playNow() {
  const bot = { kind: "bot", level: "casual" };
  return newTable([bot, bot], true);
}

/** @param {string} words @param {string} route @param {() => void} never */
function offer(words, route, never) {
  /** @param {Event} event */
  function decline(event) {
    never();
    control(event).parentElement?.remove();
    find(document, ".ways .primary")?.focus();
  }
  return h(
    "div",
    { class: "offer" },
    h("a", { href: route }, words),
    iconButton("close", t("learn.no_thanks"), decline),
  );
}

/** One at most, so that the two big buttons stay the page. */
function nextOffer() {
  if (pref("newcomer") === "yes")
    return offer(t("learn.offer"), "#/learn/ends", () => setScore("newcomer", "no"));
  if (me.wants_key && pref("keyOffer") === "yes")
    return offer(t("profile.offer"), "#/profile", () => setPref("keyOffer", "no"));
  return null;
}

const tables = h("section");

function listUnfinished() {
  const rows = tableRows();
  tables.hidden = !rows.length;
  tables.classList.toggle("unfinished", !tables.hidden);
  render(tables, h("h2", {}, t("front.unfinished")), h("ul", {}, rows));
}

addEventListener("me", listUnfinished);

/** The second big button: a table for friends to join, or else for those at this device. */
function withFriends() {
  const [friend, look] = [
    { kind: "open" },
    /** @type {const} */ ({ kind: "big", icon: "friends" }),
  ];
  if (!me.guests) return link(t("front.together"), "#/new/together", look);
  return button(t("front.friends"), newTable([friend, friend, friend], false), look);
}

export function open() {
  listUnfinished();
  /** @type {Record<string, boolean>} */
  const offered = { "#/join": me.guests, "#/club": me.club };
  const links = LINKS.filter(([, route]) => offered[route] ?? true);
  // Fetched while the player reads, so that the one tap deals at once.
  import("../room/room.js").catch(() => {});
  const fan = SHOWCASE.map((value, index) => h("span", { "--k": index - 3 }, card(value)));
  return h(
    "div",
    { class: "front" },
    iconButton("menu", t("settings.title"), () => dialog(t("settings.title"), settings())),
    h(
      "div",
      { class: "hero" },
      h("div", { class: "showcase", "aria-hidden": true }, fan),
      h("h1", { tabindex: -1 }, t("app.name")),
      h("p", {}, t("front.tagline")),
    ),
    h(
      "div",
      { class: "stack ways" },
      button(t("front.play"), playNow(), { kind: "primary big", icon: "play" }),
      withFriends(),
      nextOffer(),
      h(
        "nav",
        {},
        links.map(([words, route, icon]) => link(t(words), route, { icon, kind: "ghost" })),
      ),
      tables,
    ),
    h("div", { class: "credit" }, !me.guests && howToHost(), h("p", {}, t("front.credit"))),
  );
}
