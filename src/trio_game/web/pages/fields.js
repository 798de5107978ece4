/** The choices that the set-up, the lobby and the menu share. The server says which are allowed. */
import { me } from "../lib/api.js";
import { choice, field, toggle } from "../lib/controls.js";
import { distinct, h } from "../lib/dom.js";
import { aidName, houseRules, seatName } from "../lib/names.js";
import { decimal, t } from "../lib/words.js";

/**
 * One of the seats, or with `null` what `neither` says.
 * @param {string} label @param {{name?: string | null}[]} seats @param {string} neither
 * @param {number | null} value @param {(seat: number | null) => unknown} set
 */
export function seatField(label, seats, neither, value, set) {
  const name = (/** @type {number | null} */ seat) =>
    seat === null ? neither : seatName(seats, seat);
  return field(label, [null, ...seats.keys()], name, value, set);
}

/** @param {number} count */
const seconds = (count) => t("option.seconds", { count, seconds: decimal(count) });

/** @param {Trio.Options} options @param {(change: Partial<Trio.Options>) => unknown} set */
export function optionFields(options, set) {
  const paces = /** @type {const} */ (["slow", "normal", "fast"]);
  const shows = distinct([null, 1500, 3000, 5000, 8000, 12000, options.show_ms]);
  const timers = distinct([0, 15, 30, 60, 120, options.turn_seconds]);
  const pace = (/** @type {string} */ name) => t(`pace.${name}`);
  const show = (/** @type {number | null} */ ms) =>
    ms === null ? t("option.by_pace") : seconds(ms / 1000);
  const timer = (/** @type {number} */ count) => (count ? seconds(count) : t("option.off"));
  return [
    choice(t("option.pace"), paces, pace, options.pace, (to) => set({ pace: to })),
    field(t("option.show"), shows, show, options.show_ms, (to) => set({ show_ms: to })),
    field(t("option.timer"), timers, timer, options.turn_seconds, (to) =>
      set({ turn_seconds: to }),
    ),
    toggle(t("option.confirm"), options.confirm, (confirm) => set({ confirm })),
  ];
}

/** @param {Pick<Trio.Table, "rules" | "rated">} table @param {(rated: boolean) => unknown} set */
export const ratedField = ({ rules, rated }, set) => [
  !houseRules(rules).length && toggle(t("occasion.rated"), rated, set),
  rated && h("p", { class: "hint" }, t("rating.terms")),
];

/** Who may come to a table, and whether they may write. @param {Trio.Table} table @param {Trio.Send} send */
export const accessFields = ({ locked, listed, chat }, send) =>
  me.guests && [
    (me.club || listed) &&
      toggle(t("lobby.list"), listed, (to) => send({ type: "terms", listed: to })),
    toggle(t("chat.allow"), chat, (to) => send({ type: "terms", chat: to })),
    toggle(t("lobby.lock"), locked, (to) => send({ type: "lock", locked: to })),
  ];

/** Weakest first. */
export const AIDS = ["none", "last_turn", "notes", "coach"];

/**
 * A memory aid for each person, and what those chosen give.
 * @param {{kind: string, name?: string | null, aid?: string}[]} seats
 * @param {(seat: number, aid: string) => unknown} set
 */
export function aidFields(seats, set) {
  const fields = seats.map(
    ({ kind, aid = "none" }, seat) =>
      kind === "person" &&
      field(t("aid.for", { name: seatName(seats, seat) }), AIDS, aidName, aid, (to) =>
        set(seat, to),
      ),
  );
  const chosen = AIDS.slice(1).filter((aid) => seats.some((seat) => seat.aid === aid));
  const about = (chosen.length ? chosen : ["none"]).map((aid) => t(`aid.${aid}.about`));
  return [fields, h("p", { class: "hint" }, about.join(" "))];
}

/** The ladder first, then any other bot. */
export const bots = () => distinct([...me.levels, ...me.bots]);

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
