/** One puzzle: the turns before it, the search for the trio, and why it was certain. */
import { api } from "../lib/api.js";
import { h, reopen } from "../lib/dom.js";
import { seatName } from "../lib/names.js";
import { announce, complain } from "../lib/notices.js";
import { pref } from "../lib/prefs.js";
import { setScore } from "../lib/scores.js";
import { showLink } from "../lib/share.js";
import { play } from "../lib/sound.js";
import { t } from "../lib/words.js";
import { confetti } from "../table/effects.js";
import { action, Desk } from "./desk.js";
import { later, query } from "./frame.js";
import { say } from "./phrases.js";
import { KINDS, stars } from "./puzzles.js";
import { count, had, today } from "./scores.js";
import { reasoning, reveals } from "./verdict.js";

class Puzzle {
  desk;
  /** @type {string[]} */
  #moves = [];
  #over = false;
  #position;
  #puzzle;
  #series;

  /** @param {Trio.Puzzle} puzzle @param {string} series "daily", "run", a kind, or its own id */
  constructor(puzzle, series) {
    this.#puzzle = puzzle;
    this.#series = series;
    this.#position = puzzle.position;
    this.desk = new Desk("puzzle", titleOf(series), puzzle, "#/puzzles");
    this.desk.notes = pref("earlier") === "notes";
    this.desk.onMove((move) => this.#answer({ moves: [...this.#moves, move] }));
    const begin = () => (this.desk.notes ? this.#ask() : this.#introduce());
    this.desk.addEventListener("ready", begin, { once: true });
  }

  /** @param {string} line @param {Trio.Child} more @param {Trio.Child[]} actions */
  #tell(line, more, ...actions) {
    const { kind, grade } = this.#puzzle;
    const streak = this.#series === "run" && t("puzzle.streak", { count: pref("streak") });
    const head = h(
      "div",
      { class: "row topic" },
      h("h2", {}, t(`puzzle.kind.${kind}`)),
      stars(grade),
      streak && h("span", { class: "tag done" }, streak),
    );
    this.desk.tell([head, h("p", { class: "line", "data-key": line }, line), more], ...actions);
  }

  #useNotes() {
    const flip = () => {
      this.desk.notes = !this.desk.notes;
      this.#ask();
    };
    return action(t("puzzle.use_notes"), "notes", flip, { "aria-pressed": this.desk.notes });
  }

  #introduce() {
    const line = t("puzzle.intro", { count: this.#puzzle.log.length });
    this.desk.show(this.#puzzle.frames[0], { quiet: true });
    this.#tell(
      line,
      null,
      this.#useNotes(),
      action(t("puzzle.watch"), "play", () => this.#watch(), { main: true }),
    );
    this.desk.focusAction();
    announce(line);
  }

  async #watch() {
    const { desk } = this;
    const { frames, log } = this.#puzzle;
    desk.stop();
    desk.notes = false;
    for (const frame of frames.slice(1)) {
      const goOn = action(t("play.go_on"), "next", () => desk.goOn(), { main: true });
      this.#tell(
        t("puzzle.watching", { turn: frame.turn, turns: log.length }),
        null,
        this.#useNotes(),
        goOn,
      );
      desk.show(frame);
      if (!(await desk.rest(frame))) return;
    }
    this.#ask();
  }

  #log() {
    const puzzle = this.#puzzle;
    const rows = puzzle.log.map(({ turn, seat, cards }) => {
      const who = seat === puzzle.seat ? t("seat.you") : seatName(puzzle.seats, seat);
      const shown = cards.map((card) => ({ card, value: card.value }));
      const head = h("strong", {}, t("replay.turn", { turn }), " · ", h("bdi", {}, who));
      return h("li", {}, head, reveals(puzzle, shown));
    });
    return h("ol", { class: "log", "aria-label": t("puzzle.earlier") }, rows);
  }

  /** @param {string} line @param {Trio.Cue[]} cue */
  #ask(line = t("puzzle.find"), cue = []) {
    const { desk } = this;
    desk.stop();
    desk.show({ ...this.#position, cue }, { quiet: !cue.length });
    this.#tell(
      line,
      desk.notes && this.#log(),
      this.#useNotes(),
      action(t("learn.again"), "repeat", () => this.#watch()),
      action(t("puzzle.give_up"), "flag", () =>
        this.#answer({ moves: this.#moves, give_up: true }),
      ),
    );
    announce(line);
  }

  /** @param {{moves: string[], give_up?: boolean}} body */
  async #answer(body) {
    /** @type {Trio.Answer | undefined} */
    const answer = await api(`puzzles/${this.#puzzle.id}?notes=1`, body).catch(complain);
    if (!answer || this.#over || !this.desk.isConnected) return;
    this.#moves = answer.moves;
    this.#position = answer.position;
    count(this.#puzzle, answer.state);
    if (answer.solution) return this.#explain(answer, answer.solution);
    if (answer.wrong) play("miss");
    this.#ask(answer.wrong ? say(this.#puzzle, answer.wrong) : t("puzzle.going"), answer.cue);
  }

  /** @param {Trio.Answer} answer @param {Trio.Solution} solution */
  async #explain({ state, moves }, { value, reasoning: steps, frames }) {
    const { desk } = this;
    const solved = state === "solved";
    // The first card may be one of two numbers, with a certain trio either way.
    const either = steps[0].code === "why_either";
    const [right, shown] = either
      ? ["puzzle.right_either", "puzzle.answer_either"]
      : ["puzzle.right", "puzzle.answer"];
    const late = solved && had(this.#puzzle.id, "given_up") ? t("puzzle.not_counted") : "";
    const line = `${t(solved ? right : shown, { value })} ${late}`.trim();
    const endless = this.#series === "run" || KINDS.includes(this.#series);
    const share = () => showLink(t("puzzle.link"), `#/puzzles/${this.#puzzle.id}`);
    this.#over = desk.notes = true;
    desk.stop();
    this.#tell(
      line,
      [reasoning(this.#puzzle, steps), this.#log()],
      action(t("puzzle.link"), "copy", share),
      endless
        ? action(t("puzzle.next"), "next", reopen, { main: true })
        : action(t("puzzle.more"), "puzzle", "#/puzzles", { main: true }),
    );
    desk.focusAction();
    if (solved && !late) confetti(desk);
    for (const frame of frames.slice(solved ? -1 : moves.length + 1)) {
      desk.show(frame);
      if (frame !== frames.at(-1) && !(await desk.wait(700))) return;
    }
    for (const words of [line, ...steps.map((step) => say(this.#puzzle, step))]) announce(words);
  }
}

/** @param {string} series */
const titleOf = (series) =>
  t(series === "daily" ? "puzzle.daily" : series === "run" ? "puzzle.run" : "puzzle.title");

/** @param {string} series */
async function load(series) {
  const kind = KINDS.includes(series) ? series : null;
  const run = series === "run";
  // A run keeps its puzzle until that is over, or a hard one could be reloaded away.
  const id = run ? pref("run") || "next" : kind ? "next" : series;
  const streak = run ? Number(pref("streak")) || 0 : null;
  const date = series === "daily" ? today() : null;
  /** @type {Trio.Puzzle} */
  const puzzle = await api(`puzzles/${id}${query({ notes: 1, kind, streak, date })}`);
  if (run) setScore("run", puzzle.id);
  return new Puzzle(puzzle, series).desk;
}

/** @param {string} series */
export const open = (series) => later(titleOf(series), load(series));
