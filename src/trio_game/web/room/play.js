/** A live game: the table, and around it going on, pausing, waiting, reacting and the result. */
import { button, DOUBLE_TAP_MS, iconButton } from "../lib/controls.js";
import { find, findAll, h, render } from "../lib/dom.js";
import { rulesName, seatName } from "../lib/names.js";
import { announce } from "../lib/notices.js";
import { pref, setPref } from "../lib/prefs.js";
import { noteEnding } from "../lib/trail.js";
import { list, t } from "../lib/words.js";
import { showShortcuts } from "../pages/settings.js";
import { confetti } from "../table/effects.js";
import { shortcut } from "../table/keys.js";
import { TrioTable } from "../table/table.js";
import { Aids } from "./aids.js";
import { ending } from "./ending.js";
import { reactionPicker } from "./reactions.js";
import { keepAwake } from "./wake.js";

/** @typedef {Trio.Screen & {game: Trio.Game}} Live */

export class Play {
  #table = new TrioTable();
  #heading = h("h1", { class: "unseen" });
  #layer = h("div");
  #root = h("div", { class: "play" }, this.#heading, this.#table, this.#layer);
  /** @type {Live | null} */
  #screen = null;
  #shownAt = 0;
  /** The game whose result has been put aside to look at the table. */
  #resultHidden = -1;
  /** @type {Trio.Show["id"] | undefined} */
  #confirmed;
  #clock = setInterval(() => this.#drawClocks(), 500);
  /** @type {(() => void) | null} */
  #letSleep = null;
  /** What had the focus when a sheet came over the table. @type {Element | null} */
  #covered = null;
  #aids;
  #send;
  #menu;
  #watching;

  /** @param {HTMLElement} parent @param {Trio.Send} send @param {import("./menu.js").Menu} menu @param {boolean} watching */
  constructor(parent, send, menu, watching) {
    this.#send = send;
    this.#menu = menu;
    this.#aids = new Aids(this.#table, send);
    this.#watching = watching;
    for (const type of ["move", "dismiss"]) {
      this.#table.addEventListener(type, (event) => {
        const { seat, ...move } = /** @type {CustomEvent} */ (event).detail;
        send(type === "move" ? { type, ...move } : { type, seat });
      });
    }
    this.#table.addEventListener("click", (event) => this.#tapToGoOn(event));
    this.#root.addEventListener("keydown", (event) => this.#key(event));
    parent.replaceChildren(this.#root);
    this.#table.focus();
  }

  close() {
    clearInterval(this.#clock);
    this.#aids.close();
    this.#letSleep?.();
    this.#root.remove();
  }

  /** @param {Live} screen */
  show(screen) {
    const waiting = this.#table.caption?.title;
    if (screen.table.paused && !this.#screen?.table.paused) announce(t("play.paused"));
    if (screen.game.result) this.#letSleep?.();
    this.#letSleep = screen.game.result ? null : (this.#letSleep ?? keepAwake());
    this.#screen = screen;
    this.#shownAt = performance.now();
    this.#heading.textContent = rulesName(screen.table.rules);
    this.#table.show(screen);
    this.#aids.show(screen);
    this.#draw();
    const { caption } = this.#table;
    if (caption && caption.title !== waiting) announce(caption.title);
    const { you, cue, game } = screen;
    if (game.result && you.seats.length) setPref("newcomer", "no");
    if (game.result?.id) noteEnding(game.result.id, screen.table.id);
    const won =
      !you.seats.length || you.seats.some((own) => game.result?.winners.includes(own.seat));
    if (won && cue.some((event) => event.type === "win")) confetti(this.#root);
  }

  /** @param {MouseEvent} event */
  #tapToGoOn(event) {
    // Never on a card: if the show ended just then, the tap would reveal it.
    const own = event
      .composedPath()
      .some((node) => node instanceof Element && node.matches("button, .swap, .panel"));
    const screen = this.#screen;
    if (!own && screen?.table.alone && screen.game.show) this.#goOn();
  }

  get #canGoOn() {
    if (!this.#screen) return false;
    const { table, game, you } = this.#screen;
    if (table.paused || game.result || !you.seats.length) return false;
    if (table.alone) return !you.seats[0].prompt;
    return table.options.confirm && game.show !== null && game.show.id !== this.#confirmed;
  }

  async #goOn() {
    if (!this.#canGoOn) return;
    const show = this.#screen?.game.show?.id;
    if (await this.#send({ type: "go_on", show })) this.#confirmed = show;
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const key = shortcut(event);
    if (key === "g") this.#goOn();
    if (key === "p") this.#send({ type: this.#screen?.table.paused ? "resume" : "pause" });
    if (key === "c") this.#aids.hint();
    if (key === "?") showShortcuts();
    if (key === "m") {
      setPref("sound", pref("sound") === "on" ? "off" : "on");
      announce(t(`sound.${pref("sound")}`));
    }
  }

  /** @param {number} game */
  #hideResult(game) {
    this.#resultHidden = game;
    this.#draw();
  }

  #draw() {
    const screen = this.#screen;
    if (!screen) return;
    const { table, game, you } = screen;
    const playing = you.seats.length > 0 && !game.result;
    const goOn = {
      kind: "go-on",
      icon: /** @type {const} */ ("next"),
      "aria-disabled": !this.#canGoOn,
      "data-urge": game.show !== null,
    };
    render(
      this.#table.tools,
      playing &&
        (table.alone || table.options.confirm) &&
        button(t("play.go_on"), () => this.#goOn(), goOn),
      playing && !table.alone && table.reactions && reactionPicker(this.#send),
      playing && iconButton("pause", t("play.pause"), () => this.#send({ type: "pause" })),
      game.result &&
        button(t("play.result"), () => this.#hideResult(-1), { kind: "primary", icon: "cup" }),
      !you.seats.length && !game.result && h("span", { class: "watching" }, t("play.watching")),
    );
    this.#drawClocks();
    this.#drawLayer(screen);
  }

  /** @param {Live} screen */
  #drawLayer(screen) {
    const { table, game } = screen;
    const before = find(this.#layer, ".sheet");
    if (!before) this.#covered = document.activeElement;
    const seeTable = () => this.#hideResult(game.number);
    const content = game.result
      ? this.#resultHidden !== game.number &&
        ending(screen, game.result, this.#send, seeTable, this.#watching)
      : table.paused && this.#paused(screen);
    render(this.#layer, content && h("div", { class: "overlay" }, content));
    const sheet = find(this.#layer, ".sheet");
    this.#table.inert = sheet !== null;
    const covered = findAll(this.#table, "[data-move]").find((each) => each === this.#covered);
    const front = sheet ?? find(this.#table, ".swap") ?? covered ?? this.#table;
    if (sheet === before) return;
    front.focus({ preventScroll: true });
    // The result opens under the finger that tapped "Go on": a second tap must not start a rematch.
    this.#layer.classList.add("opening");
    setTimeout(() => this.#layer.classList.remove("opening"), DOUBLE_TAP_MS);
  }

  /** @param {Live} screen */
  #paused({ you }) {
    const resume = () => this.#send({ type: "resume" });
    return h(
      "section",
      {
        class: "sheet stack paused",
        "data-key": "paused",
        "aria-label": t("play.paused"),
        tabindex: -1,
      },
      h("h2", {}, t("play.paused")),
      you.host
        ? button(t("play.resume"), resume, { kind: "primary", icon: "play" })
        : h("p", {}, t("play.host_resumes")),
      button(t("menu.title"), () => this.#menu.open(), { icon: "menu" }),
    );
  }

  /** The server's times are as of sending, so they count down from the screen's arrival. */
  #drawClocks() {
    if (!this.#screen) return;
    const { wait, table } = this.#screen;
    const passed = table.paused ? 0 : performance.now() - this.#shownAt;
    const left = (/** @type {number} */ ms) => Math.max(0, Math.ceil((ms - passed) / 1000));
    const names = list(wait.seats.map((seat) => seatName(table.seats, seat)));
    const detail =
      wait.stand_in_ms === null ? "" : t("play.stand_in", { count: left(wait.stand_in_ms) });
    this.#table.caption = wait.seats.length
      ? { title: t("play.waiting", { names }), detail }
      : null;
    const count = wait.turn_ms === null ? null : left(wait.turn_ms);
    render(
      this.#table.corner,
      count !== null &&
        h(
          "span",
          {
            class: "timer",
            role: "timer",
            "aria-label": t("play.timer", { count }),
            "data-urgent": count <= 5,
          },
          count,
        ),
      iconButton("menu", t("menu.title"), () => this.#menu.open()),
    );
  }
}
