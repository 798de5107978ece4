/** The lobby's seats: who sits where, and the host's ways to change that. */
import { me } from "../lib/api.js";
import { askForm, button, DOUBLE_TAP_MS, iconButton, select } from "../lib/controls.js";
import { control, h } from "../lib/dom.js";
import { aidName, botName, owns, seatName, teamLetter, teamOf } from "../lib/names.js";
import { list, t } from "../lib/words.js";
import { bots, nameBox } from "../pages/fields.js";
import { avatar } from "../table/avatar.js";
import { askToRemove } from "./menu.js";

/** @param {Trio.Send} send @param {string} action @param {boolean} own whether it is the device's owner who sits */
export function sitForm(send, action, own = true) {
  const props = {
    maxlength: me.name_length,
    value: own ? me.name : null,
    autocomplete: own ? "nickname" : "off",
  };
  return askForm(
    t(own ? "lobby.name" : "lobby.their_name"),
    action,
    (name) => send({ type: "sit", name }),
    props,
  );
}

let unsaved = 0;

/** @param {Trio.Send} send @param {number} seat */
export function nameForm(send, seat) {
  /** @param {string} name */
  function rename(name) {
    clearTimeout(unsaved);
    return send({ type: "rename", seat, name });
  }
  /**
   * A name that was typed but not saved counts too. Saving removes this form, so it waits for the
   * tap that left the box to land.
   * @param {Event} event
   */
  function onchange(event) {
    const name = control(event).value.trim();
    if (name) unsaved = setTimeout(() => rename(name), DOUBLE_TAP_MS);
  }
  const props = { maxlength: me.name_length, autocomplete: "nickname", onchange };
  return askForm(t("lobby.name"), t("lobby.save"), rename, props);
}

/** @param {Trio.Table} table */
export const openSeats = (table) =>
  table.seats.flatMap(({ kind }, seat) => (kind === "open" ? [seat] : []));

/**
 * Deals, first seating a bot wherever a seat is still open.
 * @param {Trio.Table} table @param {Trio.Send} send @param {string} label @param {string} kind
 */
export function dealButton(table, send, label, kind) {
  const open = openSeats(table);
  async function deal() {
    for (const seat of open) if (!(await send({ type: "fill", seat, level: "casual" }))) return;
    await send({ type: "start" });
  }
  const words = open.length ? t("lobby.start_with_bots", { count: open.length }) : label;
  return button(words, deal, { kind, icon: "play" });
}

/** @param {Trio.Screen} screen @param {number} seat @param {Trio.Send} send */
function occupant({ table, you }, seat, send) {
  const { kind, name, level } = table.seats[seat];
  if (owns(you, seat)) {
    /** @param {Event} event */
    const onchange = (event) => send({ type: "rename", seat, name: control(event).value });
    const placeholder = t("lobby.name");
    return nameBox(seat, { class: "name", value: name, placeholder, onchange });
  }
  if (you.host && kind !== "person") {
    const label = t("seat.number", { number: seat + 1 });
    const named = (/** @type {string | null} */ bot) => (bot ? botName(bot) : t("seat.open"));
    return select(label, [null, ...bots()], named, level, (to) =>
      send({ type: "fill", seat, level: to }),
    );
  }
  return h(
    "bdi",
    { class: "name" },
    kind === "open" ? t("seat.open") : seatName(table.seats, seat),
  );
}

/** @param {Trio.Screen} screen @param {number} seat */
function notes({ table, you }, seat) {
  const { host, status, level, wins, kind, aid } = table.seats[seat];
  const team = teamOf(table.rules, seat);
  const all = [
    team !== null && t("seat.team", { team: teamLetter(team) }),
    me.guests && host && t("seat.host"),
    level && !you.host && botName(level),
    aid !== "none" && aidName(aid),
    status === "away" && t("status.away"),
    table.scored > 0 && kind !== "open" && t("seat.wins", { count: wins }),
  ];
  return list(
    all.flatMap((note) => (note ? [note] : [])),
    "unit",
  );
}

/** @param {Trio.Screen} screen @param {Trio.Send} send */
export function seating(screen, send) {
  const { table, you } = screen;
  const { players } = table.rules;
  const rows = table.seats.map((who, seat) => {
    const name =
      who.kind === "open" ? t("seat.number", { number: seat + 1 }) : seatName(table.seats, seat);
    const own = owns(you, seat);
    const down = () => send({ type: "exchange", seats: [seat, (seat + 1) % players] });
    const remove = () => (own ? send({ type: "leave", seat }) : askToRemove(screen, seat, send));
    const removable = own ? you.seats.length > 1 : you.host && who.kind === "person";
    return h(
      "li",
      { "data-seat": seat, "data-kind": who.kind },
      avatar(who, seat, teamOf(table.rules, seat)),
      h(
        "div",
        { class: "occupant" },
        occupant(screen, seat, send),
        h("small", {}, notes(screen, seat)),
      ),
      removable && iconButton("close", t("lobby.remove", { name }), remove),
      you.host && iconButton("down", t("lobby.move", { name }), down),
    );
  });
  return h("ol", { class: "seats" }, rows);
}
