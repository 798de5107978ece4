/** The cards where they lie, and the buttons that ask for them. */
import { card, tile } from "../cards/card.js";
import { h, unseen } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { person, seatName } from "../lib/names.js";
import { list, t } from "../lib/words.js";

/**
 * What the parts of a table are drawn from.
 * @typedef {object} Drawing
 * @property {Trio.Scene} scene
 * @property {Trio.Mark[]} marks
 * @property {Set<string>} legal
 * @property {import("./hold.js").Hold} hold
 * @property {(move: string) => void} choose
 */

/** @param {Trio.Mark[]} marks @param {Trio.Place | null} place @param {string} [move] */
const marksAt = (marks, place, move) =>
  marks.filter((mark) =>
    "move" in mark ? mark.move === move : mark.seat === place?.seat && mark.index === place.index,
  );

/** @param {Trio.Mark[]} marks */
function badges(marks) {
  const shown = marks.filter((mark) => mark.text || mark.value);
  const parts = shown.map((mark) => [
    mark.value ? tile(mark.value) : null,
    mark.text && h("b", { "data-tone": mark.tone }, mark.text),
  ]);
  return shown.length > 0 && h("span", { class: "marks", "aria-hidden": true }, parts);
}

/** @param {string} name @param {Trio.Mark[]} marks */
function withMarks(name, marks) {
  const said = marks.map((mark) => mark.label ?? mark.text ?? mark.value ?? "").filter(Boolean);
  return said.length ? t("place.marked", { name, marks: list(said, "unit") }) : name;
}

/**
 * @param {Trio.Game} game @param {Trio.Place} at @param {number | null} value
 * @param {Trio.Mark[]} marks @param {Record<string, unknown>} props
 */
function place(game, at, value, marks, props) {
  const order = game.face_up.findIndex((up) => up.seat === at.seat && up.index === at.index);
  const missed = game.show?.kind === "miss" && order === game.face_up.length - 1;
  const state = order < 0 ? null : missed ? "miss" : game.show?.kind === "trio" ? "trio" : "up";
  const highlight = marks.some((mark) => mark.highlight);
  const all = { class: "place", "data-up": state, "data-highlight": highlight, "--i": at.index };
  return h("span", { ...all, ...props }, value !== 0 && card(value, game.highest), badges(marks));
}

/**
 * A target stays focusable when it cannot be played, so that focus outlasts the other turns.
 * @param {Drawing} drawing @param {string} move @param {string} name
 * @param {Record<string, unknown>} props @param {Trio.Child[]} children
 */
function target({ legal, choose }, move, name, props, ...children) {
  const state = { "aria-disabled": !legal.has(move), "data-move": move };
  return h(
    "button",
    { type: "button", onclick: () => choose(move), ...state, ...props },
    children,
    unseen(name),
  );
}

/** @param {Drawing} drawing */
export function tableCards(drawing) {
  const { game } = drawing.scene;
  return game.table.map((value, index) => {
    const at = { seat: null, index };
    const move = `table ${index}`;
    const marks = marksAt(drawing.marks, at, move);
    const state = value === null ? "down" : value ? "up" : "empty";
    const name = withMarks(
      t(`place.table.${state}`, { slot: index + 1, value: value ?? 0 }),
      marks,
    );
    return target(
      drawing,
      move,
      name,
      { class: "slot" },
      place(game, at, value, marks, { "data-number": value === null && index + 1 }),
    );
  });
}

/** @param {Drawing} drawing @param {number} seat @param {"low" | "high"} end */
function handEnd(drawing, seat, end) {
  const { scene } = drawing;
  const move = `${end} ${seat}`;
  const marks = marksAt(drawing.marks, null, move);

  const name = t(`place.${person(scene, seat)}.${end}`, {
    name: seatName(scene.table.seats, seat),
  });
  const props = { class: `end ${end}`, "data-highlight": marks.some((mark) => mark.highlight) };
  const arrow = icon(end === "low" ? "down" : "up");
  const label = h("span", { class: "row end-label", "aria-hidden": true }, arrow, t(`end.${end}`));
  return target(drawing, move, withMarks(name, marks), props, label, badges(marks));
}

/** A fan of cards under its two targets. @param {Drawing} drawing @param {number} seat */
export function hand(drawing, seat) {
  const { scene } = drawing;
  const { game } = scene;
  const own = scene.you.seats.find((each) => each.seat === seat);
  const visible = own && (scene.you.seats.length === 1 || seat === drawing.hold.seat);
  const values = visible ? own.hand : game.hands[seat];
  const open = values.every((value) => value !== null);
  /** @type {Trio.Mark[]} */
  const allMarks = [];
  // In a closed fan a turned card pushes the next one clear; the rest share what room is left.
  let clear = 0;
  const places = values.map((value, index) => {
    if (!open && index > 0 && values[index - 1] !== null) clear++;
    const marks = marksAt(drawing.marks, { seat, index });
    allMarks.push(...marks);
    return place(game, { seat, index }, value, marks, { "--clear": clear });
  });
  const shown = values.filter((value) => value !== null);
  const state = !values.length ? "empty" : open ? "open" : shown.length ? "partly" : "closed";
  const name = t(`hand.${state}`, { count: values.length, numbers: list(shown, "unit") });
  const fan = { class: "fan", role: "img", "aria-label": withMarks(name, allMarks) };
  const turned = game.face_up.filter((up) => up.seat === seat);
  const lean = turned.reduce((sum, up) => sum + (up.move.startsWith("low") ? 1 : -1), 0);
  const sizes = { "--n": values.length, "--clears": clear, "--lean": lean };
  return h(
    "div",
    {
      class: "hand",
      "data-held": seat === drawing.hold.seat,
      "data-open": open,
      "data-own": Boolean(visible),
      ...sizes,
    },
    h("div", fan, places, !values.length && h("span", { class: "no-cards" }, name)),
    handEnd(drawing, seat, "low"),
    handEnd(drawing, seat, "high"),
  );
}
