/** A seat at the table: its name plate, trios and hand. */
import { tile } from "../cards/card.js";
import { h, unseen } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import {
  aidName,
  levelName,
  owns,
  seatName,
  sharing,
  soleSeat,
  teamLetter,
  youOrName,
} from "../lib/names.js";
import { t } from "../lib/words.js";
import { avatar } from "./avatar.js";
import { hand } from "./places.js";
import { tellNeeds, tellStanding } from "./story.js";

/** @import {Drawing} from "./places.js" */

/** Longer than this, a name needs a smaller caption. */
const LONG_NAME = 9;
/** Longer than this, what a seat needs takes two lines on a phone. */
const LONG_NEEDS = 30;

/** @param {string} text */
const tag = (text, look = "") => h("span", { class: `tag ${look}` }, text);

/** @param {Trio.Scene} scene @param {number} seat @param {number[] | undefined} team */
function newsTag(scene, seat, team) {
  const { status } = scene.table.seats[seat];
  const sole = soleSeat(scene);
  if (status === "away" || status === "stand_in") return tag(t(`status.${status}`), "warn");
  const swap = scene.game.show?.swaps?.find((each) => each.seats.includes(seat));
  if (swap) return tag(t(swap.swapped ? "seat.swapped" : "seat.kept"));
  return (
    sole !== null && seat !== sole && team?.includes(sole) && tag(t("seat.partner"), "partner")
  );
}

/** @type {Record<string, import("../lib/icons.js").Icon>} */
const AID_ICONS = { last_turn: "repeat", notes: "notes", coach: "bulb" };

/** For everyone to see. A small plate has room for the icon alone. @param {string} aid */
function aidTag(aid) {
  if (!AID_ICONS[aid]) return null;
  const name = aidName(aid);
  return h("span", { class: "tag aid", title: name }, icon(AID_ICONS[aid]), h("span", {}, name));
}

/**
 * The small print of a plate: its tags, and what the seat needs.
 * @param {Trio.Scene} scene @param {number} seat @param {number[] | undefined} team
 * @param {boolean} peeks whether the plate can be held down
 */
function standing(scene, seat, team, peeks) {
  const { kind, level, aid } = scene.table.seats[seat];
  const { result, needs } = scene.game;
  const tags = [
    peeks && h("span", { class: "tag eye" }, icon("eye")),
    kind === "bot" && level !== null && tag(levelName(level), "level"),
    aidTag(aid),
    newsTag(scene, seat, team),
  ];
  const words = result ? "" : tellNeeds(needs[seat]);
  const props = {
    class: "needs",
    "--letters": words.length,
    "data-long": words.length > LONG_NEEDS,
  };
  return h("div", { class: "standing" }, tags, words && h("span", props, words));
}

/** @param {Trio.Scene} scene @param {number} seat */
export function trioTiles(scene, seat) {
  const props = { class: "trios", role: "img", "aria-label": tellStanding(scene, seat) };
  return h("span", props, scene.game.trios[seat].map(tile));
}

/** On a shared device the plate is held down to see the hand. @param {Drawing} drawing @param {number} seat */
function peekButton({ scene, hold }, seat) {
  // The last plate loses the focus only after the next has been pressed.
  const hide = () => hold.seat === seat && hold.end();
  const label = t("seat.peek", { name: seatName(scene.table.seats, seat) });
  return h("button", {
    type: "button",
    class: "peek",
    "aria-label": label,
    title: label,
    onpointerdown: (/** @type {PointerEvent} */ event) => hold.begin(seat, event),
    onpointerleave: hide,
    onblur: hide,
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key === " " || event.key === "Enter") hold.begin(seat, event);
    },
    oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
  });
}

/**
 * @param {Drawing} drawing @param {number} seat
 * @param {Record<string, unknown>} props where it sits @param {Trio.Child} [tools]
 */
export function seatView(drawing, seat, props, tools) {
  const { scene } = drawing;
  const { game, you } = scene;
  const who = scene.table.seats[seat];
  const name = youOrName(scene, seat);
  const team = game.teams?.findIndex((pair) => pair.includes(seat)) ?? null;
  const peeks = sharing(you) && owns(you, seat) && !game.result;
  const active = game.result
    ? game.result.winners.includes(seat)
    : game.phase === "swap"
      ? game.swapping.includes(seat)
      : game.turn === seat && game.show?.kind !== "swap";
  return h(
    "div",
    {
      class: "seat",
      role: "group",
      "aria-label": name,
      "data-seat": seat,
      "data-active": active,
      ...props,
    },
    h(
      "div",
      { class: "plate" },
      avatar(who, seat, team),
      team !== null && unseen(t("seat.team", { team: teamLetter(team) })),
      h(
        "div",
        { class: "who" },
        h("bdi", { class: "name", "data-long": name.length > LONG_NAME }, name),
        trioTiles(scene, seat),
      ),
      standing(scene, seat, game.teams?.[team ?? 0], peeks),
      peeks && peekButton(drawing, seat),
    ),
    h("div", { class: "hand-room" }, hand(drawing, seat)),
    tools,
  );
}
