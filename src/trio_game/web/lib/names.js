/** What seats, bots and setups are called. */
import { me } from "./api.js";
import { has, t } from "./words.js";

/** @param {{name?: string | null}[]} seats @param {number} seat */
export const seatName = (seats, seat) => seats[seat].name ?? t("seat.player", { number: seat + 1 });

/** The seat that is called "you": none for a spectator, an onlooker or a shared device. @param {Trio.Company} company */
export const soleSeat = ({ you }) =>
  you.seats.length === 1 && !you.onlooker ? you.seats[0].seat : null;

/** Which form of a sentence is about the seat. @param {Trio.Company} company @param {number} seat */
export const person = (company, seat) => (seat === soleSeat(company) ? "you" : "other");

/** @param {Trio.Company} company @param {number} seat */
export const youOrName = (company, seat) =>
  seat === soleSeat(company) ? t("seat.you") : seatName(company.table.seats, seat);

/** Whether the seat is played on this device. @param {Trio.Company["you"]} you @param {number} seat */
export const owns = (you, seat) => you.seats.some((own) => own.seat === seat);

/** @param {string} level */
export const levelName = (level) => (has(`level.${level}`) ? t(`level.${level}`) : level);

/** @param {string} level */
export const botName = (level) => t("seat.bot", { level: levelName(level) });

/** @param {string} aid */
export const aidName = (aid) => t(`aid.${aid}`);

/** @param {Trio.Rules} rules */
export const rulesName = ({ mode, players, teams }) =>
  t(teams ? "rules_name.teams" : "rules_name.solo", { mode: t(`mode.${mode}`), count: players });

/** The seat's team, or null in a game without teams. @param {Trio.Rules} rules @param {number} seat */
export function teamOf({ players, teams }, seat) {
  const setup = teams && me.setups.find((each) => each.teams && each.players === players);
  return setup ? setup.sides.findIndex((side) => side.includes(seat)) : null;
}

/** @param {number} team */
export const teamLetter = (team) => "ABC"[team];

/** Digits in groups that are easy to say aloud. @param {string} code */
export const spaced = (code) => `${code.slice(0, code.length / 2)} ${code.slice(code.length / 2)}`;
