/** A seat at the table: its name plate, trios and hand. */
import { tile } from "../cards/card.js";
import { h, unseen } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import {
  aidName,
  levelName,
  owns,
  seatName,
  soleSeat,
  teamLetter,
  youOrName,
} from "../lib/names.js";
import { t } from "../lib/words.js";
import { avatar } from "./avatar.js";
import { hand } from "./places.js";
import { tellNeeds, tellStanding } from "./story.js";

/** @import {Drawing} from "./places.js" */

/** @param {Trio.Scene} scene @param {number} seat @param {number[] | undefined} team */
function tag(scene, seat, team) {
  const { status, level, kind } = scene.table.seats[seat];
  const sole = soleSeat(scene);
  const badge = (/** @type {string} */ text, look = "") =>
    h("span", { class: `tag ${look}` }, text);
  if (status === "away" || status === "stand_in") return badge(t(`status.${status}`), "warn");
  const swap = scene.game.show?.swaps?.find((each) => each.seats.includes(seat));
  if (swap) return badge(t(swap.swapped ? "seat.swapped" : "seat.kept"));
  if (sole !== null && seat !== sole && team?.includes(sole)) return badge(t("seat.partner"));
  return kind === "bot" && level !== null && badge(levelName(level), "level");
}

/** @type {Record<string, import("../lib/icons.js").Icon>} */
const AID_ICONS = { last_turn: "repeat", notes: "notes", coach: "bulb" };

/** For everyone to see. A small plate has room for the icon alone. @param {string} aid */
function aidTag(aid) {
  if (!AID_ICONS[aid]) return null;
  const name = aidName(aid);
  return h("span", { class: "tag aid", title: name }, icon(AID_ICONS[aid]), h("span", {}, name));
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
  return h(
    "button",
    {
      type: "button",
      class: "row peek",
      "aria-label": label,
      title: label,
      onpointerdown: (/** @type {PointerEvent} */ event) => hold.begin(seat, event),
      onpointerleave: hide,
      onblur: hide,
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key === " " || event.key === "Enter") hold.begin(seat, event);
      },
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    },
    icon("eye"),
  );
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
  const shared = you.seats.length > 1 && owns(you, seat);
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
      { class: "row plate" },
      avatar(who, seat, team),
      team !== null && unseen(t("seat.team", { team: teamLetter(team) })),
      h(
        "div",
        { class: "who" },
        h("bdi", { class: "name" }, name),
        trioTiles(scene, seat),
        !game.result && h("span", { class: "needs" }, tellNeeds(game.needs[seat])),
      ),
      tag(scene, seat, game.teams?.[team ?? 0]),
      aidTag(who.aid),
      shared && !game.result && peekButton(drawing, seat),
    ),
    hand(drawing, seat),
    tools,
  );
}
