/** Any position: each reveal is tapped in as it happens, and the host says what follows from it. */
import { showChances } from "../learn/chances.js";
import { action, Desk } from "../learn/desk.js";
import { asked, later, turnRow } from "../learn/frame.js";
import { chanceMarks, noteMarks, starred } from "../learn/marks.js";
import { say } from "../learn/phrases.js";
import { FILE, keepRecord } from "../learn/source.js";
import { api, Refusal, saveFile } from "../lib/api.js";
import { button, closeDialog, dialog, iconButton, link } from "../lib/controls.js";
import { find, h } from "../lib/dom.js";
import { goal, rulesName, seatName } from "../lib/names.js";
import { announce, complain } from "../lib/notices.js";
import { setTabText } from "../lib/prefs.js";
import { showLink } from "../lib/share.js";
import { noteOrigin } from "../lib/trail.js";
import { list, t } from "../lib/words.js";
import { shortcut } from "../table/keys.js";
import { caption, tell } from "../table/story.js";
import { askNumber, askSwaps, listener } from "./asking.js";
import { broken, Notes } from "./notes.js";

/** @param {Notes} notes @param {Refusal} misfit @returns {Promise<Trio.Analysis>} */
const analyse = (notes, misfit) =>
  api("analysis", notes.view).catch((error) => {
    throw error.code === "bad_record" ? misfit : error;
  });

/** @param {Notes} notes */
const fileOf = (notes) => new Blob([JSON.stringify(notes.view)]);

/** What has just happened, short enough for a phone's caption. @param {Trio.Analysis} found @param {Trio.Scene} scene */
function news({ last, turns }, scene) {
  if (last?.type !== "miss") return last ? tell(scene, last) : "";
  const text = list(turns.at(-1)?.values ?? [], "unit");
  return t("common.labelled", { label: tell(scene, last), text });
}

class Analysis {
  desk;
  #notes;
  #found;
  /** Taps are taken in order, each on the position that the last one made. */
  #pending = Promise.resolve();
  #address = location.hash;

  /** @param {Notes} notes @param {Trio.Analysis} found */
  constructor(notes, found) {
    const desk = new Desk("analysis", t("analysis.title"), found, "#/");
    this.desk = desk;
    this.#notes = notes;
    this.#found = found;
    desk.table.corner.prepend(iconButton("sliders", t("analysis.options"), () => this.#options()));
    desk.onMove((move) =>
      this.#next(() => {
        if (!this.#found.legal.includes(move)) return;
        const sure = askNumber(this.#found, move, this.#enter);
        return sure && this.#go(this.#notes.with(sure));
      }),
    );
    desk.addEventListener("keydown", (event) => {
      if (shortcut(event) === "z")
        this.#change((now) => (event.shiftKey ? now.redone : now.undone));
    });
    desk.addEventListener("ready", () => this.#draw(), { once: true });
  }

  /** @param {() => unknown} act */
  #next(act) {
    this.#pending = this.#pending.then(act).then(() => {}, complain);
  }

  /** @param {(notes: Notes) => Notes | null} to */
  #change(to) {
    this.#next(() => this.#go(to(this.#notes)));
  }

  /** @param {Notes | null} notes */
  async #go(notes) {
    if (!notes) return;
    this.desk.ariaBusy = "true";
    const found = await analyse(notes, new Refusal({ code: "analysis_misfit" })).finally(() =>
      this.desk.removeAttribute("aria-busy"),
    );
    // Unless the next page is already on its way.
    if (location.hash !== this.#address) return;
    this.#notes = notes;
    this.#found = found;
    history.replaceState(history.state, "", notes.route);
    this.#address = location.hash;
    for (const line of this.#draw()) if (line) announce(line);
  }

  #enter = (/** @type {import("./notes.js").Entry[]} */ entries) =>
    this.#change((notes) => notes.with(entries));

  async #review() {
    if (this.#found.seat === null) {
      const give = link(t("analysis.give_hand"), `#/analysis/new${this.#notes.query}`, {
        kind: "primary",
      });
      return dialog(t("review.title"), h("p", {}, t("analysis.review_needs_hand")), give);
    }
    await keepRecord(fileOf(this.#notes.real));
    noteOrigin(FILE, this.#notes.route, t("analysis.title"));
    location.hash = `#/review/${FILE}`;
  }

  #options() {
    const { route, query } = this.#notes;
    const { rules } = this.#found;
    const redoAll = () => {
      closeDialog();
      this.#change((now) => new Notes(now.start, now.game));
    };
    dialog(
      t("analysis.options"),
      h("p", {}, `${rulesName(rules)}. ${goal(rules)}`),
      button(t("review.title"), () => this.#review(), { icon: "chart" }),
      this.#notes.redone && button(t("analysis.redo_all"), redoAll, { icon: "redo" }),
      button(t("analysis.link"), () => showLink(t("analysis.link"), route), { icon: "copy" }),
      button(t("analysis.save"), () => saveFile(fileOf(this.#notes), "view"), { icon: "save" }),
      link(t("analysis.setup"), `#/analysis/new${query}`, { icon: "sliders" }),
      link(t("analysis.afresh"), "#/analysis/new", { icon: "search" }),
    );
  }

  /** What to do now: in words, and as a button where tapping a card is not it. @param {Trio.Scene} scene */
  #prompt(scene) {
    const found = this.#found;
    const { game } = scene;
    const hint = found.advice.hint && say(listener(found), found.advice.hint.reason);
    const main = { kind: "primary" };
    if (game.result)
      return { act: button(t("review.title"), () => this.#review(), { ...main, icon: "chart" }) };
    if (game.phase === "swap") {
      return {
        line: hint,
        act: button(t("analysis.swaps"), () => askSwaps(found, this.#enter), main),
      };
    }
    const seat = game.turn ?? 0;
    return { line: hint ?? t("analysis.ask", { name: seatName(found.seats, seat) }) };
  }

  /** Returns what there is to tell. */
  #draw() {
    const { desk } = this;
    const [notes, found] = [this.#notes, this.#found];
    const { position, advice, seats, seat, legal } = found;
    const scene = { ...position, table: found, cue: [] };
    const own = { seat, aid: { marks: found.marks } };
    const chanced = starred(chanceMarks(position.game, own, advice), advice.expert?.move);
    const marks = [...noteMarks(position, own), ...chanced];
    if (advice.hint?.chance)
      marks.push({ move: advice.hint.move, highlight: true, label: t("coach.pointed") });
    desk.show({ ...position, legal }, { quiet: true, marks });
    setTabText("analysis", notes.route);
    const usual = caption(scene);
    const detail = position.game.result ? usual.detail : news(found, scene);
    const title = notes.supposed?.length
      ? t("analysis.supposing", { title: usual.title })
      : usual.title;
    desk.table.caption = { title, detail };
    desk.toggleAttribute("data-supposing", notes.supposed !== null);
    const { line, act } = this.#prompt(scene);
    const second = advice.expert && say(listener(found), advice.expert.reason);
    const chances = () => showChances(listener(found), advice);
    const turns = found.turns.map((turn) =>
      turnRow(seats, { ...turn, kind: turn.trio ? "trio" : "miss" }, () =>
        this.#change((now) => now.cut(turn.at)),
      ),
    );
    const [undone, redone] = [notes.undone, notes.redone];
    desk.tell(
      [
        h(
          "div",
          { class: "row prompt" },
          h("div", { class: "stack" }, act, line && h("p", { class: "line" }, line)),
          iconButton("chart", t("coach.chances"), chances),
          second && h("p", { class: "opinion" }, second),
        ),
        h("ol", { class: "turns", "aria-label": t("replay.turns") }, turns),
      ],
      action(t("analysis.undo"), "undo", () => this.#change((now) => now.undone), {
        "aria-disabled": !undone,
      }),
      action(t("analysis.redo"), "redo", () => this.#change((now) => now.redone), {
        "aria-disabled": !redone,
      }),
      action(t("analysis.what_if"), "branch", () => this.#change((now) => now.toggled), {
        "aria-pressed": notes.supposed !== null,
      }),
    );
    find(desk, ".turns")?.scrollTo(0, 1e6);
    return [detail, title, line, second];
  }
}

async function load() {
  const notes = Notes.from(asked());
  return new Analysis(notes, await analyse(notes, broken())).desk;
}

export function open() {
  if (asked().has("mode")) return later(t("analysis.title"), load());
  location.replace("#/analysis/new");
  return h("div");
}
