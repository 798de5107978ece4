/** A finished game or a record, move by move. */

import { me } from "../lib/api.js";
import { button, dialog, iconButton, link, toggle } from "../lib/controls.js";
import { control, find, h, render } from "../lib/dom.js";
import { seatName } from "../lib/names.js";
import { announce, complain } from "../lib/notices.js";
import { saveRecord, shareDeal, showLink } from "../lib/share.js";
import { wayBack } from "../lib/trail.js";
import { t } from "../lib/words.js";
import { seatField } from "../pages/fields.js";
import { keyList } from "../pages/settings.js";
import { stayAtTable } from "../room/stay.js";
import { shortcut } from "../table/keys.js";
import { caption } from "../table/story.js";
import { Desk } from "./desk.js";
import { asked, askedCount, later, query, turnRow } from "./frame.js";
import { number } from "./phrases.js";
import { failure } from "./record.js";
import { Reel } from "./reel.js";
import { FILE, tryAgain } from "./source.js";

const KEYS = { step: "← →", turn: "↑ ↓", ends: "Home End", play: "P" };
/** Safari refuses to change the address many times a second. */
const ADDRESS_MS = 300;

class Replay {
  desk;
  #transport = h("div", { class: "row transport" });
  #playing = false;
  #address = location.hash;
  #addressTimer = 0;
  #move = 0;
  /** @type {Trio.Frame | undefined} */
  #frame;
  /** @type {(() => void) | undefined} */
  #drawOptions;
  #reel;
  #game;

  /** @param {Reel} reel @param {Trio.Replay} game @param {number} move */
  constructor(reel, game, move) {
    const desk = new Desk("replay", t("replay.title"), game, wayBack(reel.id)[0]);
    this.desk = desk;
    this.#reel = reel;
    this.#game = game;
    desk.table.panel.prepend(this.#transport);
    desk.table.corner.prepend(iconButton("sliders", t("replay.options"), () => this.#options()));
    desk.addEventListener("keydown", (event) => this.#key(event), true);
    desk.addEventListener("ready", () => this.#jump(move), { once: true });
  }

  get #route() {
    const { id, seat, notes } = this.#reel;
    return `#/replay/${id}${query({ move: this.#move || null, seat, notes: notes ? 1 : null })}`;
  }

  /** Before the table, which has its own use for the arrows. @param {KeyboardEvent} event */
  #key(event) {
    const ends = this.#reel.turnsAround(this.#move).map((frame) => frame.move);
    /** @type {Record<string, () => unknown>} */
    const acts = {
      arrowleft: () => this.#jump(this.#move - 1),
      arrowright: () => this.#jump(this.#move + 1, false),
      arrowup: () => this.#jump(ends.findLast((end) => end < this.#move) ?? this.#move - 3),
      arrowdown: () => this.#jump(ends.find((end) => end > this.#move) ?? this.#move + 3),
      home: () => this.#jump(0),
      end: () => this.#jump(this.#game.moves),
      p: () => this.#toggle(),
      "?": () => this.#options(),
    };
    if (!Object.hasOwn(acts, shortcut(event))) return;
    event.preventDefault();
    event.stopPropagation();
    acts[shortcut(event)]();
  }

  /** @param {number} move */
  #jump(move, quiet = true) {
    this.#playing = false;
    this.desk.stop();
    return this.#go(move, quiet || move > this.#game.moves);
  }

  /** Resolves to the frame, unless another was wanted meanwhile. @param {number} wanted @param {boolean} quiet */
  async #go(wanted, quiet) {
    const move = Math.max(0, Math.min(wanted, this.#game.moves));
    this.#move = move;
    const { seat, notes } = this.#reel;
    const frame = await this.#reel.frame(move).catch(complain);
    const same = move === this.#move && seat === this.#reel.seat && notes === this.#reel.notes;
    if (!frame || !same || !this.desk.isConnected) return null;
    this.#frame = frame;
    this.desk.show(frame, { quiet });
    const own = this.#caption(frame);
    this.desk.table.caption = own;
    // The table is silent on a jump, and the slider speaks for itself.
    if ((quiet || own) && !document.activeElement?.matches(".scrub input")) {
      const { title, detail } = own ?? caption({ ...frame, table: this.#game });
      for (const line of [title, detail]) if (line) announce(line);
    }
    this.#draw();
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => {
      // Unless the next page is already on its way.
      if (!this.desk.isConnected || location.hash !== this.#address) return;
      this.#address = this.#route;
      history.replaceState(history.state, "", this.#address);
    }, ADDRESS_MS);
    return frame;
  }

  /** What the table would not say by itself. @param {Trio.Frame} frame @returns {Trio.Caption | null} */
  #caption({ after, played, move }) {
    const { seats, moves } = this.#game;
    if (after?.game.result) return caption({ ...after, table: this.#game });
    if (move === moves) return { title: t("replay.stops") };
    const [kind, seat, value] = (played ?? "").split(" ");
    if (after || (kind !== "offer" && kind !== "keep")) return null;
    const params = { name: seatName(seats, Number(seat)), number: number(Number(value)) };
    const detail = t(kind === "offer" ? "replay.offers" : "replay.keeps", params);
    return { title: t("story.swap_round"), detail };
  }

  async #toggle() {
    if (this.#playing) return this.#jump(this.#move);
    this.#playing = true;
    let frame = await this.#go(this.#move < this.#game.moves ? this.#move + 1 : 0, false);
    while (frame && this.#playing && frame.move < this.#game.moves) {
      if (!(await this.desk.rest(frame))) return;
      frame = await this.#go(frame.move + 1, false);
    }
    this.#playing = false;
    this.#draw();
  }

  /** @param {{seat?: number | null, notes?: boolean}} change */
  #look(change) {
    Object.assign(this.#reel, change);
    this.#jump(this.#move);
  }

  #choices() {
    const { id, seat, notes } = this.#reel;
    const { seats } = this.#game;
    const game = (this.#frame?.after ?? this.#frame)?.game;
    const player = seat ?? this.#game.yours[0] ?? game?.turn ?? 0;
    return [
      seatField(t("replay.eyes"), seats, t("replay.all_open"), seat, (to) =>
        this.#look({ seat: to }),
      ),
      seat !== null && toggle(t("replay.notes"), notes, (on) => this.#look({ notes: on })),
      h(
        "div",
        { class: "buttons more" },
        link(t("review.title"), `#/review/${id}${query({ seat })}`, { icon: "chart" }),
        link(t("analysis.open"), `#/analysis/of/${id}${query({ seat, move: this.#move })}`, {
          icon: "search",
        }),
        button(t("review.retry"), () => tryAgain(id, player, this.#move), {
          icon: "repeat",
          disabled: Boolean(game?.result),
        }),
        id !== FILE && [
          me.guests &&
            button(t("replay.link"), () => showLink(t("replay.link"), this.#route), {
              icon: "copy",
            }),
          saveRecord(id),
          this.#game.yours.length > 0 && shareDeal(id, seats),
        ],
      ),
    ];
  }

  #options() {
    const fill = dialog(t("replay.options"));
    const keys = () => keyList(KEYS, (name) => t(`replay.keys.${name}`));
    this.#drawOptions = () => fill(this.#choices(), h("h3", {}, t("keys.title")), keys());
    this.#drawOptions();
  }

  /** @param {Trio.Frame} frame the one that ends the turn */
  #turnRow({ turn, move, game }) {
    const values = game.face_up.map((up) => up.value);
    const current = turn === this.#frame?.turn;
    const row = { turn, seat: game.turn ?? 0, values, kind: game.show?.kind };
    const props = { "aria-current": current, tabindex: current ? 0 : -1 };
    return turnRow(this.#game.seats, row, () => this.#jump(move), props);
  }

  #draw() {
    const move = this.#move;
    const { moves } = this.#game;
    const position = t("replay.position", { move, moves });
    const oninput = (/** @type {Event} */ event) => this.#jump(Number(control(event).value));
    const slider = { type: "range", min: 0, max: moves, value: move, oninput };
    render(
      this.#transport,
      iconButton("back", t("replay.back"), () => this.#jump(this.#move - 1), {
        "aria-disabled": move === 0,
      }),
      iconButton(
        this.#playing ? "pause" : "play",
        t(this.#playing ? "play.pause" : "replay.play"),
        () => this.#toggle(),
        { class: "round main" },
      ),
      iconButton("forward", t("replay.forward"), () => this.#jump(this.#move + 1, false), {
        "aria-disabled": move === moves,
      }),
      h(
        "div",
        { class: "scrub" },
        h("small", {}, position),
        h("input", { ...slider, "aria-label": t("replay.move"), "aria-valuetext": position }),
      ),
    );
    const turns = this.#reel.turnsAround(move).map((frame) => this.#turnRow(frame));
    this.desk.tell([
      h("div", { class: "stack choices" }, this.#choices()),
      h("ol", { class: "turns", "aria-label": t("replay.turns") }, turns),
    ]);
    find(this.desk, '.turns [aria-current="true"]')?.scrollIntoView({ block: "nearest" });
    if (document.querySelector("dialog .field")) this.#drawOptions?.();
  }
}

/** @param {string} id */
async function load(id) {
  stayAtTable(id);
  const reel = new Reel(id, askedCount("seat"), asked().has("notes"));
  const move = askedCount("move") ?? 0;
  const page = await reel.page(0);
  if (!page.one_seat) return new Replay(reel, page, move).desk;
  // One player's view has no cards to open.
  location.replace(`#/analysis/of/${id}${query({ move: askedCount("move") })}`);
  return h("div");
}

/** @param {string} id */
export const open = (id) => later(t("replay.title"), load(id), failure(id));
