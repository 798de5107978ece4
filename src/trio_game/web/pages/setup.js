/** Setting up a game: the mode, who sits where, and the pace. */
import { me } from "../lib/api.js";
import { button, select } from "../lib/controls.js";
import { control, h, range, render } from "../lib/dom.js";
import { botName, houseRules, teamOf } from "../lib/names.js";
import { setTabText, tabText } from "../lib/prefs.js";
import { t } from "../lib/words.js";
import { avatar } from "../table/avatar.js";
import { aidFields, bots, nameBox, optionFields, ratedField, seatField } from "./fields.js";
import { frame, section, tableOpener } from "./frame.js";
import { ruleFields } from "./variants.js";

/** @typedef {{who: string, name: string, aid: string}} Entry `who` is "person", "open" or a bot's level */

/** A seat as the server wants it. @param {Entry} entry */
function requested({ who, name, aid }) {
  if (who === "person") return { kind: who, name: name.trim() || null, aid };
  return who === "open" ? { kind: who } : { kind: "bot", level: who };
}

/** @param {string} who */
const whoName = (who) =>
  who === "person" ? t("seat.here") : who === "open" ? t("seat.friend") : botName(who);

/** @param {Trio.Rules} rules @param {number} seat @param {Entry} entry @param {(change: Partial<Entry>) => void} set */
function seatRow(rules, seat, entry, set) {
  const label = t("seat.number", { number: seat + 1 });
  const kinds = [...bots(), "person", ...(me.guests ? ["open"] : [])];
  const oninput = (/** @type {Event} */ event) => set({ name: control(event).value });
  const placeholder = seat ? t("seat.player", { number: seat + 1 }) : t("lobby.name");
  return h(
    "li",
    {},
    avatar(requested(entry), seat, teamOf(rules, seat)),
    h(
      "div",
      { class: "occupant" },
      seat > 0 && select(label, kinds, whoName, entry.who, (who) => set({ who })),
      entry.who === "person" && nameBox(seat, { value: entry.name, placeholder, oninput }),
    ),
  );
}

/** @param {string} [together] starts with people in every seat */
function usual(together) {
  /** @type {Pick<Trio.Table, "rules" | "first" | "options" | "rated">} */
  const table = {
    rules: { mode: "simple", players: 3, teams: false },
    first: null,
    rated: false,
    options: { pace: "normal", show_ms: null, turn_seconds: 0, confirm: false },
  };
  // Seats past the players are kept for a change of mind.
  const entries = range(Math.max(...me.setups.map((setup) => setup.players))).map((seat) => ({
    who: seat && !together ? "casual" : "person",
    name: seat ? "" : (me.name ?? ""),
    aid: "none",
  }));
  return { table, entries };
}

/** The choices last as long as the tab. @param {string} [together] as for `usual` */
export function open(together) {
  const kept = `setup${together ?? ""}`;
  /** @type {ReturnType<typeof usual>} */
  const { table, entries } = JSON.parse(tabText(kept) ?? "null") ?? usual(together);
  function request() {
    const seats = entries.slice(0, table.rules.players).map(requested);
    return { ...table, seats, start: seats.every(({ kind }) => kind !== "open") };
  }
  const create = tableOpener(request);
  const root = h("div");

  /** @template {object} T @param {T} target @param {Partial<T>} change */
  function set(target, change) {
    Object.assign(target, change);
    if ((table.first ?? 0) >= table.rules.players) table.first = null;
    if (houseRules(table.rules).length) table.rated = false;
    setTabText(kept, JSON.stringify({ table, entries }));
    draw();
  }

  function draw() {
    const { rules, first, options, seats, start } = request();
    const rows = seats.map((_, seat) =>
      seatRow(rules, seat, entries[seat], (change) => set(entries[seat], change)),
    );
    const game = section(
      t("setup.game"),
      ruleFields(rules, (to) => set(table, { rules: to })),
      optionFields(options, (change) => set(options, change)),
      ratedField(table, (rated) => set(table, { rated })),
    );
    const company = section(
      t("setup.seats"),
      h("ol", { class: "seats" }, rows),
      rules.teams && h("p", { class: "hint" }, t("setup.teams_hint")),
      seatField(t("setup.first"), seats, t("setup.draw"), first, (to) => set(table, { first: to })),
      aidFields(seats, (seat, aid) => set(entries[seat], { aid })),
    );
    const look = { kind: "primary big", icon: /** @type {const} */ ("play") };
    const footer = h(
      "div",
      { class: "footer" },
      button(t(start ? "setup.deal" : "invite.title"), create, look),
    );
    render(
      root,
      frame(t("front.setup"), {}, h("div", { class: "columns" }, game, company), footer),
    );
  }

  draw();
  return root;
}
