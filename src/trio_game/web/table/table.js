/**
 * `<trio-table>` draws a screen and reports the chosen move. It has no socket and knows no rules.
 *
 *     const table = new TrioTable();
 *     table.show(screen);
 *     table.marks = [{ move: "low 1", highlight: true }, { seat: null, index: 3, value: 9 }];
 *     table.caption = { title, detail };      // null gives the game's own back
 *     table.panel.append(lesson);             // beside or under the table; hidden while empty
 *     table.addEventListener("move", (event) => event.detail);  // { seat, prompt, move }
 *
 * It also emits `refused` ({ move }) for a tap on a target that is not legal, `dismiss`
 * ({ seat }) for a swap note, and `peek` when `peeking` changes. `corner` and `tools` take buttons. It fills its parent.
 */
import { tile } from "../cards/card.js";
import { DOUBLE_TAP_MS } from "../lib/controls.js";
import { find, h, range, render } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { collect, deal, narrate } from "./effects.js";
import { Hold } from "./hold.js";
import { handleKey } from "./keys.js";
import { tableCards } from "./places.js";
import { seatView } from "./seat.js";
import { caption } from "./story.js";
import { SwapSheet } from "./swap.js";

/** The most table cards that fit across a phone. */
const ONE_ROW = 7;

/** This turn's numbers, and the gaps that a trio still needs. @param {Trio.Game} game */
function chase(game) {
  const values = game.face_up.map((up) => up.value);
  const name = game.chasing ? t("table.chasing", { value: game.chasing }) : t("table.not_chasing");
  const gaps = range(3).map((index) =>
    values[index] ? tile(values[index]) : h("span", { class: "gap" }),
  );
  return h(
    "span",
    { class: "chase", role: "img", "aria-label": name, "data-show": game.show?.kind },
    gaps,
  );
}

/** Where a rival sits, clockwise from the viewer, on a grid of 60 columns. @param {number} index @param {number} rivals */
function spot(index, rivals) {
  const sides = rivals > 2;
  const side = sides && (index === 0 ? "left" : index === rivals - 1 && "right");
  return {
    "data-spot": side || "top",
    "--span": 60 / rivals,
    "--top-span": 60 / (sides ? rivals - 2 : rivals),
  };
}

export class TrioTable extends HTMLElement {
  panel = h("div", { class: "panel" });
  corner = h("div", { class: "row corner" });
  tools = h("div", { class: "row tools" });

  #status = h("div", { class: "row status" });
  #felt = h("div", { class: "felt" });
  #private = h("div");
  #board = h(
    "div",
    { class: "board" },
    h("div", { class: "row bar" }, this.#status, this.corner),
    this.#felt,
    this.#private,
  );
  /** @type {Trio.Scene | null} */
  #scene = null;
  /** @type {Trio.Mark[]} */
  #marks = [];
  /** @type {Trio.Caption | null} */
  #caption = null;
  #hold = new Hold(() => this.#draw());
  /** @type {number | null} */
  #peekTold = null;
  #lastTap = { move: "", at: -Infinity };
  #swap = new SwapSheet({
    play: (move, { seat, prompt }) => this.#emit("move", { seat, prompt, move }),
    dismiss: (seat) => this.#emit("dismiss", { seat }),
    redraw: () => this.#draw(),
  });

  connectedCallback() {
    if (this.firstChild) return;
    this.tabIndex = -1;
    this.append(h("div", { class: "stage" }, this.#board), this.panel);
    this.addEventListener("keydown", (event) => this.#scene && handleKey(this, this.#scene, event));
  }

  disconnectedCallback() {
    this.#hold.end();
  }

  /** `quiet` leaves out sound, speech and flying cards, for scrubbing. @param {Trio.Scene} scene */
  show(scene, { quiet = false } = {}) {
    const before = this.#scene;
    this.#scene = scene;
    // A browser may never report the end of a touch on a plate that has gone.
    if (scene.game.result || scene.game.number !== before?.game.number) this.#hold.end();
    if (before && !quiet) collect(this, before.game, scene.game);
    this.#draw();
    if (quiet) return;
    if (scene.game.step === 0 && scene.game.number !== before?.game.number) deal(this.#felt);
    narrate(before, scene);
  }

  /** On a shared device, the seat whose cards are in view: held open, or behind its swap cover. */
  get peeking() {
    return this.#swap.uncovered ?? this.#hold.seat;
  }

  get marks() {
    return this.#marks;
  }

  set marks(marks) {
    if (JSON.stringify(marks) === JSON.stringify(this.#marks)) return;
    this.#marks = marks;
    this.#draw();
  }

  get caption() {
    return this.#caption;
  }

  set caption(words) {
    this.#caption = words;
    this.#drawStatus();
  }

  /** @param {string} type @param {object} detail */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** @param {string} move */
  #choose(move) {
    if (move === this.#lastTap.move && performance.now() - this.#lastTap.at < DOUBLE_TAP_MS) return;
    const own = this.#scene?.you.seats.find((each) => each.legal.includes(move));
    if (!own && !this.#scene?.legal?.includes(move)) return this.#emit("refused", { move });
    this.#lastTap = { move, at: performance.now() };
    this.#emit("move", { seat: own?.seat, prompt: own?.prompt, move });
  }

  #drawStatus() {
    if (!this.#scene) return;
    const { title, detail } = this.#caption ?? caption(this.#scene);
    const words = h("p", { class: "caption" }, h("strong", {}, title), h("span", {}, detail));
    render(this.#status, chase(this.#scene.game), words);
  }

  #draw() {
    const scene = this.#scene;
    if (!scene) return;
    const { game, you } = scene;
    /** @type {import("./places.js").Drawing} */
    const drawing = {
      scene,
      marks: this.#marks,
      legal: new Set(scene.legal ?? you.seats.flatMap((own) => own.legal)),
      hold: this.#hold,
      choose: (move) => this.#choose(move),
    };
    const players = game.hands.length;
    const home = you.seats[0]?.seat ?? you.home ?? 0;
    const rivals = range(players - 1).map((index) =>
      seatView(drawing, (home + 1 + index) % players, spot(index, players - 1)),
    );
    const slots = game.table.length;
    const centre = slots
      ? h(
          "div",
          { class: "row slots", role: "group", "aria-label": t("table.cards") },
          tableCards(drawing),
        )
      : h("div", { class: "row no-slots", "aria-hidden": true }, chase(game));
    Object.assign(this.#board.dataset, { phase: game.phase, players, slots });
    this.#board.toggleAttribute("data-one-row", slots > 0 && slots <= ONE_ROW);
    this.#board.toggleAttribute("data-crowded", slots > ONE_ROW && players > 4);
    this.#board.toggleAttribute("data-yours", game.phase === "turn" && drawing.legal.size > 0);
    this.#drawStatus();
    render(
      this.#felt,
      rivals,
      h("div", { class: "centre", "--half": Math.ceil(slots / 2), "--slots": slots }, centre),
      seatView(
        drawing,
        home,
        { "data-spot": "home" },
        h("div", { class: "tray", "data-slot": true }),
      ),
    );
    const tray = find(this.#felt, ".tray");
    if (tray && this.tools.parentNode !== tray) tray.append(this.tools);
    this.#drawPrivate(scene);
    if (this.peeking === this.#peekTold) return;
    this.#peekTold = this.peeking;
    this.#emit("peek", {});
  }

  /** A swap sheet takes the focus while it is up, and then gives it back. @param {Trio.Scene} scene */
  #drawPrivate(scene) {
    const before = find(this.#private, ".swap");
    const held = this.#private.contains(document.activeElement);
    render(this.#private, this.#swap.draw(scene, this.#marks));
    const sheet = find(this.#private, ".swap");
    this.#felt.inert = sheet !== null;
    if (sheet && sheet !== before) sheet.focus({ preventScroll: true });
    else if (held && !sheet) this.focus({ preventScroll: true });
  }
}

customElements.define("trio-table", TrioTable);
