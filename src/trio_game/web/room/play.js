/** A live game: the table, and around it going on, pausing, waiting, reacting and the result. */
import { button, DOUBLE_TAP_MS, iconButton } from "../lib/controls.js";
import { find, findAll, h, render } from "../lib/dom.js";
import { rulesName, seatName } from "../lib/names.js";
import { announce } from "../lib/notices.js";
import { pref, setPref } from "../lib/prefs.js";
import { setScore } from "../lib/scores.js";
import { noteOrigin } from "../lib/trail.js";
import { list, t } from "../lib/words.js";
import { showShortcuts } from "../pages/settings.js";
import { confetti } from "../table/effects.js";
import { shortcut } from "../table/keys.js";
import { caption as tellTable } from "../table/story.js";
import { TrioTable } from "../table/table.js";
import { Aids } from "./aids.js";
import { asPlayed, ending } from "./ending.js";
import { paused } from "./paused.js";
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
  #sharedGame = -1;
  /** @type {Trio.Show["id"] | undefined} */
  #confirmed;
  /** Runs while a show is too new to be tapped away. */
  #fresh = 0;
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
    clearTimeout(this.#fresh);
    this.#aids.close();
    this.#letSleep?.();
    this.#root.remove();
  }

  /** @param {Live} latest */
  show(latest) {
    const screen = this.#keepShared(latest);
    const waiting = this.#table.caption?.title;
    const late = screen.wait.timed_out && !this.#screen?.wait.timed_out;
    if (screen.table.paused && !this.#screen?.table.paused) announce(t("play.paused"));
    if (screen.game.show?.id !== this.#screen?.game.show?.id) this.#guardShow(screen);
    if (screen.game.result) this.#letSleep?.();
    this.#letSleep = screen.game.result ? null : (this.#letSleep ?? keepAwake());
    this.#screen = screen;
    this.#shownAt = performance.now();
    this.#heading.textContent = rulesName(screen.table.rules);
    const played = asPlayed(screen);
    this.#table.show(played);
    this.#aids.show(screen);
    this.#draw();
    const { caption } = this.#table;
    if (late) announce(tellTable(played).title);
    if (caption && caption.title !== waiting) announce(caption.title);
    const { you, cue, game } = played;
    if (game.result && you.seats.length) setScore("newcomer", "no");
    if (game.result?.id) noteOrigin(game.result.id, `#/t/${screen.table.id}`, t("play.result"));
    const winners = game.result?.winners.filter((seat) => !game.result?.forfeited?.includes(seat));
    const won = !you.seats.length || you.seats.some((own) => winners?.includes(own.seat));
    if (won && cue.some((event) => event.type === "win")) confetti(this.#root);
  }

  /** Whoever has lost their seat on a shared device may still be holding it. @param {Live} screen @returns {Live} */
  #keepShared(screen) {
    const { you, game } = screen;
    const lostOne = you.given_away && !this.#screen?.you.given_away;
    if (you.seats.length > 1 || lostOne) this.#sharedGame = game.number;
    if (this.#sharedGame !== game.number || game.result) return screen;
    return { ...screen, you: Object.assign({ wasShared: true }, you) };
  }

  /** The tap that hurried a bot may have a twin, which must not wipe its miss. @param {Live} screen */
  #guardShow({ table, game }) {
    clearTimeout(this.#fresh);
    const release = () => {
      this.#fresh = 0;
      this.#draw();
    };
    this.#fresh = game.show && table.alone ? setTimeout(release, DOUBLE_TAP_MS) : 0;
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
    if (table.paused || game.result || !you.seats.length || this.#fresh) return false;
    if (table.alone) return !you.seats[0].prompt;
    return table.options.confirm && game.show !== null && game.show.id !== this.#confirmed;
  }

  async #goOn() {
    if (!this.#canGoOn) return;
    const show = this.#screen?.game.show?.id;
    const step = this.#screen?.game.step;
    if (await this.#send({ type: "go_on", show, step })) this.#confirmed = show;
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const key = shortcut(event);
    // A key that is held down would go on past every reveal.
    const onButton = event.target instanceof Element && event.target.matches(".go-on");
    if (event.repeat) return onButton && key === "enter" && event.preventDefault();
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
      playing &&
        !table.alone &&
        table.reactions &&
        reactionPicker(this.#send, this.#menu.chatButton(screen)),
      playing &&
        table.hosted &&
        iconButton("pause", t("play.pause"), () => this.#send({ type: "pause" })),
      game.result &&
        button(t("play.result"), () => this.#hideResult(-1), { kind: "primary", icon: "cup" }),
      !you.seats.length && !game.result && this.#onlooker(screen),
    );
    this.#drawClocks();
    this.#drawLayer(screen);
  }

  /** @param {Live} screen */
  #onlooker({ table, you: { asking } }) {
    if (this.#watching || table.occasion || table.listed)
      return h("span", { class: "watching" }, t("play.watching"));
    return h(
      "button",
      { type: "button", class: "watching", onclick: () => this.#menu.askForSeat() },
      h("small", {}, t("play.watching")),
      t(asking ? "guest.waiting" : "guest.ask"),
    );
  }

  /** @param {Live} screen */
  #drawLayer(screen) {
    const { table, game } = screen;
    const before = find(this.#layer, ".sheet");
    if (!before) this.#covered = document.activeElement;
    const seeTable = () => this.#hideResult(game.number);
    const content = game.result
      ? this.#resultHidden !== game.number &&
        ending(
          screen,
          game.result,
          this.#send,
          seeTable,
          this.#watching,
          this.#menu.chatButton(screen),
        )
      : table.paused && paused(screen, this.#send, this.#menu);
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

  /** The server's times are as of sending, so they count down from the screen's arrival. */
  #drawClocks() {
    if (!this.#screen) return;
    const { wait, table, you } = this.#screen;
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
      iconButton("menu", t("menu.title"), () => this.#menu.open(), {
        "data-dot": you.host && table.asking.length > 0,
      }),
    );
  }
}
