/** Your games: the list, the results, how your recall is changing, and taking it all away. */
import { api, download, me } from "../lib/api.js";
import { button, confirmFirst, link } from "../lib/controls.js";
import { h, unseen } from "../lib/dom.js";
import { levelName } from "../lib/names.js";
import { complain, toast } from "../lib/notices.js";
import { forget } from "../lib/prefs.js";
import { sendScores } from "../lib/scores.js";
import { explain, moment, percent, t } from "../lib/words.js";
import { frame, section } from "../pages/frame.js";
import { playNow } from "../pages/front.js";
import { plot } from "./chart.js";
import { loadGames } from "./file.js";
import { meter, working } from "./frame.js";
import { gameList } from "./past.js";
import { chooser, fileButton } from "./record.js";

/** A change in recall below this is no news. */
const STEADY = 0.05;

/** @param {Trio.History["levels"]} levels */
function results(levels) {
  const rows = levels.map(({ level, games, wins }) => [
    h("dt", {}, levelName(level)),
    h("dd", {}, meter(wins / games, "played"), t("history.wins", { wins, count: games })),
  ]);
  return section(
    t("history.levels"),
    rows.length ? h("dl", { class: "odds levels" }, rows) : h("p", {}, t("history.no_levels")),
    link(t("rating.title"), "#/rating", { icon: "cup" }),
  );
}

/** @param {Trio.Progress["trend"]} trend */
function tellTrend(trend) {
  if (!trend) return t("history.too_few");
  const change = trend.lately - trend.earlier;
  const key = Math.abs(change) < STEADY ? "steady" : change > 0 ? "rising" : "falling";
  return t(`history.${key}`, { earlier: percent(trend.earlier), lately: percent(trend.lately) });
}

/** @param {Trio.Progress} progress */
function recall({ recall: games, trend, recurring }) {
  const columns = games
    .filter((game) => game.tested)
    .map(({ id, finished, tested, recalled }) => {
      const label = t("history.recall_game", { when: moment(finished), recalled, tested });
      const props = {
        title: label,
        "--played": recalled / tested,
        "--best": 1,
      };
      const share = h("small", { "aria-hidden": true }, `${recalled}/${tested}`);
      return h(
        "li",
        {},
        h(
          "a",
          { href: `#/review/${id}`, ...props },
          h("span", { class: "column" }),
          share,
          unseen(label),
        ),
      );
    });
  return [
    h("p", { class: trend ? "headline" : null }, tellTrend(trend)),
    columns.length > 0 && plot(columns),
    h("p", { class: "hint" }, t("history.recall_about")),
    recurring && [
      h(
        "p",
        {},
        t("history.recurring", {
          verdict: t(`verdict.${recurring.kind}`),
          times: recurring.times,
          count: recurring.games,
        }),
      ),
      link(
        t("history.train", { kind: t(`puzzle.kind.${recurring.puzzle}`) }),
        `#/puzzles/${recurring.puzzle}`,
        { kind: "primary", icon: "puzzle" },
      ),
    ],
  ];
}

/** It reviews up to thirty games, so the page does not wait for it. */
function progress() {
  const element = h("div", { class: "stack recall" }, working());
  api("history/progress")
    .then(recall, (error) => h("p", { class: "fault" }, explain(error)))
    .then((content) => element.replaceChildren(h("div", { class: "stack" }, content)));
  return section(t("history.recall"), element);
}

async function erase() {
  if (!(await api("history", undefined, "DELETE").catch(complain))) return;
  forget();
  // Only a new page is sure to hold no review, record or name.
  history.replaceState({ erased: true }, "");
  location.reload();
}

async function save() {
  await sendScores();
  await download("history/download", "history").catch(complain);
}

function data() {
  const warning = t(me.guests ? "history.delete_warning" : "history.delete_here");
  const ask = () => confirmFirst(t("history.delete"), warning, erase);
  return section(
    t("history.data"),
    h("p", { class: "hint" }, t(me.guests ? "history.data_about" : "history.data_here")),
    me.guests && link(t("profile.title"), "#/profile", { icon: "devices" }),
    h(
      "div",
      { class: "buttons more" },
      button(t("history.download"), save, { icon: "save" }),
      fileButton(t("history.load"), loadGames, { icon: "file" }),
      button(t("history.delete"), ask, { icon: "close" }),
    ),
  );
}

export async function open() {
  /** @type {Trio.History} */
  const first = await api("history");
  if (history.state?.erased) {
    history.replaceState(null, "");
    toast(t("history.deleted"));
  }
  const nothing = () =>
    h(
      "div",
      { class: "sheet stack" },
      h("p", {}, t("history.empty")),
      button(t("front.play"), playNow(), { kind: "primary", icon: "play" }),
      me.guests && link(t("profile.played_before"), "#/link", { kind: "plain" }),
    );
  const rest = [section(t("record.title"), chooser()), data()];
  if (!first.total) return frame(t("history.title"), { kind: "slim" }, nothing(), rest);
  return frame(
    t("history.title"),
    { kind: "review" },
    h("div", { class: "overview" }, results(first.levels), progress()),
    gameList(
      first,
      (page) => api(`history?page=${page}`).catch(complain),
      ({ id }, page, label, look) => link(label, `#/${page}/${id}`, look),
    ),
    h("div", { class: "columns" }, rest),
  );
}
