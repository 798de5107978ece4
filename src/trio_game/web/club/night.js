/** A club night, for those who play, for its organiser, and on a shared screen. */
import { download, me } from "../lib/api.js";
import { askForm, button, confirmFirst, iconButton, link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { rulesName } from "../lib/names.js";
import { announce, complain } from "../lib/notices.js";
import { ways } from "../lib/share.js";
import { decimal, list, t } from "../lib/words.js";
import { frame, section } from "../pages/frame.js";
import { goToNewTable } from "../room/follow.js";
import { livePage, needsServer, ranking } from "./frame.js";

/** @param {Trio.Entrant} entrant */
const nameOf = ({ name, number }) => name ?? t("seat.player", { number: number + 1 });

/** @param {Trio.Night} night @param {number[]} numbers */
const namesOf = ({ standings }, numbers) =>
  list(standings.filter(({ number }) => numbers.includes(number)).map(nameOf));

/** @param {Trio.Night} night */
function tellPhase(night) {
  const { phase, round, rounds, standings } = night;
  if (phase !== "over") return t(`night.phase.${phase}`, { round, rounds });
  const best = standings.filter(({ rank }) => rank === 1).map(({ number }) => number);
  if (!round || best.length === standings.length) return t("error.night_over");
  return t("night.won", { names: namesOf(night, best), count: best.length });
}

/** @param {string} title @param {string} warning @param {Trio.Command} command @param {Trio.Send} send */
const wary = (title, warning, command, send) => () =>
  confirmFirst(title, warning, () => send(command));

/** @param {Trio.Night} night @param {Trio.Send} send */
function taking({ you, phase, standings }, send) {
  const own = standings.find(({ number }) => number === you.number);
  if (!own || own.left) {
    const box = {
      maxlength: me.name_length,
      value: own?.name ?? me.name,
      autocomplete: "nickname",
    };
    const action = t(you.organiser ? "night.play_too" : "night.join");
    return askForm(t("lobby.name"), action, (name) => send({ type: "join", name }), box);
  }
  const leave = wary(
    t("night.leave"),
    t(you.playing ? "night.leave_playing" : "night.leave_about"),
    { type: "leave" },
    send,
  );
  return h(
    "div",
    { class: "stack" },
    you.playing
      ? link(t("night.to_table"), `#/t/${you.table}`, { kind: "primary", icon: "play" })
      : h("p", {}, t(phase === "playing" && !you.table ? "night.late" : "night.waiting")),
    button(t("night.leave"), leave, { kind: "plain" }),
  );
}

/** @param {Trio.Night} night @param {Trio.Send} send */
function organising({ phase, round, standings }, send) {
  const next = { type: "next_round", round: round + 1 };
  const away = standings.filter(({ left, here }) => !left && !here).map(nameOf);
  const words = t("night.start", { round: next.round });
  const start = away.length
    ? wary(words, t("night.start_anyway", { names: list(away) }), next, send)
    : () => send(next);
  return h(
    "div",
    { class: "buttons" },
    phase !== "playing" && button(words, start, { kind: "primary", icon: "play" }),
    button(
      t("night.finish"),
      wary(t("night.finish"), t("night.finish_about"), { type: "finish" }, send),
      { icon: "flag" },
    ),
  );
}

/** @param {Trio.Night} night @param {Trio.Send} send */
function standings(night, send) {
  const { id, you, phase, round } = night;
  const removing = you.organiser && phase !== "over";
  const rows = night.standings.map((entrant) => {
    const { number, rank, wins, points, left, here } = entrant;
    const name = nameOf(entrant);
    const note = phase !== "over" && (left ? t("night.left") : !here && t("status.away"));
    const title = t("lobby.remove", { name });
    const remove = wary(title, t("night.remove_about", { name }), { type: "remove", number }, send);
    const who = h(
      "div",
      { class: "row" },
      h("span", { class: "about" }, h("bdi", {}, name), note && h("small", {}, note)),
      removing && !left && number !== you.number && iconButton("close", title, remove),
    );
    const cells = [round ? rank : "", who, wins, decimal(Math.round(100 * points) / 100)];
    return { cells, you: number === you.number };
  });
  const headings = ["rank", "name", "wins", "points"].map((name) => t(`column.${name}`));
  const save = () => download(`nights/${id}/standings.csv`, "standings.csv").catch(complain);
  return section(
    t("night.standings"),
    rows.length
      ? h("div", { class: "ranks" }, ranking(t("night.standings"), headings, rows))
      : h("p", {}, t("night.nobody")),
    h("p", { class: "hint" }, t("night.points_about")),
    round > 0 && button(t("night.csv"), save, { icon: "save", kind: "own" }),
  );
}

/** @param {Trio.Night} night @param {Trio.Send} send */
function tables(night, send) {
  const { you, round } = night;
  const rows = night.tables.map(({ people, bots, ended, winners }, table) => {
    const title = t("night.table", { number: table + 1 });
    const won = winners.length > 0 && t("night.table_won", { names: namesOf(night, winners) });
    const end = t("night.end_table", { number: table + 1 });
    const command = { type: "end_table", round, table };
    return h(
      "li",
      { class: "row past" },
      h(
        "span",
        { class: "about" },
        h(
          "strong",
          {},
          t("common.labelled", {
            label: title,
            text: won || t(ended ? "night.ended" : "club.playing"),
          }),
        ),
        h(
          "small",
          {},
          namesOf(night, people),
          bots > 0 && ` · ${t("night.with_bots", { count: bots })}`,
        ),
      ),
      you.organiser &&
        !ended &&
        iconButton("flag", end, wary(end, t("night.end_about"), command, send)),
    );
  });
  return section(t("night.round", { round }), h("ul", { class: "rows tables" }, rows));
}

/** @param {string} id @param {string} [watch] */
export function open(id, watch) {
  if (!me.guests) return needsServer(t("night.title"));
  let told = "";
  return livePage(`night/${id}`, Boolean(watch), (/** @type {Trio.Night} */ night, send) => {
    const { you, phase, round, rounds, title, rules, address, code } = night;
    goToNewTable(night);
    const state = tellPhase(night);
    if (told && state !== told) announce(state);
    told = state;
    const going = phase !== "over";
    const summary = h(
      "div",
      { class: "sheet stack" },
      h("p", { class: "headline" }, state),
      h("p", { class: "hint" }, rulesName(rules), " · ", t("night.rounds", { count: rounds })),
      going && !watch && [you.organiser && organising(night, send), taking(night, send)],
    );
    const invitation =
      going &&
      section(
        t("invite.title"),
        ways(address, `/night/${id}`, code),
        !watch &&
          link(t("invite.watch"), `#/night/${id}/watch`, {
            icon: "eye",
            kind: "plain",
            target: "_blank",
          }),
      );
    return frame(
      title,
      { kind: `club night ${watch ? "shared" : ""}` },
      h(
        "div",
        { class: "columns" },
        h("div", { class: "stack" }, summary, !round && invitation),
        standings(night, send),
        round > 0 && h("div", { class: "stack" }, tables(night, send), invitation),
      ),
    );
  });
}
