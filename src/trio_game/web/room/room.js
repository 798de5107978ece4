/** `<trio-room>` is one table on the server: its lobby or its game, whichever the screen says. */
import { closeDialog } from "../lib/controls.js";
import { find, h, render } from "../lib/dom.js";
import { rulesName } from "../lib/names.js";
import { complain, setTitle, toast } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { alertIfHidden } from "./alerts.js";
import { Connection } from "./connection.js";
import { followNight } from "./follow.js";
import { lobby } from "./lobby.js";
import { Menu } from "./menu.js";
import { announceNews, prompted, tellNews, tellSeatGiven } from "./news.js";
import { Play } from "./play.js";
import { showReaction } from "./reactions.js";
import { LinkStatus } from "./status.js";
import { Unwatched } from "./unwatched.js";

/** Refusals that only mean that the table was quicker: its next screen says all there is to say. */
const OVERTAKEN = ["stale", "on_show", "not_your_move"];
/** Commands that nobody needs to hear have failed. */
const QUIET = ["seen", "go_on", "advice", "look"];

class TrioRoom extends HTMLElement {
  tableId = "";
  watching = false;

  /** @type {Connection | undefined} */
  #connection;
  /** @type {Play | null} */
  #play = null;
  /** @type {Trio.Show["id"] | undefined} */
  #seen;
  /** @type {Trio.Screen | null} */
  #screen = null;
  #view = h("div", { class: "view" });

  /** @type {Trio.Send} */
  #send = async (command) => {
    try {
      return (await this.#connection?.send(command)) ?? null;
    } catch (error) {
      const { code } = /** @type {{code: string}} */ (error);
      const repeated = command.type === "start" && code === "game_under_way";
      if (!OVERTAKEN.includes(code) && !QUIET.includes(command.type) && !repeated) complain(error);
      return null;
    }
  };

  #menu = new Menu(this.#send);
  /** @type {Unwatched | undefined} */
  #unwatched;

  connectedCallback() {
    this.append(this.#view);
    const status = new LinkStatus(this);
    this.#unwatched = new Unwatched(this.#send);
    this.#connection = new Connection(this.tableId, this.watching, {
      screen: (screen) => {
        status.setLost(false);
        this.#show(screen);
      },
      reaction: (reaction) => showReaction(this, reaction),
      chat: (line) => this.watching || this.#menu.chat.hear(line, this),
      news: (news) => tellNews(news, this.#screen?.you),
      lost: () => {
        this.#seen = undefined;
        this.#unwatched?.reset();
        status.setLost(true);
      },
      refused: (error) => {
        this.#play?.close();
        status.end(error);
        const night = error.code === "table_called" && this.#screen?.table.occasion;
        if (!night) return;
        location.replace(`#/night/${night.id}`);
        complain(error);
      },
    });
  }

  disconnectedCallback() {
    this.#connection?.close();
    this.#unwatched?.close();
    this.#menu.chat.markRead();
    this.#play?.close();
  }

  /** @param {Trio.Screen} screen */
  #show(screen) {
    const { table, game, you } = screen;
    if (this.#screen) {
      announceNews(this.#screen.table, screen);
      alertIfHidden(this.#screen, screen);
    }
    const given = this.#screen?.you.given_away ? undefined : you.given_away;
    // A seat was handed over and its code is spent, or one was given, or all are asked something.
    const moved = this.#screen && this.#screen.you.seats.length !== you.seats.length;
    if (moved || (table.proposal && !this.#screen?.table.proposal)) closeDialog();
    if (table.occasion?.kind === "night" && you.seats.length)
      followNight(String(table.occasion.id), table.id);
    this.#screen = screen;
    this.#menu.update(screen);
    this.#unwatched?.show(screen);
    if (game && table.phase !== "lobby") {
      this.#play ??= new Play(this.#view, this.#send, this.#menu, this.watching);
      this.#play.show({ ...screen, game });
    } else {
      this.#play?.close();
      this.#play = null;
      render(this.#view, lobby(screen, this.#send, this.#menu, this.watching));
      // The page is new, or the control that had the focus is gone.
      if (document.activeElement === document.body)
        find(this.#view, "h1")?.focus({ preventScroll: true });
    }
    if (given && !you.seats.length && table.phase === "playing") this.#menu.askForSeat();
    else if (given) toast(tellSeatGiven(given));
    const show = game?.show?.id;
    if (show !== undefined && show !== this.#seen && you.seats.length) {
      this.#send({ type: "seen", show });
    }
    this.#seen = show;
    setTitle(prompted(screen) ? t("app.your_turn") : rulesName(table.rules));
  }
}

customElements.define("trio-room", TrioRoom);

/** @param {string} id @param {string} [watch] */
export const open = (id, watch) =>
  Object.assign(new TrioRoom(), { tableId: id, watching: Boolean(watch) });
