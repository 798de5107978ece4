/** What has changed among the people at a table, from one screen to the next. */
import { aidName, seatName } from "../lib/names.js";
import { announce, toast } from "../lib/notices.js";
import { has, list, t } from "../lib/words.js";

/** Longer than other news, since nothing on the table shows it. */
const RESTART_MS = 10_000;

/** @param {Trio.Table} table */
const people = ({ seats }) => seats.filter(({ kind }) => kind === "person");

/** The people who were not there before. @param {Trio.Table} before @param {Trio.Table} table */
export function arrivals(before, table) {
  // A new name alone is no arrival.
  if (people(table).length <= people(before).length) return [];
  return table.seats.flatMap((who, seat) => {
    const both = people(before).some(({ name }) => name === who.name);
    return who.kind === "person" && !both ? [{ name: seatName(table.seats, seat) }] : [];
  });
}

/** The names newly asking for a seat. @param {Trio.Table} before @param {Trio.Table} table */
export const askers = (before, table) =>
  table.asking.filter((name) => !before.asking.includes(name));

/** @param {Trio.Screen} screen */
export const prompted = ({ you }) => you.seats.some((own) => own.prompt);

/** @param {Trio.SeatGiven} given */
export function tellSeatGiven({ seat, name, was, same, others }) {
  if (!same)
    return t("news.seat_given", { name, was: was ?? t("seat.player", { number: seat + 1 }) });
  const names = [name, ...others.filter((each) => each !== null)];
  return t(names.length > 1 ? "news.seats_given_back" : "news.seat_given_back", {
    name,
    names: list(names),
  });
}

/** @param {Trio.News} news @param {Trio.You} [you] */
export function tellNews({ code, params }, you) {
  if (code === "turned_away") return params.name === you?.asking && toast(t("error.turned_away"));
  if (code === "restart") return toast(t("news.restart", { count: params.minutes }), RESTART_MS);
  if (code !== "seat_given") return has(`news.${code}`) && toast(t(`news.${code}`));
  toast(tellSeatGiven(/** @type {Trio.SeatGiven} */ (params)));
}

/** @param {Trio.Table} before @param {Trio.Screen} screen */
export function announceNews(before, { table, you }) {
  for (const name of askers(before, table)) {
    (you.host ? toast : announce)(t("guest.asks", { name }));
  }
  if (table.rated !== before.rated && !you.host) toast(t(table.rated ? "rating.on" : "rating.off"));
  for (const who of arrivals(before, table)) announce(t("lobby.arrived", who));
  // In view too, since a bot takes the seat under a name of its own.
  for (const who of arrivals(table, before)) toast(t("lobby.left", who));
  table.seats.forEach((now, seat) => {
    const was = before.seats[seat];
    if (now.kind !== "person" || was?.kind !== "person" || was.name !== now.name) return;
    const params = { name: seatName(table.seats, seat), aid: aidName(now.aid) };
    if (now.aid !== was.aid) announce(t(now.aid === "none" ? "aid.dropped" : "aid.has", params));
    if (now.status !== was.status) announce(t(`lobby.now.${now.status}`, params));
  });
}
