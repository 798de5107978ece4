/** The sound, speech and motion between one screen and the next. */
import { card } from "../cards/card.js";
import { find, findAll, h, range } from "../lib/dom.js";
import { announce } from "../lib/notices.js";
import { play } from "../lib/sound.js";
import { caption, tell, tellWhy } from "./story.js";

const still = () => document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Names the start of a turn or of a swap round, and is empty within one. @param {Trio.Scene | null} scene */
function opening(scene) {
  if (!scene || scene.game.show || scene.game.result || scene.game.face_up.length) return "";
  return `${scene.game.number} ${scene.game.step} ${scene.game.phase}`;
}

/** @param {Trio.Scene} scene @param {Trio.Cue} event */
function sound({ game, you }, event) {
  if (event.type === "reveal") {
    play(game.face_up.length > 1 && event.value === game.chasing ? "match" : "first");
  } else if (event.type === "win") {
    const lost = you.seats.length && !you.seats.some((own) => event.seats.includes(own.seat));
    play(lost ? "lose" : "win");
  } else if (event.type !== "no_swap") {
    play(event.type);
  }
}

/** Sounds and announces each new event once, in order. @param {Trio.Scene | null} before @param {Trio.Scene} scene */
export function narrate(before, scene) {
  const { game, you } = scene;
  if (before?.game.show && !game.show && before.game.show.kind !== "swap") {
    play(before.game.show.kind === "trio" ? "collect" : "back");
  }
  for (const event of scene.cue) {
    sound(scene, event);
    const words = tell(scene, event);
    if (words) announce(words);
    if (event.type === "win" && game.result) announce(tellWhy(game.result));
  }
  if (opening(scene) && opening(scene) !== opening(before)) {
    announce(caption(scene).title);
    const seats = game.phase === "swap" ? game.swapping : [game.turn];
    if (you.seats.some((own) => seats.includes(own.seat))) play("turn");
  }
}

/**
 * Sends a trio that was on show flying to its taker's plate. Call it before the redraw.
 * @param {HTMLElement} table @param {Trio.Game} before @param {Trio.Game} game
 */
export function collect(table, before, game) {
  const seat = before.turn;
  if (before.show?.kind !== "trio" || seat === null || still()) return;
  if (game.trios[seat]?.length !== before.trios[seat].length + 1) return;
  const goal = find(table, `[data-seat="${seat}"] .trios`)?.getBoundingClientRect();
  if (!goal) return;
  findAll(table, ".place[data-up]").forEach((source, index) => {
    const { x, y, width } = source.getBoundingClientRect();
    const face = card(before.chasing, before.highest);
    const ghost = h("span", { class: "flying", "--card": `${width}px` }, face);
    table.append(ghost);
    const path = [
      { translate: `${x}px ${y}px` },
      { translate: `${goal.right - 20}px ${goal.y}px`, scale: 22 / width, opacity: 0.7 },
    ];
    const timing = { duration: 520, delay: index * 70, easing: "cubic-bezier(.5,0,.3,1)" };
    ghost.animate(path, { ...timing, fill: "both" }).onfinish = () => ghost.remove();
  });
}

/** Deals the cards out from the middle of the table. @param {HTMLElement} felt */
export function deal(felt) {
  play("deal");
  if (still()) return;
  const middle = felt.getBoundingClientRect();
  const cards = findAll(felt, ".place > .card");
  const boxes = cards.map((each) => each.getBoundingClientRect());
  cards.forEach((each, index) => {
    const x = middle.x + middle.width / 2 - boxes[index].x - boxes[index].width / 2;
    const y = middle.y + middle.height / 2 - boxes[index].y - boxes[index].height / 2;
    const path = [{ translate: `${x}px ${y}px`, scale: 0.5, opacity: 0, offset: 0 }];
    each.animate(path, { duration: 320, delay: index * 14, easing: "ease-out", fill: "backwards" });
  });
}

/** @param {HTMLElement} parent */
export function confetti(parent) {
  if (still()) return;
  const pieces = range(48).map((index) =>
    h("i", { "data-colour": index % 6, "--x": Math.random(), "--y": Math.random() }),
  );
  const shower = h("div", { class: "confetti" }, pieces);
  parent.append(shower);
  setTimeout(() => shower.remove(), 4000);
}
