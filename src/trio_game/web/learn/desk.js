/** `<trio-desk>`: the table with no game behind it, and a panel beside it. It emits `ready`. */
import { button, DOUBLE_TAP_MS, link } from "../lib/controls.js";
import { find, h, render } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { shortcut } from "../table/keys.js";
import { TrioTable } from "../table/table.js";
import { noteMarks } from "./marks.js";

/** The table's normal pace, between reveals. */
export const PACE_MS = 1000;
/** For the cards of a show to go back. */
const RETURN_MS = 600;
/** A small phone has no room for buttons in the panel, but has some beside your name. */
const CRAMPED = matchMedia("(orientation: portrait) and (max-height: 639px)");

/** @typedef {import("../lib/icons.js").Icon} Icon */

/**
 * Something to do next. Where room is short, all but the main one are their icon alone.
 * @param {string} label @param {Icon} icon @param {string | (() => unknown)} to
 * @param {Record<string, unknown>} props
 */
export function action(label, icon, to, { main = false, ...props } = {}) {
  const look = {
    icon,
    kind: main ? "primary" : "minor",
    title: label,
    "data-key": label,
    ...props,
  };
  return typeof to === "string" ? link(label, to, look) : button(label, to, look);
}

export class Desk extends HTMLElement {
  table = new TrioTable();
  /** Whether the cards seen earlier are marked. */
  notes = true;

  #heading = h("h1", { class: "unseen", tabindex: -1 });
  #words = h("div", { class: "words", role: "group", tabindex: 0 });
  #actions = h("div", { class: "actions" });
  #seats;
  #actedAt = 0;
  /** Counts the interruptions, so that an older run of frames knows to stop. */
  #run = 0;
  #endWait = () => {};
  #place = () => (CRAMPED.matches ? this.table.tools : this.table.panel).append(this.#actions);

  /** @param {string} kind @param {string} title @param {Trio.Cast} cast @param {string} back where the way out leads */
  constructor(kind, title, { seats }, back) {
    super();
    this.#seats = seats;
    this.className = `play desk ${kind}`;
    this.dataset.players = String(seats.length);
    this.#heading.textContent = this.#words.ariaLabel = title;
    const out = { class: "round", href: back, "aria-label": t("common.close") };
    this.table.corner.append(h("a", out, icon("close")));
    this.table.panel.append(this.#words);
    this.append(this.#heading, this.table);
    this.addEventListener("keydown", (event) => shortcut(event) === "g" && this.goOn());
    // One action opens under the finger that pressed the last.
    this.#actions.addEventListener("click", (event) => this.#guard(event), true);
  }

  connectedCallback() {
    this.#place();
    CRAMPED.addEventListener("change", this.#place);
    // Once the table inside is in the page too.
    queueMicrotask(() => {
      this.table.focus({ preventScroll: true });
      this.dispatchEvent(new Event("ready"));
    });
  }

  disconnectedCallback() {
    CRAMPED.removeEventListener("change", this.#place);
    this.stop();
  }

  /** @param {MouseEvent} event */
  #guard(event) {
    if (event.detail > 1 && event.timeStamp - this.#actedAt < DOUBLE_TAP_MS) {
      event.preventDefault();
      event.stopPropagation();
    }
    this.#actedAt = event.timeStamp;
  }

  /** @param {(move: string) => unknown} act */
  onMove(act) {
    let busy = false;
    this.table.addEventListener("move", async (event) => {
      if (busy) return;
      busy = true;
      await act(/** @type {CustomEvent} */ (event).detail.move);
      busy = false;
    });
  }

  /**
   * @param {Trio.Position & {cue?: Trio.Cue[], legal?: string[]}} position
   * @param {{quiet?: boolean, marks?: Trio.Mark[]}} how
   */
  show(position, { quiet = false, marks = [] } = {}) {
    const { game, you, cue = [], legal } = position;
    this.table.show({ table: { seats: this.#seats }, game, you, cue, legal }, { quiet });
    this.table.marks = [...(this.notes ? noteMarks(position) : []), ...marks];
  }

  /** Fills the panel. @param {Trio.Child} words @param {Trio.Child[]} actions */
  tell(words, ...actions) {
    const held = this.contains(document.activeElement);
    render(this.#words, words);
    render(this.#actions, actions);
    if (held && !this.contains(document.activeElement)) this.table.focus({ preventScroll: true });
  }

  /** For when the main action is all that there is to do. */
  focusAction() {
    find(this.#actions, ".primary")?.focus({ preventScroll: true });
  }

  /** Ends the present wait. */
  goOn() {
    this.#endWait();
  }

  /** Ends whatever is being played. */
  stop() {
    this.#run++;
    this.goOn();
  }

  /** Resolves to whether play is to go on. @param {number | null} ms `null` waits for `goOn` */
  async wait(ms) {
    const run = this.#run;
    await new Promise((done) => {
      const timer = ms === null ? 0 : setTimeout(done, ms);
      this.#endWait = () => done(clearTimeout(timer));
    });
    return run === this.#run;
  }

  /**
   * Leaves a frame that is drawn up for its time, and then clears its show. Resolves as `wait`.
   * @param {Trio.Frame} frame @param {number | null} ms
   */
  async rest(frame, ms = frame.game.show?.ms ?? PACE_MS) {
    if (!(await this.wait(ms))) return false;
    if (!frame.after) return true;
    this.show(frame.after);
    return this.wait(RETURN_MS);
  }
}

customElements.define("trio-desk", Desk);
