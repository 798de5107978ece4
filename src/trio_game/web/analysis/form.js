/** How an analysis begins: the game, the players and the hand that is known. */
import { card } from "../cards/card.js";
import { asked } from "../learn/frame.js";
import { number } from "../learn/phrases.js";
import { api, me } from "../lib/api.js";
import { button, field, link } from "../lib/controls.js";
import { control, h, range, render, unseen } from "../lib/dom.js";
import { seatName, teamOf } from "../lib/names.js";
import { complain, toast } from "../lib/notices.js";
import { tabText } from "../lib/prefs.js";
import { t } from "../lib/words.js";
import { nameBox, seatField } from "../pages/fields.js";
import { frame, section } from "../pages/frame.js";
import { ruleFields, sizes } from "../pages/variants.js";
import { avatar } from "../table/avatar.js";
import { Notes } from "./notes.js";

/** @import {Start} from "./notes.js" */

const COPIES = 3;

/** @param {Trio.Rules} rules @param {number[]} dealt @param {(dealt: number[]) => unknown} set */
function handField(rules, dealt, set) {
  const { highest, hand } = sizes(rules);
  /** @param {number} value @param {string} key @param {number[] | false} to */
  const pick = (value, key, to) =>
    h(
      "button",
      { type: "button", "data-number": value, "aria-disabled": !to, onclick: () => to && set(to) },
      card(value, highest),
      unseen(t(key, { number: number(value) })),
    );
  const deck = range(highest).map((index) => {
    const value = index + 1;
    const room = dealt.length < hand && dealt.filter((each) => each === value).length < COPIES;
    return pick(value, "analysis.add", room && [...dealt, value].sort((a, b) => a - b));
  });
  const held = range(hand).map((at) =>
    dealt[at]
      ? pick(
          dealt[at],
          "analysis.remove",
          dealt.filter((_, other) => other !== at),
        )
      : h("span", { class: "vacant" }),
  );
  return [
    h("div", { class: "numbers deck" }, deck),
    h("h3", {}, t("analysis.hand")),
    h("div", { class: "numbers held" }, held),
    h(
      "p",
      { class: "hint", role: "status" },
      t("analysis.hand_count", { count: dealt.length, size: hand }),
    ),
  ];
}

export function open() {
  const before = asked().has("mode") ? Notes.from(asked()) : null;
  const rules = { mode: "simple", players: 3, teams: false };
  /** @type {Required<Start>} */
  const start = { rules, names: [me.name ?? ""], first: 0, seat: 0, dealt: [], ...before?.start };
  let kept = before ?? new Notes(start);
  const last = !before && tabText("analysis");
  const root = h("div");

  /** @param {Partial<Start>} change */
  function set(change) {
    Object.assign(start, change);
    const { highest, hand } = sizes(start.rules);
    const { players } = start.rules;
    start.dealt = start.dealt.filter((value) => value <= highest).slice(0, hand);
    if (start.first >= players) start.first = 0;
    if ((start.seat ?? 0) >= players) start.seat = 0;
    draw();
  }

  async function begin() {
    const { rules, seat, dealt } = start;
    if (seat !== null && dealt.length < sizes(rules).hand) return toast(t("analysis.hand_short"));
    const names = range(rules.players).map((at) => start.names[at]?.trim() ?? "");
    const { game, at, supposed, left } = kept;
    const given = { ...start, names, dealt: seat === null ? [] : dealt };
    const notes = new Notes(given, game, at, supposed, left);
    try {
      if (game.length) await api("analysis", notes.view);
      // So that the browser's Back finds the form as it was.
      history.replaceState(history.state, "", `#/analysis/new${notes.query}`);
      location.hash = notes.route;
    } catch (error) {
      if (Object(error).code === "bad_record") toast(t("analysis.no_fit"));
      else complain(error);
    }
  }

  function clear() {
    kept = new Notes(start);
    draw();
  }

  function draw() {
    const { rules, first, seat, dealt, names } = start;
    const seats = range(rules.players).map((at) => ({
      kind: "person",
      name: names[at]?.trim() || null,
    }));
    const rows = seats.map((who, at) => {
      const oninput = (/** @type {Event} */ event) =>
        set({ names: Object.assign(names, { [at]: control(event).value }) });
      const box = nameBox(at, {
        value: names[at] ?? "",
        placeholder: t("seat.player", { number: at + 1 }),
        oninput,
      });
      return h("li", {}, avatar(who, at, teamOf(rules, at)), h("div", { class: "occupant" }, box));
    });
    const name = (/** @type {number} */ at) => seatName(seats, at);
    const columns = [
      section(
        t("setup.game"),
        h("p", {}, t("analysis.about")),
        last && link(t("analysis.resume"), last, { icon: "repeat" }),
        ruleFields(rules, (to) => set({ rules: to })),
      ),
      section(
        t("analysis.seats"),
        h("ol", { class: "seats" }, rows),
        field(t("analysis.first"), [...seats.keys()], name, first, (to) => set({ first: to })),
        seatField(t("analysis.seat"), seats, t("analysis.no_hand"), seat, (to) =>
          set({ seat: to }),
        ),
        seat !== null && handField(rules, dealt, (to) => set({ dealt: to })),
        kept.game.length > 0 && button(t("analysis.clear"), clear),
      ),
    ];
    const go = button(t(kept.game.length ? "analysis.go_on" : "analysis.begin"), begin, {
      kind: "primary big",
      icon: "play",
    });
    const back = before?.game.length
      ? { back: /** @type {[string, string]} */ ([before.route, t("analysis.go_on")]) }
      : {};
    render(
      root,
      frame(
        t("analysis.title"),
        back,
        h("div", { class: "columns" }, columns),
        h("div", { class: "footer" }, go),
      ),
    );
  }

  set({});
  return root;
}
