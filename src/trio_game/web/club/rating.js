/** Your rating and, in a club, the leaderboard. */
import { asked } from "../learn/frame.js";
import { api, me } from "../lib/api.js";
import { askForm, button, link } from "../lib/controls.js";
import { h, reopen } from "../lib/dom.js";
import { levelName } from "../lib/names.js";
import { complain } from "../lib/notices.js";
import { moment, signed, t } from "../lib/words.js";
import { frame, section, tableOpener } from "../pages/frame.js";
import { ranking } from "./frame.js";
import { graph } from "./graph.js";

const RECENT = 5;

/** @param {Trio.Strength} strength */
const withMargin = ({ rating, margin }) => [rating, h("small", {}, ` ±${margin}`)];

/** It names a level only within the ladder's span. @param {Trio.OwnRating} own */
function tellLike({ rating, margin, like, anchors, settled }) {
  const level = levelName(like);
  if (!settled) return t("rating.provisional", { level });
  if (Math.abs(rating - anchors[like]) <= margin) return t("rating.like", { level });
  return t(rating > anchors[like] ? "rating.above" : "rating.below", { level });
}

/** @param {Trio.RatingChange} change */
const changeRow = ({ at, cause, before, mean }) =>
  h(
    "li",
    { class: "row" },
    h("span", { class: "about" }, t(`rating.cause.${cause}`), h("small", {}, moment(at))),
    h("strong", {}, signed(Math.round(mean) - Math.round(before))),
  );

/** @param {Trio.OwnRating} own */
function yours(own) {
  const bot = { kind: "bot", level: own.like };
  const playRated = tableOpener(() => ({
    rules: { mode: "simple", players: 3, teams: false },
    seats: [{ kind: "person", name: me.name }, bot, bot],
    rated: true,
    start: true,
  }));
  return h(
    "div",
    { class: "sheet stack" },
    asked().has("board") && h("h2", {}, t("rating.title")),
    own.games
      ? [
          h("p", { class: "rating" }, withMargin(own)),
          h("p", { class: "headline" }, tellLike(own)),
          graph(own),
          h("p", { class: "hint" }, t("rating.range", { count: own.games })),
          h("ol", { class: "rows" }, own.changes.slice(-RECENT).reverse().map(changeRow)),
        ]
      : h("p", {}, t("rating.none")),
    button(t("rating.play", { level: levelName(own.like) }), playRated, {
      kind: "primary",
      icon: "play",
    }),
    h("p", { class: "hint" }, t("rating.terms")),
    me.club && link(t("club.find"), "#/club", { icon: "search" }),
  );
}

/** @param {Trio.OwnRating} own @param {Trio.Leaderboard} board */
function leaderboard({ listed, games }, { leaders }) {
  const set = (/** @type {object} */ body) => api("rating", body).then(reopen, complain);
  const rows = leaders.map((leader, at) => ({
    cells: [at + 1, h("bdi", {}, leader.name), withMargin(leader), leader.games],
    you: leader.you,
  }));
  const headings = ["rank", "name", "rating", "games"].map((name) => t(`column.${name}`));
  const box = { maxlength: me.name_length, value: me.name, autocomplete: "nickname" };
  return section(
    t("rating.leaderboard"),
    h("p", { class: "hint" }, t("rating.board_about")),
    rows.length
      ? ranking(t("rating.leaderboard"), headings, rows)
      : h("p", {}, t("rating.board_empty")),
    listed && !games && h("p", {}, t("rating.board_later")),
    listed
      ? button(t("rating.unlist"), () => set({ listed: false }))
      : askForm(t("lobby.name"), t("rating.list"), (name) => set({ listed: true, name }), box),
  );
}

export async function open() {
  /** @type {Trio.OwnRating} */
  const own = await api("rating");
  const board = (me.club || own.listed) && leaderboard(own, await api("leaderboard"));
  const boardFirst = board && asked().has("board");
  /** @type {[string, string]} */
  const back = me.club ? ["#/club", t("club.title")] : ["#/games", t("history.title")];
  return frame(
    t(boardFirst ? "rating.leaderboard" : "rating.title"),
    { kind: board ? "club" : "slim", back },
    h("div", { class: "columns" }, boardFirst ? [board, yours(own)] : [yours(own), board]),
  );
}
