/** Latecomers: asking for a seat, and the host's answer. */
import { me } from "../lib/api.js";
import { askForm, button, confirmFirst } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { seatName } from "../lib/names.js";
import { t } from "../lib/words.js";
import { tellSeatGiven } from "./news.js";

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
    you.given_away && h("p", {}, tellSeatGiven(you.given_away)),
    askForm(t("lobby.name"), t("guest.ask"), (name) => send({ type: "ask", name }), box),
    h("p", { class: "hint" }, t(absent ? "guest.lost_seat" : "guest.about")),
  );
}

/** The seats that cost no person theirs; `null` is a new one. @param {Trio.Table} table */
function spareSeats({ seats, rules, phase }) {
  /** @type {[label: string, seat: number | null][]} */
  const found = [];
  if (phase === "playing") return found;
  const bot = seats.findLastIndex(({ kind }) => kind === "bot");
  if (bot >= 0) found.push([t("guest.bot_seat"), bot]);
  const grows = me.setups.some(
    ({ mode, teams, players }) =>
      mode === rules.mode && teams === rules.teams && players > rules.players,
  );
  if (seats.some(({ kind }) => kind === "open")) found.push([t("guest.open_seat"), null]);
  else if (grows && !rules.highest) found.push([t("guest.new_seat"), null]);
  return found;
}

/** A button for each seat that the host can give now. @param {Trio.Table} table @param {string} name @param {Trio.Send} send */
function offers(table, name, send) {
  /** @param {number | null} seat */
  const admit =
    (seat, all = false) =>
    () =>
      send({ type: "admit", name, seat, all });
  /** @param {string} label @param {string} warning @param {() => void} act */
  const wary = (label, warning, act) => button(label, () => confirmFirst(label, warning, act));
  const buttons = spareSeats(table).map(([label, seat]) => button(label, admit(seat)));
  table.seats.forEach((who, seat) => {
    if (who.status === "here" || (table.occasion && table.phase === "playing")) return;
    const was = seatName(table.seats, seat);
    const label = t("guest.seat_of", { name: was });
    if (who.name?.toLowerCase() !== name.toLowerCase()) {
      buttons.push(wary(label, t("guest.seat_warning", { name, was }), admit(seat)));
      return;
    }
    if (who.shared)
      buttons.unshift(
        wary(t("guest.all_seats"), t("guest.all_warning", { name }), admit(seat, true)),
      );
    buttons.unshift(button(label, admit(seat)));
  });
  return buttons;
}

/** Who has asked, with the host's answers. @param {Trio.Screen} screen @param {Trio.Send} send */
export function requests({ table, you }, send) {
  if (!you.seats.length) return [];
  const none = t(table.phase === "playing" ? "guest.after_game" : "error.table_full");
  return table.asking.map((name) => {
    const title = t("guest.asks", { name });
    const buttons = offers(table, name, send);
    const no = button(t("guest.turn_away"), () => send({ type: "turn_away", name }));
    const answer = [
      !buttons.length && h("p", { class: "hint" }, none),
      h("div", { class: "buttons" }, buttons, no),
    ];
    const props = { class: "notice stack", role: "group", "aria-label": title, "data-key": name };
    return h("div", props, h("strong", {}, title), you.host && answer);
  });
}
