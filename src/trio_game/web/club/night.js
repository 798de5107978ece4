/** A club night, for those who play and for its organiser. */
import { download, me } from "../lib/api.js";
import { askForm, button, confirmFirst, iconButton, link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { announce, complain } from "../lib/notices.js";
import { ways } from "../lib/share.js";
import { list, t } from "../lib/words.js";
import { frame, section } from "../pages/frame.js";
import { goToNewTable, tableNumber } from "../room/follow.js";
import { livePage, needsServer } from "./frame.js";
import { nameOf, namesOf, ranks, summary, tellPhase } from "./standings.js";

/** @param {string} title @param {string} warning @param {Trio.Command} command @param {Trio.Send} send */
const wary = (title, warning, command, send) => () =>
  confirmFirst(title, warning, () => send(command));

/** @param {Trio.Night} night @param {Trio.Send} send */
function taking(night, send) {
  const { you, phase, standings } = night;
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
      ? link(t("night.to_table", { number: tableNumber(night) }), `#/t/${you.table}`, {
          kind: "primary",
          icon: "play",
        })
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
  /** @param {Trio.Entrant} entrant */
  function remove(entrant) {
    const [name, { number, left }] = [nameOf(entrant), entrant];
    if (!you.organiser || phase === "over" || left || number === you.number) return null;
    const [title, warning] = [t("lobby.remove", { name }), t("night.remove_about", { name })];
    return iconButton("close", title, wary(title, warning, { type: "remove", number }, send));
  }
  const save = () => download(`nights/${id}/standings.csv`, "standings", "csv").catch(complain);
  return section(
    t("night.standings"),
    ranks(night, night.standings, remove),
    h("p", { class: "hint" }, t("night.points_about")),
    round > 0 && button(t("night.csv"), save, { icon: "save" }),
  );
}

/** @param {Trio.Night} night @param {Trio.NightTable} table */
function tellOutcome(night, { ended, winners, bot_won }) {
  if (winners.length) return t("night.table_won", { names: namesOf(night, winners) });
  return t(bot_won ? "night.bot_won" : ended ? "night.no_winner" : "club.playing");
}

/** @param {Trio.Night} night @param {Trio.NightTable} table @param {Trio.Send} send */
function tableRow(night, table, send) {
  const { you, round, tables } = night;
  const { people, bots, ended } = table;
  const number = tables.indexOf(table) + 1;
  const title = t("common.labelled", {
    label: t("night.table", { number }),
    text: tellOutcome(night, table),
  });
  const who = [namesOf(night, people), bots > 0 && ` · ${t("night.with_bots", { count: bots })}`];
  const end = t("night.end_table", { number });
  const command = { type: "end_table", round, table: number - 1 };
  const own = people.includes(you.number ?? -1);
  return h(
    "li",
    { class: "row past", "data-key": number, "aria-current": own || null },
    h("span", { class: "about" }, h("strong", {}, title), h("small", {}, who)),
    you.organiser &&
      !ended &&
      button(t("night.end"), wary(end, t("night.end_about"), command, send), { "aria-label": end }),
  );
}

/** Those still playing come first. @param {Trio.Night} night @param {Trio.Send} send */
function tables(night, send) {
  const sorted = [...night.tables].sort((a, b) => Number(a.ended) - Number(b.ended));
  const rows = sorted.map((table) => tableRow(night, table, send));
  return section(t("night.round", { round: night.round }), h("ul", { class: "rows tables" }, rows));
}

/** @param {Trio.Night} night */
const invitation = ({ id, address, code }) =>
  section(
    t("invite.title"),
    ways(address, `/night/${id}`, code),
    link(t("invite.watch"), `#/night/${id}/watch`, {
      icon: "eye",
      kind: "plain",
      target: "_blank",
    }),
  );

/** @param {string} id */
export function open(id) {
  if (!me.guests) return needsServer(t("night.title"));
  let told = "";
  return livePage(`night/${id}`, false, (/** @type {Trio.Night} */ night, send) => {
    const { you, phase, round, title } = night;
    goToNewTable(night);
    const state = tellPhase(night);
    if (told && state !== told) announce(state);
    told = state;
    const going = phase !== "over";
    const actions = going && [you.organiser && organising(night, send), taking(night, send)];
    // What the organiser needs now comes before standings that may be long.
    const tablesFirst = you.organiser && phase === "playing";
    const later = [!tablesFirst && tables(night, send), going && invitation(night)];
    return frame(
      title,
      { kind: "club night" },
      h(
        "div",
        { class: "columns" },
        h(
          "div",
          { class: "stack" },
          h("div", { class: "sheet stack" }, summary(night), actions),
          going && !round && invitation(night),
          tablesFirst && tables(night, send),
        ),
        standings(night, send),
        round > 0 && h("div", { class: "stack" }, later),
      ),
    );
  });
}
