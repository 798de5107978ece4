/** The choices that the set-up, the lobby and the menu share. The server says which are allowed. */
import { cardRow } from "../cards/card.js";
import { me } from "../lib/api.js";
import { choice, field, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { levelName, seatName } from "../lib/names.js";
import { decimal, t } from "../lib/words.js";

/** @type {Record<string, number[]>} */
const MODE_CARDS = { simple: [3, 3, 3], spicy: [2, 5], nana: [7] };

/** @template T @param {T[]} items */
const distinct = (items) => [...new Set(items)];

/** The allowed setup nearest to what is wanted. @param {Trio.Rules} wanted @returns {Trio.Rules} */
function nearest(wanted) {
  const distance = (/** @type {Trio.Rules} */ setup) =>
    2 * Math.abs(setup.players - wanted.players) + Number(setup.teams !== wanted.teams);
  const [{ mode, players, teams }] = me.setups
    .filter((setup) => setup.mode === wanted.mode)
    .sort((a, b) => distance(a) - distance(b));
  return { mode, players, teams };
}

/** @param {Trio.Rules} rules @param {(rules: Trio.Rules) => unknown} set */
export function ruleFields(rules, set) {
  const setups = me.setups.filter((setup) => setup.mode === rules.mode);
  const teamSizes = setups.filter((setup) => setup.teams).map((setup) => setup.players);
  const picture = (/** @type {string} */ mode) =>
    h("span", { "aria-hidden": true }, cardRow(MODE_CARDS[mode] ?? [], "fanned"));
  /** @type {[string, Trio.Child][]} */
  const modes = distinct(me.setups.map((setup) => setup.mode)).map((mode) => [
    mode,
    [picture(mode), t(`mode.${mode}`)],
  ]);
  /** @type {[number, Trio.Child][]} */
  const sizes = distinct(me.setups.map((setup) => setup.players))
    .sort()
    .map((count) => [count, count]);
  /** @param {number} players */
  function setPlayers(players) {
    const fits =
      setups.find((setup) => setup.players === players) ??
      me.setups.find((setup) => setup.players === players);
    set(nearest({ ...rules, mode: fits?.mode ?? rules.mode, players }));
  }
  /** @param {boolean} teams */
  function setTeams(teams) {
    const players = teams
      ? (teamSizes.find((size) => size >= rules.players) ?? rules.players)
      : rules.players;
    set(nearest({ ...rules, players, teams }));
  }
  return [
    choice(t("setup.mode"), modes, rules.mode, (mode) => set(nearest({ ...rules, mode }))),
    h("p", { class: "hint" }, t(`mode.${rules.mode}.goal`)),
    choice(t("setup.players"), sizes, rules.players, setPlayers),
    teamSizes.length > 0 && toggle(t("setup.teams"), rules.teams, setTeams),
  ];
}

/** @param {string[]} names @param {number | null} first @param {(first: number | null) => unknown} set */
export function firstField(names, first, set) {
  /** @type {[number | null, string][]} */
  const choices = names.map((name, seat) => [seat, name]);
  return field(t("setup.first"), [[null, t("setup.draw")], ...choices], first, set);
}

/** @param {Trio.Options} options @param {(change: Partial<Trio.Options>) => unknown} set */
export function optionFields(options, set) {
  const seconds = (/** @type {number} */ count) =>
    t("option.seconds", { count, seconds: decimal(count) });
  /** @type {[Trio.Pace, string][]} */
  const paces = /** @type {const} */ (["slow", "normal", "fast"]).map((pace) => [
    pace,
    t(`pace.${pace}`),
  ]);
  /** @type {[number | null, string][]} */
  const shows = distinct([null, 1500, 3000, 5000, 8000, 12000, options.show_ms]).map((ms) => [
    ms,
    ms === null ? t("option.by_pace") : seconds(ms / 1000),
  ]);
  /** @type {[number, string][]} */
  const timers = distinct([0, 15, 30, 60, 120, options.turn_seconds]).map((count) => [
    count,
    count ? seconds(count) : t("option.off"),
  ]);
  return [
    choice(t("option.pace"), paces, options.pace, (pace) => set({ pace })),
    field(t("option.show"), shows, options.show_ms, (ms) => set({ show_ms: ms })),
    field(t("option.timer"), timers, options.turn_seconds, (count) => set({ turn_seconds: count })),
    toggle(t("option.confirm"), options.confirm, (confirm) => set({ confirm })),
  ];
}

/** Weakest first. */
export const AIDS = ["none", "last_turn", "notes", "coach"];

/**
 * A memory aid for each person, and what those chosen give.
 * @param {{kind: string, name?: string | null, aid?: string}[]} seats
 * @param {(seat: number, aid: string) => unknown} set
 */
export function aidFields(seats, set) {
  /** @type {[string, string][]} */
  const choices = AIDS.map((aid) => [aid, t(`aid.${aid}`)]);
  const fields = seats.map(
    ({ kind, aid = "none" }, seat) =>
      kind === "person" &&
      field(t("aid.for", { name: seatName(seats, seat) }), choices, aid, (to) => set(seat, to)),
  );
  const chosen = AIDS.slice(1).filter((aid) => seats.some((seat) => seat.aid === aid));
  const about = (chosen.length ? chosen : ["none"]).map((aid) => t(`aid.${aid}.about`));
  return [fields, h("p", { class: "hint" }, about.join(" "))];
}

/** The ladder first, then any other bot. @returns {[string, string][]} */
export const botChoices = () =>
  distinct([...me.levels, ...me.bots]).map((level) => [
    level,
    t("seat.bot", { level: levelName(level) }),
  ]);

/** @param {number} seat @param {Record<string, unknown>} props */
export function nameBox(seat, props) {
  const label = t("seat.name", { number: seat + 1 });
  return h("input", {
    type: "text",
    maxlength: me.name_length,
    autocomplete: "off",
    "aria-label": label,
    ...props,
  });
}
