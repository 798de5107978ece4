/** The result of a game with real cards: entering it, and each player confirming it. */
import { api, me } from "../lib/api.js";
import { button, confirmFirst, field, link } from "../lib/controls.js";
import { control, find, h, range, render } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { rulesName, seatName, teamOf } from "../lib/names.js";
import { complain, toast } from "../lib/notices.js";
import { ways } from "../lib/share.js";
import { list, moment, t } from "../lib/words.js";
import { nameBox } from "../pages/fields.js";
import { frame, once, problem, section } from "../pages/frame.js";
import { ruleFields } from "../pages/variants.js";
import { ratingChange } from "../room/counted.js";
import { avatar } from "../table/avatar.js";
import { needsServer } from "./frame.js";

const POLL_MS = 3000;

/** @type {() => {kind: string, back: [string, string]}} */
const look = () => ({ kind: "club", back: ["#/club", t("club.title")] });

function entering() {
  let rules = { mode: "simple", players: 4, teams: false };
  /** @type {number | null} */
  let winner = null;
  const names = [me.name ?? ""];
  const root = h("div");

  const send = once(async () => {
    const made = await api("results", { rules, names: names.slice(0, rules.players), winner });
    location.replace(`#/result/${made.id}`);
  });

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    if (winner === null) toast(t("result.choose_winner"));
    else send();
  }

  /** @param {number} seat */
  function seatRow(seat) {
    /** @param {Event} event */
    function oninput(event) {
      names[seat] = control(event).value;
      draw();
    }
    const placeholder = t(seat ? "lobby.their_name" : "lobby.name");
    const box = nameBox(seat, { value: names[seat] ?? "", placeholder, required: true, oninput });
    return h(
      "li",
      {},
      avatar({ kind: "person", name: names[seat] }, seat, teamOf(rules, seat)),
      h("div", { class: "occupant" }, box),
    );
  }

  function draw() {
    const seats = range(rules.players);
    const side = (/** @type {number} */ seat) =>
      seats.filter((at) => (teamOf(rules, at) ?? at) === seat);
    const sides = seats.filter((seat) => side(seat).length);
    // Numbered, since two names may be alike.
    const named = (/** @type {number} */ at) => `${at + 1}. ${names[at] ?? ""}`;
    const sideName = (/** @type {number | null} */ seat) =>
      seat === null ? t("result.choose") : list(side(seat).map(named));
    if (!sides.includes(winner ?? 0)) winner = null;
    /** @param {Trio.Rules} to */
    function setRules(to) {
      rules = to;
      draw();
    }
    // A result is always rated.
    const game = ruleFields(rules, setRules, { house: false });
    const people = h(
      "form",
      { class: "stack", onsubmit },
      h("ol", { class: "seats" }, seats.map(seatRow)),
      rules.teams && h("p", { class: "hint" }, t("setup.teams_hint")),
      field(t("result.winner"), [null, ...sides], sideName, winner, (to) => {
        winner = to;
      }),
      h("p", { class: "hint" }, t("result.about")),
      h("button", { class: "button primary" }, t("result.send")),
    );
    const columns = h(
      "div",
      { class: "columns" },
      section(t("setup.game"), game),
      section(t("result.who"), people),
    );
    render(root, frame(t("result.enter"), look(), columns));
  }

  draw();
  return root;
}

/** @param {Trio.Report} report @param {(report: Trio.Report) => void} show */
function confirming({ id, code, rules, made, seats, yours, counted }, show) {
  const winners = list(seats.flatMap(({ won }, seat) => (won ? seatName(seats, seat) : [])));
  const verdict = t("night.table_won", { names: winners });
  const rows = seats.map(({ confirmed }, seat) => {
    const name = seatName(seats, seat);
    const title = t("result.i_am", { name });
    const confirm = () => api(`results/${id}`, { seat }).then(show, complain);
    const ask = () => confirmFirst(title, t("result.confirm_about", { verdict }), confirm);
    return h(
      "li",
      { class: "row past" },
      h("bdi", { class: "about" }, name),
      confirmed
        ? h("span", { class: "tag done" }, icon("check"), t("result.confirmed"))
        : yours === null
          ? button(title, ask)
          : h("small", {}, t("result.unconfirmed")),
    );
  });
  const drop = () =>
    api(`results/${id}`, undefined, "DELETE").then(() => location.replace("#/club"), complain);
  const sheet = h(
    "div",
    { class: "sheet stack" },
    h("p", { class: "headline" }, verdict),
    h("p", { class: "hint" }, rulesName(rules), " · ", moment(made)),
    h("ul", { class: "rows tables" }, rows),
    h("p", {}, t(counted ? "result.counted" : "result.pending")),
    yours !== null &&
      (counted
        ? [ratingChange(id), link(t("club.title"), "#/club")]
        : button(
            t("result.withdraw"),
            () => confirmFirst(t("result.withdraw"), t("result.withdraw_about"), drop),
            { kind: "plain" },
          )),
  );
  const invitation =
    !counted &&
    yours !== null &&
    section(t("result.send"), ways(me.address, `/result/${id}`, code));
  return frame(t("result.title"), look(), h("div", { class: "columns" }, sheet, invitation));
}

/** @param {string} [id] */
export async function open(id) {
  if (!me.guests) return needsServer(t("result.title"));
  if (!id) return entering();
  const root = h("div");
  let timer = 0;
  /** @param {Trio.Report} report */
  function show(report) {
    render(root, confirming(report, show));
    if (document.activeElement === document.body) find(root, "h1")?.focus({ preventScroll: true });
    clearTimeout(timer);
    if (!report.counted) timer = setTimeout(poll, POLL_MS);
  }
  function poll() {
    if (!root.isConnected) return;
    api(`results/${id}`).then(show, (error) => {
      if (error.code === "no_such_result") return root.replaceChildren(problem(error));
      timer = setTimeout(poll, POLL_MS);
    });
  }
  show(await api(`results/${id}`));
  return root;
}
