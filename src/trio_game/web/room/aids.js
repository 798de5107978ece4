/** Memory aids at a live table: the marks on the cards, and the strip under them. */
import { tile } from "../cards/card.js";
import { showChances } from "../learn/chances.js";
import { chanceMarks, noteMarks } from "../learn/marks.js";
import { say } from "../learn/phrases.js";
import { iconButton } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { person, seatName, sharing, soleSeat } from "../lib/names.js";
import { announce } from "../lib/notices.js";
import { list, t } from "../lib/words.js";
import { AIDS } from "../pages/fields.js";

/** @import {Live} from "./play.js" */

const RETRY_MS = 2000;
const SLOW_MS = 1000;

/** @param {number[]} values */
const tiles = (values) =>
  h("span", { class: "tiles", role: "img", "aria-label": list(values, "unit") }, values.map(tile));

/** @param {Live} screen @param {Trio.Aid} aid */
function reminders(screen, { last_turn: last, before_swap: before }) {
  const name = (/** @type {number} */ seat) => seatName(screen.table.seats, seat);
  const moved = (before ?? []).flatMap((values, seat) =>
    values.length && seat !== soleSeat(screen)
      ? h("span", { class: "seen" }, h("bdi", {}, name(seat)), tiles(values))
      : [],
  );
  if (!last) return h("p", {}, t("aid.nothing_yet"));
  return [
    moved.length > 0 && h("p", { class: "before-swap" }, t("aid.before_swap"), moved),
    h(
      "p",
      {},
      t(`aid.last.${person(screen, last.seat)}`, { name: name(last.seat) }),
      tiles(last.cards.map((card) => card.value)),
    ),
  ];
}

export class Aids {
  /** @type {Live | null} */
  #screen = null;
  /** The advice last had, and the `#moment` that it is for. @type {[string, Trio.Advice] | null} */
  #advice = null;
  #asking = false;
  #slow = false;
  #timer = 0;
  /** The `#moment` at which a hint was asked for. */
  #hinted = "";
  #spoken = "";
  #table;
  #send;

  /** @param {import("../table/table.js").TrioTable} table @param {Trio.Send} send */
  constructor(table, send) {
    this.#table = table;
    this.#send = send;
    table.classList.add("aided");
    table.addEventListener("peek", () => this.#draw());
  }

  /** @param {Live} screen */
  show(screen) {
    this.#screen = screen;
    this.#draw();
  }

  close() {
    this.#screen = null;
    clearTimeout(this.#timer);
  }

  hint() {
    const own = this.#own;
    if (own?.aid?.level !== "coach") return;
    [this.#hinted, this.#spoken] = [this.#moment, ""];
    this.#draw();
  }

  /** Whose aid is shown. People who share a device see no more than the one who is to play may. */
  get #own() {
    if (!this.#screen || this.#screen.game.result) return undefined;
    const { you, game } = this.#screen;
    const seat = this.#table.peeking ?? (game.phase === "swap" ? null : game.turn);
    const rank = (/** @type {Trio.OwnSeat} */ own) => AIDS.indexOf(own.aid?.level ?? "none");
    const least = [...you.seats].sort((a, b) => rank(a) - rank(b))[0];
    return you.seats.find((own) => own.seat === seat) ?? least;
  }

  get #moment() {
    const game = this.#screen?.game;
    return `${game?.number} ${game?.step} ${game?.phase} ${this.#own?.seat} ${this.#own?.prompt}`;
  }

  /** One question at a time: its answer leads to the next, if the game has moved on. @param {number} seat */
  async #ask(seat) {
    if (this.#asking) return;
    this.#asking = true;
    const moment = this.#moment;
    this.#timer = setTimeout(() => {
      this.#slow = true;
      this.#draw();
    }, SLOW_MS);
    const ok = await this.#send({ type: "advice", seat });
    clearTimeout(this.#timer);
    const fresh = ok?.step === this.#screen?.game.step && ok?.advice;
    if (fresh) this.#advice = [moment, fresh];
    const again = () => {
      this.#asking = this.#slow = false;
      this.#draw();
    };
    if (fresh || moment !== this.#moment) again();
    else this.#timer = setTimeout(again, RETRY_MS);
  }

  /** @param {Live} screen @param {Trio.OwnSeat} own */
  #coach({ table, game, you }, own) {
    const to = { seats: table.seats, seat: own.seat };
    const advice = this.#advice?.[0] === this.#moment ? this.#advice[1] : null;
    if (!advice && !game.show) this.#ask(own.seat);
    const shared = sharing(you);
    // The advice depends on the hand, and is as private.
    if (shared && this.#table.peeking !== own.seat) {
      return {
        invitation:
          own.prompt &&
          game.phase === "turn" &&
          t("coach.hold", { name: seatName(to.seats, own.seat) }),
      };
    }
    const wanted = shared || this.#hinted === this.#moment;
    const hint = wanted && advice?.hint;
    const marks = advice ? chanceMarks(game, own, advice) : [];
    if (hint) marks.push({ move: hint.move, highlight: true, label: t("coach.pointed") });
    const idle = wanted && !shared && !own.prompt && t("coach.wait");
    const words = hint ? say(to, hint.reason) : this.#slow ? t("coach.thinking") : idle;
    const chances = () => advice && showChances(to, advice);
    const buttons = !shared && [
      iconButton("chart", t("coach.chances"), chances, { "aria-disabled": !advice }),
      iconButton("bulb", t("coach.hint"), () => this.hint(), { "data-urge": Boolean(own.prompt) }),
    ];
    return { words, marks, buttons, spoken: wanted && words };
  }

  #draw() {
    const screen = this.#screen;
    if (!screen) return;
    const own = this.#own;
    const coach = own?.aid?.level === "coach" ? this.#coach(screen, own) : null;
    const { words, marks = [], buttons, spoken, invitation } = coach ?? {};
    if (spoken && spoken !== this.#spoken) announce(spoken);
    this.#spoken = spoken || "";
    if (!own || !screen.you.seats.some((each) => each.aid)) {
      this.#table.panel.replaceChildren();
    } else {
      const lines = words
        ? h("p", { class: "advice" }, words)
        : own.aid
          ? [invitation && h("p", { class: "advice" }, invitation), reminders(screen, own.aid)]
          : h("p", {}, t("aid.not_now"));
      const props = { class: "lines", role: "group", "aria-label": t("aid.title"), tabindex: 0 };
      render(this.#table.panel, h("div", { class: "row strip" }, h("div", props, lines), buttons));
    }
    this.#table.marks = own ? [...noteMarks(screen, own), ...marks] : [];
  }
}
