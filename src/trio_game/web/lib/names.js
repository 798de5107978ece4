/** What seats, bots and setups are called. */
import { me } from "./api.js";
import { has, t } from "./words.js";

/** @param {{name?: string | null}[]} seats @param {number} seat */
export const seatName = (seats, seat) => seats[seat].name ?? t("seat.player", { number: seat + 1 });

/** The seat that is called "you": none for a spectator, an onlooker or a shared device. @param {Trio.Company} company */
export const soleSeat = ({ you }) =>
  you.seats.length === 1 && !you.onlooker ? you.seats[0].seat : null;

/** The same test, by a game's list of the player's seats. @param {number[]} yours @param {number | null} seat */
export const isYou = (yours, seat) => yours.length === 1 && yours[0] === seat;

/** Whether a hand shows only while it is held. @param {Trio.Company["you"]} you */
export const sharing = (you) => you.seats.length > 1 || Boolean(you.wasShared);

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

/** Whom a game was with: other people by name, and each level of bot once. @param {Trio.Seat[]} seats @param {number[]} yours */
export function company(seats, yours) {
  const names = seats.flatMap(({ kind, level }, seat) => {
    if (kind === "open" || isYou(yours, seat)) return [];
    return level ? botName(level) : seatName(seats, seat);
  });
  return [...new Set(names)];
}

/** Whether every person at a table is on this device. @param {Trio.Seat[]} seats @param {number[]} yours */
export const onlyDevice = (seats, yours) =>
  seats.every(({ kind }, seat) => kind !== "person" || yours.includes(seat));

/** @param {Trio.Occasion | null} occasion */
export const occasionName = (occasion) => occasion && t(`occasion.${occasion.kind}`);

/** What comes of it when these seats are given up. @param {Pick<Trio.Table, "seats" | "phase" | "occasion">} table @param {number[]} yours */
export function leaveWarning({ seats, phase, occasion }, yours) {
  if (occasion && phase === "playing") return t(`occasion.${occasion.kind}.leave`);
  if (onlyDevice(seats, yours)) return t(phase === "playing" ? "menu.last_playing" : "menu.last");
  if (phase !== "playing") return t("menu.leave_between");
  return t(yours.length > 1 ? "menu.leave_all_warning" : "menu.leave_warning");
}

/** @param {string} aid */
export const aidName = (aid) => t(`aid.${aid}`);

export const HOUSE_RULES = /** @type {const} */ (["trios_to_win", "highest", "hand_size"]);

/** Each of a game's house rules, in words. @param {Trio.Rules} rules */
export const houseRules = (rules) =>
  HOUSE_RULES.flatMap((key) => (rules[key] ? t(`house.${key}`, { count: rules[key] }) : []));

/** @param {Trio.Rules} rules */
export function rulesName(rules) {
  const key = rules.teams ? "rules_name.teams" : "rules_name.solo";
  const setup = t(key, { mode: t(`mode.${rules.mode}`), count: rules.players });
  const house = houseRules(rules).join(", ");
  return house ? t("rules_name.house", { setup, rules: house }) : setup;
}

/** How the game is won. @param {Trio.Rules} rules */
export function goal(rules) {
  const { mode, highest = Infinity } = rules;
  const count = rules.trios_to_win ?? me.setups.find((setup) => setup.mode === mode)?.trios;
  if (!count || !houseRules(rules).length) return t(`mode.${mode}.goal`);
  return t(highest < 7 ? `house.no_sevens.${mode}` : `house.goal.${mode}`, { count });
}

/** The seat's team, or null in a game without teams. @param {Trio.Rules} rules @param {number} seat */
export function teamOf({ players, teams }, seat) {
  const setup = teams && me.setups.find((each) => each.teams && each.players === players);
  return setup ? setup.sides.findIndex((side) => side.includes(seat)) : null;
}

/** @param {number} team */
export const teamLetter = (team) => "ABC"[team];

/** @param {string} text */
export const isDeviceCode = (text) => /^(\d[\s-]*){10}$/.test(text);

/** Digits in groups that are easy to say aloud. @param {string} code */
export const spaced = (code) => `${code.slice(0, code.length / 2)} ${code.slice(code.length / 2)}`;
