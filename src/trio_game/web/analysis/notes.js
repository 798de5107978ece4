/** What has been entered, with undo and "what if". All of it is kept in the page's link. */
import { useStyles } from "../learn/frame.js";
import { me, Refusal } from "../lib/api.js";
import { HOUSE_RULES } from "../lib/names.js";

/**
 * An event of a view's file.
 * @typedef {{type: string, move?: string, value?: number, gave?: number, got?: number, offered?: number}} Entry
 * @typedef {{rules: Trio.Rules, names?: string[], first: number, seat: number | null, dealt?: number[]}} Start
 */

await useStyles("css/analysis.css");

/** @type {Record<string, string>} */
const KINDS = { t: "table", l: "low", h: "high" };

export const broken = () => new Refusal({ code: "bad_analysis" });

/** @param {number} [number] */
const digit = (number = 0) => number.toString(16);

/** Three letters each: "l14" is a 4 as seat 1's lowest. @param {Entry[]} entries */
const written = (entries) =>
  entries
    .map(({ type, move = "", value, gave, got, offered }) => {
      if (type === "swap") return `s${digit(gave)}${digit(got)}`;
      return type === "no_swap" ? `k${digit(offered)}0` : `${move[0]}${move.at(-1)}${digit(value)}`;
    })
    .join("");

/** @param {string} text @returns {Entry[]} */
function entries(text) {
  if (!/^([tlhsk][\da-c]{2})*$/.test(text)) throw broken();
  return (text.match(/.../g) ?? []).map(([kind, ...digits]) => {
    const [a, b] = digits.map((each) => Number.parseInt(each, 16));
    if (kind === "s") return a ? { type: "swap", gave: a, got: b } : { type: "swap" };
    if (kind === "k") return a ? { type: "no_swap", offered: a } : { type: "no_swap" };
    return { type: "reveal", move: `${KINDS[kind]} ${a}`, value: b };
  });
}

/** @param {Entry | undefined} entry */
const isSwap = (entry) => Boolean(entry && entry.type !== "reveal");

/** A swap round is one step, though each team has an entry. @param {Entry[]} list @param {number} at @param {1 | -1} way */
function stepFrom(list, at, way) {
  let to = at + way;
  while (isSwap(list[to]) && isSwap(list[to - 1])) to += way;
  return to;
}

/** A value: each change makes another. */
export class Notes {
  /**
   * @param {Start} start @param {Entry[]} game @param {number} at how many of those have been played
   * @param {Entry[] | null} supposed what follows them in a "what if"
   * @param {number} left where the game stood when that began
   */
  constructor(start, game = [], at = game.length, supposed = null, left = at) {
    this.start = start;
    this.game = game;
    this.at = Math.min(at, game.length);
    this.supposed = supposed;
    this.left = supposed ? Math.min(left, game.length) : this.at;
  }

  /** @param {URLSearchParams} params */
  static from(params) {
    const number = (/** @type {string} */ key) =>
      params.has(key) ? Number(params.get(key)) : null;
    if (!me.setups.some(({ mode }) => mode === params.get("mode"))) throw broken();
    const house = HOUSE_RULES.filter((key) => params.has(key)).map((key) => [key, number(key)]);
    const setup = {
      mode: params.get("mode"),
      players: number("players"),
      teams: params.has("teams"),
    };
    const start = {
      rules: { ...setup, ...Object.fromEntries(house) },
      names: params.getAll("name"),
      first: number("first") ?? 0,
      seat: number("seat"),
      dealt: [...(params.get("hand") ?? "")].map((each) => Number.parseInt(each, 16)),
    };
    const [game, supposed] = [entries(params.get("game") ?? ""), params.get("if")];
    const count = (/** @type {string} */ key) =>
      Math.max(0, Math.trunc(number(key) ?? Infinity) || 0);
    const whatIf = supposed === null ? null : entries(supposed);
    return new Notes(start, game, count("at"), whatIf, count("left"));
  }

  get query() {
    const { rules, names = [], first, seat, dealt = [] } = this.start;
    const pairs = Object.entries({
      ...rules,
      teams: rules.teams ? 1 : null,
      first,
      seat,
      hand: dealt.map(digit).join("") || null,
      game: written(this.game) || null,
      at: this.at < this.game.length ? this.at : null,
      left: this.supposed && this.left < this.game.length ? this.left : null,
      if: this.supposed && written(this.supposed),
    }).flatMap(([key, value]) => (value === null ? [] : [[key, String(value)]]));
    const named = names.some(Boolean) ? names.map((name) => ["name", name]) : [];
    return `?${new URLSearchParams([...named, ...pairs])}`;
  }

  get route() {
    return `#/analysis${this.query}`;
  }

  /** The position on show, as a view's file. */
  get view() {
    const { rules, names, first, seat, dealt } = this.start;
    const events = [...this.game.slice(0, this.at), ...(this.supposed ?? [])];
    const named = names?.some(Boolean) ? { names } : {};
    return { rules, ...named, first, seat, ...(seat === null ? {} : { dealt }), events };
  }

  /** @param {Entry[]} added */
  with(added) {
    const { start, game, at, supposed, left } = this;
    if (supposed) return new Notes(start, game, at, [...supposed, ...added], left);
    // Only one step is replaced, so that a number can be corrected and the rest redone.
    const later = game.slice(stepFrom(game, at, 1));
    return new Notes(start, [...game.slice(0, at), ...added, ...later], at + added.length);
  }

  /** After so many entries of the position on show. @param {number} count */
  cut(count) {
    const { start, game, at, supposed, left } = this;
    const kept = supposed?.slice(0, Math.max(0, count - at));
    return new Notes(start, game, Math.min(count, at), kept, left);
  }

  /** @returns {Notes | null} */
  get undone() {
    const { events } = this.view;
    return events.length ? this.cut(stepFrom(events, events.length, -1)) : null;
  }

  /** @returns {Notes | null} */
  get redone() {
    const { start, game, at, supposed, left } = this;
    const can = at < game.length && !supposed?.length;
    return can ? new Notes(start, game, stepFrom(game, at, 1), supposed, left) : null;
  }

  /** The game as it stands, with nothing supposed. @returns {Notes} */
  get real() {
    return new Notes(this.start, this.game, this.left);
  }

  /** Into a "what if", or back from it. @returns {Notes} */
  get toggled() {
    return this.supposed ? this.real : new Notes(this.start, this.game, this.at, []);
  }
}
