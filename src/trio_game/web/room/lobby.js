/** Before a game: inviting, seating, and the host's choices. */
import { me } from "../lib/api.js";
import { iconButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { goal, rulesName } from "../lib/names.js";
import { t } from "../lib/words.js";
import { accessFields, aidFields, optionFields, ratedField, seatField } from "../pages/fields.js";
import { frame, section } from "../pages/frame.js";
import { ruleFields } from "../pages/variants.js";
import { hasChat } from "./chat.js";
import { askForSeat, requests } from "./guests.js";
import { invite } from "./invite.js";
import { dealButton, nameForm, openSeats, seating, sitForm } from "./seating.js";

/** @param {Trio.Table} table @param {Trio.Send} send */
function hostChoices(table, send) {
  return section(
    t("setup.game"),
    ruleFields(table.rules, (rules) => send({ type: "setup", rules })),
    seatField(t("setup.first"), table.seats, t("setup.draw"), table.first, (first) =>
      send({ type: "setup", first }),
    ),
    optionFields(table.options, (change) => send({ type: "options", ...change })),
    ratedField(table, (rated) => send({ type: "terms", rated })),
    accessFields(table, send),
  );
}

/** @param {Trio.Screen} screen @param {Trio.Send} send @param {import("./menu.js").Menu} menu @param {boolean} watching */
export function lobby(screen, send, menu, watching) {
  const { table, you } = screen;
  const nameless = you.seats.length === 1 && table.seats[you.seats[0].seat].name === null;
  const seated = you.seats.length > 0;
  const room = openSeats(table).length > 0 && !watching;
  const waiting = t(
    seated || watching ? "lobby.host_starts" : table.locked ? "error.table_locked" : "lobby.full",
  );
  const joining = room && !seated && !table.locked;
  // A guest first wants to see who is in.
  const guest = !you.host && !watching;
  // With no seat to offer, the menu has it.
  const invitation =
    me.guests && (room || watching) && section(t("invite.title"), invite(table, watching));
  return frame(
    rulesName(table.rules),
    { kind: "lobby", corner: iconButton("menu", t("menu.title"), () => menu.open()) },
    joining && section(t(table.listed ? "club.sit" : "lobby.join"), sitForm(send, t("lobby.sit"))),
    !joining && !seated && !watching && section(t("guest.ask"), askForSeat(screen, send)),
    nameless && room && section(t("lobby.who"), nameForm(send, you.seats[0].seat)),
    h(
      "div",
      { class: "columns" },
      !guest && invitation,
      h(
        "div",
        { class: "stack" },
        section(
          t("setup.seats"),
          h("div", { class: "stack requests" }, requests(screen, send)),
          seating(screen, send),
          table.rules.teams && h("p", { class: "hint" }, t("setup.teams_hint")),
          room &&
            seated &&
            h(
              "details",
              { "data-key": you.seats.length },
              h("summary", {}, t("lobby.add_person")),
              sitForm(send, t("lobby.add"), false),
            ),
          you.host && aidFields(table.seats, (seat, aid) => send({ type: "aid", seat, aid })),
          table.spectators > 0 &&
            h("p", { class: "hint" }, t("lobby.spectators", { count: table.spectators })),
        ),
        !watching && hasChat(screen) && section(t("chat.title"), menu.chat.panel(screen)),
      ),
      guest && invitation,
      you.host
        ? hostChoices(table, send)
        : section(
            t("setup.game"),
            h("p", {}, goal(table.rules)),
            table.rated &&
              h(
                "p",
                { class: "notice" },
                h("strong", {}, t("occasion.rated")),
                h("br"),
                t("rating.terms"),
              ),
          ),
    ),
    !joining &&
      h(
        "div",
        { class: "footer" },
        you.host ? dealButton(table, send, t("setup.deal"), "primary big") : h("p", {}, waiting),
      ),
  );
}
