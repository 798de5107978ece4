/** The cards where they lie, and the buttons that ask for them. */
import { card, tile } from "../cards/card.js";
import { h, unseen } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { person, seatName, sharing } from "../lib/names.js";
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

/** @param {Trio.Mark} mark */
const written = (mark) => Boolean(mark.text || mark.value);

/** @param {Trio.Mark[]} marks */
function badges(marks) {
  const shown = marks.filter(written);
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
 * @param {Trio.Mark[]} marks
 */
function place(game, at, value, marks) {
  const order = game.face_up.findIndex((up) => up.seat === at.seat && up.index === at.index);
  const missed = game.show?.kind === "miss" && order === game.face_up.length - 1;
  const state = order < 0 ? null : missed ? "miss" : game.show?.kind === "trio" ? "trio" : "up";
  const highlight = marks.some((mark) => mark.highlight);
  const all = { class: "place", "data-up": state, "data-highlight": highlight, "--i": at.index };
  // Captions and the coach call a table card by its number.
  const number =
    at.seat === null &&
    value === null &&
    h("small", { class: "slot-number", "aria-hidden": true }, at.index + 1);
  return h("span", all, value !== 0 && card(value, game.highest), number, badges(marks));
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
    return target(drawing, move, name, { class: "slot" }, place(game, at, value, marks));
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
  const word = h("span", { class: "end-word" }, t(`end.${end}`));
  const label = h(
    "span",
    { class: "row end-label", "aria-hidden": true },
    arrow,
    word,
    badges(marks),
  );
  return target(drawing, move, withMarks(name, marks), props, label);
}

/** A fan of cards under its two targets. @param {Drawing} drawing @param {number} seat */
export function hand(drawing, seat) {
  const { scene } = drawing;
  const { game } = scene;
  const own = scene.you.seats.find((each) => each.seat === seat);
  const visible = own && (!sharing(scene.you) || seat === drawing.hold.seat);
  const values = visible ? own.hand : game.hands[seat];
  const open = values.every((value) => value !== null);
  const marks = values.map((_, index) => marksAt(drawing.marks, { seat, index }));
  const places = values.map((value, index) => place(game, { seat, index }, value, marks[index]));
  const shown = values.filter((value) => value !== null);
  const state = !values.length ? "empty" : open ? "open" : shown.length ? "partly" : "closed";
  const name = t(`hand.${state}`, { count: values.length, numbers: list(shown, "unit") });
  const fan = { class: "fan", role: "img", "aria-label": withMarks(name, marks.flat()) };
  const turned = game.face_up.filter((up) => up.seat === seat);
  const lean = turned.reduce((sum, up) => sum + (up.move.startsWith("low") ? 1 : -1), 0);
  // A closed hand whose last cards are all turned is still drawn as a closed one.
  const faces = Boolean(visible) || shown.length > turned.length;
  const sizes = {
    "--n": values.length,
    "--half": Math.ceil(values.length / 2) || 1,
    "--lean": lean,
    "--turned": faces ? 0 : turned.length,
    "--top-back": Number(faces || values.at(-1) === null),
    "--noted": marks.slice(0, -1).filter((each) => each.some(written)).length,
  };
  return h(
    "div",
    {
      class: "hand",
      "data-held": seat === drawing.hold.seat,
      "data-open": faces,
      "data-own": Boolean(visible),
      ...sizes,
    },
    h("div", fan, places, !values.length && h("span", { class: "no-cards" }, name)),
    handEnd(drawing, seat, "low"),
    handEnd(drawing, seat, "high"),
  );
}
