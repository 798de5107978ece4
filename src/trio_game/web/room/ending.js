/** The result: who won and why, every card, the evening's score, and what to do next. */
import { cardRow } from "../cards/card.js";
import { button, link } from "../lib/controls.js";
import { h, unseen } from "../lib/dom.js";
import { levelName, seatName, teamLetter, youOrName } from "../lib/names.js";
import { saveRecord, shareDeal } from "../lib/share.js";
import { list, t } from "../lib/words.js";
import { avatar } from "../table/avatar.js";
import { trioTiles } from "../table/seat.js";
import { tellWhy, tellWinners } from "../table/story.js";
import { counted, tellForfeits, wayOn } from "./counted.js";
import { askForSeat, requests } from "./guests.js";
import { reactionBar } from "./reactions.js";
import { dealButton, openSeats, sitForm } from "./seating.js";

/** @import {Live} from "./play.js" */

/** A result is about those who played, whoever has their seats by now. @param {Live} screen @returns {Live} */
export function asPlayed(screen) {
  const { table, game, you } = screen;
  if (!game.result?.seats) return screen;
  const cast = game.result.seats;
  // The same device may have seated somebody else since.
  const seats = you.seats.filter(
    ({ seat }) =>
      you.played?.includes(seat) && [null, table.seats[seat].name].includes(cast[seat].name),
  );
  return { ...screen, table: { ...table, seats: cast }, you: { ...you, seats } };
}

/** Who is seated for the next game, where that has changed. @param {Trio.Table} table @param {Trio.Seat[]} played */
function tellCompany({ seats }, played) {
  if (seats.every(({ kind, name }, at) => kind === played[at].kind && name === played[at].name)) {
    return null;
  }
  const names = seats.flatMap(({ kind }, seat) => (kind === "open" ? [] : seatName(seats, seat)));
  return h("p", { class: "hint" }, t("end.seated", { names: list(names) }));
}

/** @param {Live} screen @param {number} seat */
function seatRow(screen, seat) {
  const { table, game } = screen;
  const who = table.seats[seat];
  const team = game.teams?.findIndex((pair) => pair.includes(seat)) ?? null;
  const name = youOrName(screen, seat);
  const hand = game.hands[seat].filter((value) => value !== null);
  return h(
    "li",
    { class: "row", "data-seat": seat, "data-winner": game.result?.winners.includes(seat) },
    avatar(who, seat, team),
    h("bdi", { class: "name" }, name),
    team !== null && unseen(t("seat.team", { team: teamLetter(team) })),
    trioTiles(screen, seat),
    !table.practice &&
      table.hosted &&
      h("span", { class: "wins" }, t("seat.wins", { count: who.wins })),
    hand.length > 0 && cardRow(hand, "", game.highest),
  );
}

/** @param {Live} screen @param {Trio.Result} result @param {Trio.Send} send @param {boolean} watching */
function nextGame(screen, { next_level: level }, send, watching) {
  const { table, you } = screen;
  if (watching) return null;
  const onward = wayOn(screen);
  if (onward) return onward;
  const free = openSeats(table).length > 0 && !table.locked;
  if (!you.seats.length) return free ? sitForm(send, t("lobby.sit")) : askForSeat(screen, send);
  if (!you.host) return h("p", { class: "hint" }, t("end.host_deals"));
  return [
    level &&
      button(
        t("end.next_level", { level: levelName(level) }),
        () => send({ type: "start", level }),
        { kind: "primary" },
      ),
    dealButton(table, send, t("end.rematch"), level ? "" : "primary"),
  ];
}

/**
 * @param {Live} screen @param {Trio.Result} result @param {Trio.Send} send
 * @param {() => void} seeTable @param {boolean} watching @param {Trio.Child} toChat
 */
export function ending(screen, result, send, seeTable, watching, toChat) {
  const { table, game, you } = screen;
  const played = asPlayed(screen);
  const title = tellWinners(played, result.winners);
  const [own] = played.you.seats;
  const review = `#/review/${result.id}${own ? `?seat=${own.seat}` : ""}`;
  const left = game.table.flatMap((value) => value || []);
  const trios = result.numbers.map((value) =>
    cardRow([value, value, value], "fanned", game.highest),
  );
  return h(
    "section",
    {
      class: "sheet ending",
      "data-key": `ending ${game.number}`,
      "aria-label": title,
      tabindex: -1,
    },
    h(
      "div",
      { class: "stack verdict" },
      h("div", { class: "winning", "--n": trios.length }, trios),
      h("div", {}, h("h2", {}, title), h("p", {}, tellWhy(result))),
      tellForfeits(played, result),
      counted(screen, result),
      table.hosted && tellCompany(table, played.table.seats),
      table.hosted && table.rated && !table.alone && h("p", { class: "hint" }, t("rating.on")),
      h("div", { class: "buttons" }, nextGame(screen, result, send, watching)),
      h("div", { class: "stack requests" }, requests(screen, send)),
      you.seats.length > 0 && !table.alone && table.reactions && reactionBar(send),
      h(
        "div",
        { class: "buttons more" },
        result.id && [
          link(t(own ? "review.open" : "review.title"), review, { icon: "chart" }),
          link(t("replay.title"), `#/replay/${result.id}`, { icon: "repeat" }),
        ],
        button(t("end.see_table"), seeTable, { icon: "eye" }),
        you.host && button(t("end.change"), () => send({ type: "lobby" }), { icon: "sliders" }),
        result.id && [saveRecord(result.id), own && shareDeal(result.id, played.table.seats)],
        !watching && toChat,
        link(t("common.home"), "#/", { icon: "back" }),
      ),
    ),
    h(
      "div",
      { class: "reveal" },
      h(
        "h3",
        {},
        table.hosted
          ? table.practice
            ? t("end.practice")
            : t("end.cards", { count: table.scored })
          : t("end.players"),
      ),
      h(
        "ul",
        {},
        table.seats.map((_, seat) => seatRow(played, seat)),
        left.length > 0 &&
          h(
            "li",
            { class: "row" },
            h("span", { class: "name" }, t("table.cards")),
            cardRow(left, "", game.highest),
          ),
      ),
    ),
  );
}
