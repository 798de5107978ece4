/** Latecomers: asking for a seat, and the host's answer. */
import { me } from "../lib/api.js";
import { askForm, button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { seatName } from "../lib/names.js";
import { t } from "../lib/words.js";

/** @param {Trio.Screen} screen @param {Trio.Send} send */
export function askForSeat({ table, you }, send) {
  if (you.asking) {
    const withdraw = button(t("guest.withdraw"), () => send({ type: "ask", name: null }));
    return h("div", { class: "stack" }, h("p", {}, t("guest.asked")), withdraw);
  }
  const box = { maxlength: me.name_length, value: me.name, autocomplete: "nickname" };
  const absent = table.seats.some(({ status }) => status !== "here");
  return h(
    "div",
    { class: "stack" },
    askForm(t("lobby.name"), t("guest.ask"), (name) => send({ type: "ask", name }), box),
    h("p", { class: "hint" }, t(absent ? "guest.lost_seat" : "guest.about")),
  );
}

/** What the host can give now; a seat of `null` is a new one. @param {Trio.Table} table */
function offers({ seats, rules, phase }) {
  /** @type {[label: string, seat: number | null][]} */
  const found = seats.flatMap(({ status }, seat) =>
    status === "here" ? [] : [[t("guest.seat_of", { name: seatName(seats, seat) }), seat]],
  );
  if (phase === "playing") return found;
  const bot = seats.findLastIndex(({ kind }) => kind === "bot");
  if (bot >= 0) found.push([t("guest.bot_seat"), bot]);
  const grows = me.setups.some(
    ({ mode, teams, players }) =>
      mode === rules.mode && teams === rules.teams && players > rules.players,
  );
  if (seats.some(({ kind }) => kind === "open")) found.push([t("guest.open_seat"), null]);
  else if (grows) found.push([t("guest.new_seat"), null]);
  return found;
}

/** Who has asked: the host gets a button for each seat that they could have. @param {Trio.Screen} screen @param {Trio.Send} send */
export function requests({ table, you }, send) {
  if (!you.seats.length) return [];
  const seats = offers(table);
  const none = t(table.phase === "playing" ? "guest.after_game" : "error.table_full");
  return table.asking.map((name) => {
    const title = t("guest.asks", { name });
    const buttons = seats.map(([label, seat]) =>
      button(label, () => send({ type: "admit", name, seat })),
    );
    const no = button(t("guest.turn_away"), () => send({ type: "turn_away", name }));
    const answer = [
      !seats.length && h("p", { class: "hint" }, none),
      h("div", { class: "buttons" }, buttons, no),
    ];
    const props = { class: "notice stack", role: "group", "aria-label": title, "data-key": name };
    return h("div", props, h("strong", {}, title), you.host && answer);
  });
}
