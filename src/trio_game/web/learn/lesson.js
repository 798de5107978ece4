/** One lesson. The server follows the script; this plays what it sends, at the learner's pace. */
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { announce, complain, toast } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { playNow } from "../pages/front.js";
import { confetti } from "../table/effects.js";
import { action, Desk, PACE_MS } from "./desk.js";
import "./frame.js";
import { finish } from "./lessons.js";
import { cardName, say } from "./phrases.js";

/** These test the memory, so the cards are pointed out only on request or after a wrong tap. */
const TESTS = ["lesson_clue", "lesson_reach", "lesson_sevens", "lesson_linked", "lesson_gave"];
/** After this one the learner knows enough to play. */
const LAST_BASIC = "sevens";
const READ_MS = 3000;

class Lesson {
  desk;
  /** Everything from the rivals' first move on, to watch again. @type {Trio.Frame[]} */
  #watched = [];
  /** The sentence that is up. */
  #line = "";
  #pointing = false;
  #playing = false;
  #id;
  #now;
  #to;

  /** @param {string} id @param {Trio.Lesson} now */
  constructor(id, now) {
    this.#id = id;
    this.#now = now;
    this.#to = { seats: now.seats, seat: 0 };
    this.desk = new Desk("lesson", t(`lesson.${id}`), now, "#/learn");
    this.desk.onMove((move) => this.#tap(move));
    this.desk.table.addEventListener("refused", () => {
      if (this.#playing) toast(t("error.not_your_move"));
      else if (!this.#now.done) this.#ask(t("learn.not_there"));
    });
  }

  /** @param {string} move */
  async #tap(move) {
    /** @type {Trio.Lesson | undefined} */
    const now = await api(`lessons/${this.#id}`, { moves: [...this.#now.moves, move] }).catch(
      complain,
    );
    if (!now || !this.desk.isConnected) return;
    const sameTask = now.say.code === this.#now.say.code;
    this.#now = now;
    this.#pointing = Boolean(now.wrong) || (sameTask && this.#pointing);
    if (now.wrong) this.#ask(say(this.#to, now.wrong));
    else this.play(now.frames, sameTask);
  }

  /** @param {Trio.Child} words @param {Trio.Child[]} actions */
  #tell(words, ...actions) {
    const { step, steps } = this.#now;
    const bar = h("progress", { value: step, max: steps, "aria-label": t("learn.progress") });
    const head = h("div", { class: "row topic" }, h("h2", {}, t(`lesson.${this.#id}`)), bar);
    this.desk.tell([head, words], ...actions);
  }

  /** @param {Trio.Frame[]} frames @param {boolean} told whether the task has been read out before */
  async play(frames = this.#now.frames, told = false) {
    const { desk } = this;
    desk.stop();
    for (const frame of frames) {
      const fresh = frame.move > (this.#watched.at(-1)?.move ?? -1);
      if (fresh && (frame.say || this.#watched.length)) this.#watched.push({ ...frame, say: null });
    }
    this.#playing = true;
    for (const frame of frames) {
      desk.show(frame);
      if (frame === frames.at(-1) && !frame.after) break;
      if (frame.say) {
        this.#line = say(this.#to, frame.say);
        announce(this.#line);
      }
      this.#tell(h("p", { class: "line" }, this.#line), this.#goOn());
      // A remark between turns waits to be read; one within a turn only slows it.
      const waits = frame.say && (frame.after || !frame.game.face_up.length);
      if (waits) desk.focusAction();
      const ms = waits ? null : frame.say ? READ_MS : (frame.game.show?.ms ?? PACE_MS * 1.5);
      if (this.#now.done && frame === frames.at(-1)) this.#end();
      if (!(await desk.rest(frame, ms))) return;
    }
    this.#playing = false;
    if (!this.#now.done) this.#ask("", told);
  }

  #goOn() {
    return action(t("play.go_on"), "next", () => this.desk.goOn(), { main: true });
  }

  /** @param {string} help @param {boolean} told */
  #ask(help, told = false) {
    const { position, point, card, say: task } = this.#now;
    const tested = TESTS.includes(task.code);
    const pointed = this.#pointing || !tested ? point : [];
    const marks = pointed.map((move) => ({ move, highlight: true, label: t("learn.pointed") }));
    const showMe = () => {
      this.#pointing = true;
      this.#ask(card ? t("learn.points_at", { card: cardName(this.#to, card) }) : "");
    };
    const words = say(this.#to, task);
    this.#line = words;
    this.#tell(
      [help && h("p", { class: "help", "data-key": help }, help), h("p", { class: "line" }, words)],
      tested && action(t("learn.again"), "repeat", () => this.play(this.#watched)),
      tested && action(t("learn.show_me"), "bulb", showMe),
    );
    this.desk.show(position, { quiet: true, marks });
    if (help || !told) announce(help || words);
  }

  #end() {
    const { next, say: closing } = this.#now;
    const words = say(this.#to, closing);
    const ready = this.#id === LAST_BASIC || !next;
    finish(this.#id);
    this.#tell(
      h("p", { class: "line" }, words),
      next
        ? action(t("learn.next"), "cap", `#/learn/${next}`, { main: !ready })
        : action(t("learn.all"), "cap", "#/learn"),
      ready && action(t("learn.play"), "play", playNow(), { main: true }),
    );
    announce(words);
    this.desk.focusAction();
    confetti(this.desk);
  }
}

/** @param {string} id */
export async function open(id) {
  const lesson = new Lesson(id, await api(`lessons/${id}`, { moves: [] }));
  lesson.desk.addEventListener("ready", () => lesson.play(), { once: true });
  return lesson.desk;
}
