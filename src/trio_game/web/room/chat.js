/** A table's chat. It lasts as long as the page, and muting as long as the tab. */
import { me } from "../lib/api.js";
import { askForm, button, iconButton } from "../lib/controls.js";
import { control, find, findAll, h, render } from "../lib/dom.js";
import { onlyDevice } from "../lib/names.js";
import { announce, toast } from "../lib/notices.js";
import { setTabText, tabText } from "../lib/prefs.js";
import { t } from "../lib/words.js";
import { floatFrom } from "./reactions.js";

const LENGTH = 200;
const KEPT = 100;

/** Whether there is one, and anybody to write to. @param {Trio.Screen} screen */
export function hasChat({ table, you }) {
  const yours = you.seats.map((own) => own.seat);
  return table.chat && (table.spectators > 0 || !onlyDevice(table.seats, yours));
}

/** @param {Trio.Chat} line */
function writer({ name, seat }) {
  if (seat === null) return t("chat.spectator", { name: name ?? "" });
  return name ?? t("seat.player", { number: seat + 1 });
}

export class Chat {
  /** @type {Trio.Chat[]} */
  #lines = [];
  /** The name of each sender. @type {Record<string, string>} */
  #muted = JSON.parse(tabText("muted") ?? "{}");
  /** What has been typed and not sent, which outlasts the dialog. */
  #draft = "";
  #send;

  /** @param {Trio.Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Trio.Chat} line @param {HTMLElement} room */
  hear(line, room) {
    if (this.#muted[line.sender]) return;
    this.#lines = [...this.#lines.slice(1 - KEPT), line];
    this.#redraw();
    if (line.own) return;
    const words = t("common.labelled", { label: writer(line), text: line.text });
    const log = findAll(document, ".chat .log").at(-1)?.getBoundingClientRect();
    // A phone's lobby is longer than its screen.
    (log && (log.top < 0 || log.bottom > innerHeight) ? toast : announce)(words);
    if (log) return;
    // Words over the table would cover cards, so only a sign goes up.
    document.body.dataset.unread = "";
    if (line.seat !== null) floatFrom(room, line.seat, "💬");
  }

  markRead() {
    delete document.body.dataset.unread;
  }

  /** @param {Trio.Screen} screen */
  panel({ table, you }) {
    this.markRead();
    const seated = you.seats.length > 0;
    const name = you.asking ?? me.name;
    /** @param {string} text */
    const write = async (text) => {
      if (!(await this.#send({ type: "chat", text, ...(seated ? {} : { name }) }))) return;
      if (this.#draft.trim() === text) this.#draft = "";
      for (const box of findAll(document, ".chat input")) {
        if (box instanceof HTMLInputElement && box.value.trim() === text) box.value = "";
      }
    };
    /** @param {Event} event */
    const oninput = (event) => {
      this.#draft = control(event).value;
    };
    const box = {
      maxlength: LENGTH,
      autocomplete: "off",
      enterkeyhint: "send",
      value: this.#draft,
      oninput,
    };
    const barred = !table.chat
      ? "error.no_chat"
      : !table.reactions
        ? "error.no_signals"
        : !seated && !name && "chat.nameless";
    return h(
      "div",
      { class: "stack chat" },
      h("div", { class: "stack said" }, this.#said()),
      barred
        ? h("p", { class: "hint" }, t(barred))
        : askForm(t("chat.line"), t("chat.send"), write, box),
      !barred && !seated && table.phase === "playing" && h("p", { class: "hint" }, t("chat.aside")),
    );
  }

  #said() {
    const rows = this.#lines.flatMap((line) => {
      if (this.#muted[line.sender]) return [];
      const name = writer(line);
      const words = h("p", {}, h("strong", {}, h("bdi", {}, name)), " ", h("bdi", {}, line.text));
      const mute = () => this.#mute(line.sender, name);
      return h(
        "li",
        { class: "row" },
        words,
        !line.own && iconButton("mute", t("chat.mute", { name }), mute),
      );
    });
    const unmute = Object.entries(this.#muted).map(([sender, name]) =>
      button(t("chat.unmute", { name }), () => this.#mute(sender, null), { kind: "plain" }),
    );
    const log = { class: "log", tabindex: 0, role: "group", "aria-label": t("chat.title") };
    return [
      rows.length ? h("div", log, h("ol", {}, rows)) : h("p", { class: "hint" }, t("chat.empty")),
      unmute.length > 0 && h("div", { class: "buttons" }, unmute),
    ];
  }

  /** @param {string} sender @param {string | null} name */
  #mute(sender, name) {
    if (name === null) delete this.#muted[sender];
    else this.#muted[sender] = name;
    setTabText("muted", JSON.stringify(this.#muted));
    this.#redraw();
    find(document, ".chat input")?.focus();
  }

  #redraw() {
    for (const element of findAll(document, ".chat .said")) render(element, this.#said());
  }
}
