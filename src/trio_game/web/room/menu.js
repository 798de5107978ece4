/** The table's menu, which follows the screen while it is open. */
import { me } from "../lib/api.js";
import { button, confirmFirst, dialog, link, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { owns, rulesName, seatName } from "../lib/names.js";
import { t } from "../lib/words.js";
import { aidFields, optionFields } from "../pages/fields.js";
import { settings, showShortcuts } from "../pages/settings.js";
import { handOver, invite } from "./invite.js";

async function showRules() {
  const { rules } = await import("../pages/rules.js");
  dialog(t("rules.title"), rules());
}

/** @param {Trio.Table} table @param {number} seat @param {Trio.Send} send */
export function askToRemove(table, seat, send) {
  const name = seatName(table.seats, seat);
  confirmFirst(t("lobby.remove", { name }), t("menu.remove_warning", { name }), () =>
    send({ type: "remove", seat }),
  );
}

export class Menu {
  /** @type {Trio.Screen | null} */
  #screen = null;
  /** @type {((...children: Trio.Child[]) => void) | null} */
  #fill = null;
  #send;

  /** @param {Trio.Send} send */
  constructor(send) {
    this.#send = send;
  }

  open() {
    this.#fill = dialog(t("menu.title"));
    this.#draw();
  }

  /** @param {Trio.Screen} screen */
  update(screen) {
    this.#screen = screen;
    if (document.querySelector("dialog")) this.#draw();
  }

  async #leave() {
    if (await this.#send({ type: "leave" })) location.hash = "#/";
  }

  /** @param {Trio.Screen} screen */
  #hosting({ table, you }) {
    const send = this.#send;
    const removals = table.seats.flatMap(({ kind }, seat) => {
      if (kind !== "person" || owns(you, seat)) return [];
      const name = seatName(table.seats, seat);
      return button(t("lobby.remove", { name }), () => askToRemove(table, seat, send));
    });
    return h(
      "div",
      { class: "stack" },
      h("h3", {}, t("menu.table")),
      optionFields(table.options, (change) => send({ type: "options", ...change })),
      me.guests &&
        toggle(t("lobby.lock"), table.locked, (locked) => send({ type: "lock", locked })),
      removals.length > 0 && h("div", { class: "buttons" }, removals),
      h("h3", {}, t("aid.title")),
      aidFields(table.seats, (seat, aid) => send({ type: "aid", seat, aid })),
    );
  }

  #draw() {
    if (!this.#screen) return;
    const { table, you } = this.#screen;
    const seated = you.seats.length > 0;
    const playing = table.phase === "playing";
    const leave = () =>
      playing
        ? confirmFirst(t("menu.leave"), t("menu.leave_warning"), () => this.#leave())
        : this.#leave();
    this.#fill?.(
      h("p", { class: "hint" }, rulesName(table.rules)),
      h(
        "div",
        { class: "buttons more" },
        button(t("rules.title"), showRules, { icon: "book" }),
        button(t("keys.title"), showShortcuts, { icon: "code" }),
        me.guests &&
          button(t("invite.title"), () => dialog(t("invite.title"), invite(table)), {
            icon: "friends",
          }),
        me.guests &&
          seated &&
          button(t("menu.hand_over"), () => handOver(table, this.#send), { icon: "swap" }),
        link(t("common.home"), "#/", { icon: "back" }),
        seated && button(t("menu.leave"), leave, { icon: "close" }),
      ),
      you.host && table.phase !== "lobby" && this.#hosting(this.#screen),
      h("h3", {}, t("menu.device")),
      settings(),
    );
  }
}
