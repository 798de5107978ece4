/** The table's menu, which follows the screen while it is open. */
import { me } from "../lib/api.js";
import { button, confirmFirst, dialog, link } from "../lib/controls.js";
import { find, h } from "../lib/dom.js";
import {
  goal,
  houseRules,
  leaveWarning,
  occasionName,
  onlyDevice,
  owns,
  rulesName,
  seatName,
} from "../lib/names.js";
import { t } from "../lib/words.js";
import { accessFields, aidFields, optionFields } from "../pages/fields.js";
import { settings, showShortcuts } from "../pages/settings.js";
import { Chat, hasChat } from "./chat.js";
import { askForSeat, requests } from "./guests.js";
import { handOver, invite } from "./invite.js";

/** @param {Trio.Rules} game */
async function showRules(game) {
  const { rules } = await import("../pages/rules.js");
  const house = houseRules(game).length > 0;
  dialog(
    t("rules.title"),
    house && h("p", { class: "notice" }, `${rulesName(game)}. ${goal(game)}`),
    rules(),
  );
}

/** Of the device's own seats, anyone may give one up. @param {Trio.Screen} screen @param {number} seat @param {Trio.Send} send */
export function askToRemove({ table, you }, seat, send) {
  const type = owns(you, seat) ? "leave" : "remove";
  const name = seatName(table.seats, seat);
  const warning = table.seats[seat].shared ? "menu.remove_shared" : "menu.remove_warning";
  confirmFirst(t("lobby.remove", { name }), t(warning, { name }), () => send({ type, seat }));
}

export class Menu {
  /** @type {Trio.Screen | null} */
  #screen = null;
  /** Fills the dialog that was opened last. @type {(screen: Trio.Screen) => void} */
  #draw = () => {};
  #send;

  /** @param {Trio.Send} send */
  constructor(send) {
    this.#send = send;
    this.chat = new Chat(send);
  }

  open() {
    this.#show(t("menu.title"), (screen) => this.#items(screen));
  }

  askForSeat() {
    this.#show(t("guest.ask"), (screen) => [askForSeat(screen, this.#send)]);
  }

  /** @param {Trio.Screen} screen */
  chatButton(screen) {
    const open = () => {
      this.#show(t("chat.title"), (latest) => [this.chat.panel(latest)]);
      find(document, "dialog .chat input")?.focus();
    };
    return hasChat(screen) && button(t("chat.title"), open, { icon: "chat", kind: "to-chat" });
  }

  /** @param {string} title @param {(screen: Trio.Screen) => Trio.Child[]} content */
  #show(title, content) {
    const fill = dialog(title);
    this.#draw = (screen) => fill(...content(screen));
    if (this.#screen) this.#draw(this.#screen);
  }

  /** @param {Trio.Screen} screen */
  update(screen) {
    this.#screen = screen;
    if (document.querySelector("dialog")) this.#draw(screen);
  }

  async #leave() {
    if (await this.#send({ type: "leave" })) location.hash = "#/";
  }

  /** @param {Trio.Screen} screen */
  #removals(screen) {
    const { table, you } = screen;
    const buttons = table.seats.flatMap(({ kind }, seat) => {
      if (kind !== "person" || !(owns(you, seat) ? you.seats.length > 1 : you.host)) return [];
      const name = seatName(table.seats, seat);
      return button(t("lobby.remove", { name }), () => askToRemove(screen, seat, this.#send));
    });
    return buttons.length > 0 && h("div", { class: "buttons" }, buttons);
  }

  /** @param {Trio.Table} table */
  #hosting(table) {
    const send = this.#send;
    const fixed = table.occasion && table.phase === "playing";
    return h(
      "div",
      { class: "stack" },
      h("h3", {}, t("menu.table")),
      (!fixed || table.alone) &&
        optionFields(table.options, (change) => send({ type: "options", ...change })),
      accessFields(table, send),
      !fixed && [
        h("h3", {}, t("aid.title")),
        aidFields(table.seats, (seat, aid) => send({ type: "aid", seat, aid })),
      ],
    );
  }

  /** @param {Trio.Screen} screen */
  #items(screen) {
    const { table, you } = screen;
    const yours = you.seats.map((own) => own.seat);
    const seated = yours.length > 0;
    const playing = table.phase === "playing";
    const { occasion, hosted } = table;
    const fixed = playing && occasion !== null;
    const leave = () =>
      playing
        ? confirmFirst(t("menu.leave"), leaveWarning(table, yours), () => this.#leave())
        : this.#leave();
    /** @param {Trio.Ending} to @param {import("../lib/icons.js").Icon} icon */
    const propose = (to, icon) => {
      const about = [
        t(`proposal.${to}.about`),
        !onlyDevice(table.seats, yours) && t("proposal.all"),
      ];
      const warning = about.filter(Boolean).join(" ");
      const ask = () =>
        confirmFirst(t(`proposal.${to}`), warning, () => this.#send({ type: "propose", to }));
      return playing && seated && !fixed && button(t(`proposal.${to}`), ask, { icon });
    };
    return [
      h(
        "p",
        { class: "hint" },
        [rulesName(table.rules), occasionName(occasion)].filter(Boolean).join(" · "),
      ),
      h("div", { class: "stack requests" }, requests(screen, this.#send)),
      h(
        "div",
        { class: "buttons more" },
        button(t("rules.title"), () => showRules(table.rules), { icon: "book" }),
        button(t("keys.title"), showShortcuts, { icon: "code" }),
        this.chatButton(screen),
        occasion?.kind === "night" &&
          link(t("night.standings"), `#/night/${occasion.id}`, { icon: "cup" }),
        me.guests &&
          hosted &&
          button(t("invite.title"), () => dialog(t("invite.title"), invite(table)), {
            icon: "friends",
          }),
        me.guests &&
          seated &&
          hosted &&
          !fixed &&
          button(t("menu.hand_over"), () => handOver(screen, this.#send), { icon: "swap" }),
        propose("redeal", "repeat"),
        propose("abandon", "flag"),
        link(t("common.home"), "#/", { icon: "back" }),
        seated && (hosted || playing) && button(t("menu.leave"), leave, { icon: "close" }),
      ),
      table.phase !== "lobby" && !fixed && this.#removals(screen),
      you.host && table.phase !== "lobby" && this.#hosting(table),
      h("h3", {}, t("menu.device")),
      settings(),
    ];
  }
}
