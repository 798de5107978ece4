/** The club's page: finding a game, the listed tables, and the ways to the rest. */
import { way } from "../learn/frame.js";
import { api, me } from "../lib/api.js";
import { askForm, button, link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { rulesName, seatName } from "../lib/names.js";
import { announce } from "../lib/notices.js";
import { play } from "../lib/sound.js";
import { list, t } from "../lib/words.js";
import { frame, section, tableOpener } from "../pages/frame.js";
import { raise } from "../room/alerts.js";
import { livePage, needsServer } from "./frame.js";

/** @type {string | undefined} */
let typed;

/** @param {Trio.Club} club @param {Trio.Send} send */
function finding({ you, looking }, send) {
  /** @param {string} name */
  function seek(name) {
    typed = name;
    return send({ type: "seek", name });
  }
  const rated = me.tables.find(({ occasion }) => occasion?.kind === "rated");
  if (rated && you === "idle")
    return link(t("club.resume"), `#/t/${rated.id}`, { kind: "primary", icon: "play" });
  if (you === "idle") {
    const box = { maxlength: me.name_length, value: typed ?? me.name, autocomplete: "nickname" };
    return [
      h("p", {}, t("club.find_about")),
      looking > 0 && h("p", { class: "notice" }, t("club.looking", { count: looking })),
      askForm(t("lobby.name"), t("club.find"), seek, box),
    ];
  }
  return h(
    "div",
    { class: "stack" },
    h(
      "p",
      { class: "headline seeking" },
      icon("search"),
      t(looking > 1 ? "club.found" : "club.seeking"),
    ),
    you === "offered" && h("p", {}, t("club.nobody")),
    h(
      "div",
      { class: "buttons" },
      button(t("common.cancel"), () => send({ type: "seek", name: null })),
      you === "offered" &&
        button(t("club.take_bots"), () => send({ type: "take_bots" }), {
          kind: "primary",
          icon: "bot",
        }),
    ),
  );
}

/** @param {Trio.ListedTable} table */
function tableRow({ id, rules, seats, phase, free, rated }) {
  const bots = seats.filter(({ kind }) => kind === "bot").length;
  const people = seats.flatMap(({ kind }, seat) =>
    kind === "person" ? seatName(seats, seat) : [],
  );
  const who = list(bots ? [...people, t("night.with_bots", { count: bots })] : people);
  const state = free
    ? t("club.free", { count: free })
    : t(phase === "playing" ? "club.playing" : "club.full");
  const words = t(free ? "join.go" : "club.watch");
  const label = t("common.labelled", { label: words, text: who });
  return h(
    "li",
    { class: "row way", "data-key": id },
    h(
      "div",
      { class: "about" },
      h("strong", {}, rulesName(rules)),
      h("small", {}, h("bdi", {}, who)),
      h("small", {}, state, rated && ` · ${t("occasion.rated")}`),
    ),
    link(words, `#/t/${id}`, { kind: free ? "primary" : "", "aria-label": label }),
  );
}

/** @param {Trio.Club} club @param {() => unknown} openOne */
const listing = ({ tables, listed }, openOne) => [
  tables.length
    ? h("ul", { class: "rows" }, tables.map(tableRow))
    : h("p", {}, t("club.no_tables")),
  listed > tables.length &&
    h("p", { class: "hint" }, t("club.more", { count: listed - tables.length })),
  button(t("club.open"), openOne, { icon: "friends" }),
];

/** @param {Trio.PastNights} past */
const ways = ({ nights }) =>
  h(
    "ul",
    { class: "sheet rows" },
    me.gatherings.map(
      ({ page, id, title }) =>
        page === "night" && way(`#/night/${id}`, icon("flag"), title ?? "", t("night.title")),
    ),
    way("#/rating?board", icon("cup"), t("rating.leaderboard"), t("club.rating_about")),
    way("#/night", icon("calendar"), t("night.plan"), t("night.about")),
    way("#/result", icon("notes"), t("result.enter"), t("result.about")),
    nights.map(({ id, title }) =>
      way(`#/night/${id}`, icon("check"), title ?? "", t("night.past")),
    ),
  );

export async function open() {
  if (!me.guests) return needsServer(t("club.title"));
  /** @type {Trio.PastNights} */
  const past = await api("nights");
  const friend = { kind: "open" };
  const openOne = tableOpener(() => ({
    rules: { mode: "simple", players: 4, teams: false },
    seats: [{ kind: "person", name: me.name }, friend, friend, friend],
    listed: true,
  }));
  let was = "idle";
  return livePage("club", false, (/** @type {Trio.Club | Trio.Matched} */ club, send) => {
    if (club.type === "matched") {
      location.hash = `#/t/${club.table}`;
      raise(t("alert.dealt"), t("occasion.rated"));
      play("turn");
      return null;
    }
    if (club.you !== was && club.you !== "idle")
      announce(t(club.you === "offered" ? "club.nobody" : "club.seeking"));
    was = club.you;
    return frame(
      t("club.title"),
      { kind: "club" },
      h(
        "div",
        { class: "columns" },
        section(t("club.find"), finding(club, send)),
        section(t("club.tables"), listing(club, openOne)),
        ways(past),
      ),
    );
  });
}
