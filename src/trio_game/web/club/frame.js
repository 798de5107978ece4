/** What the club's pages share: their styles, and following a socket. */
import { useStyles } from "../learn/frame.js";
import { find, h, render } from "../lib/dom.js";
import { complain, setTitle } from "../lib/notices.js";
import { howToHost, smallPage } from "../pages/frame.js";
import { Connection } from "../room/connection.js";
import { tellNews } from "../room/news.js";
import { LinkStatus } from "../room/status.js";

await useStyles("css/club.css");

/** @param {string} title */
export const needsServer = (title) => smallPage(title, howToHost());

/** A page that is drawn anew from each message of its socket. */
class LivePage extends HTMLElement {
  /** @type {Connection | undefined} */
  #connection;
  #view = h("div");
  /** @type {unknown} */
  #last;
  #path;
  #watch;
  #draw;

  /** @param {string} path @param {boolean} watch @param {(message: any, send: Trio.Send) => Trio.Child} draw */
  constructor(path, watch, draw) {
    super();
    this.#path = path;
    this.#watch = watch;
    this.#draw = draw;
  }

  /** @type {Trio.Send} */
  #send = async (command) => (await this.#connection?.send(command).catch(complain)) ?? null;

  connectedCallback() {
    this.append(this.#view);
    const status = new LinkStatus(this);
    this.#connection = new Connection(this.#path, this.#watch, {
      page: (message) => {
        status.setLost(false);
        this.show(message);
      },
      news: tellNews,
      fault: complain,
      lost: () => status.setLost(true),
      refused: (error) => status.end(error),
    });
  }

  disconnectedCallback() {
    this.#connection?.close();
  }

  /** @param {unknown} message the last one, unless there is a new one */
  show(message = this.#last) {
    if (!message) return;
    this.#last = message;
    const page = this.#draw(message, this.#send);
    if (page) render(this.#view, page);
    const heading = find(this, "h1");
    setTitle(heading?.textContent ?? "");
    // The page is new, or the control that had the focus is gone.
    if (document.activeElement === document.body) heading?.focus({ preventScroll: true });
  }
}

customElements.define("trio-live", LivePage);

/** @param {ConstructorParameters<typeof LivePage>} parts */
export const livePage = (...parts) => new LivePage(...parts);

/**
 * Ranked rows. The second cell of each is its name.
 * @param {string} caption @param {string[]} headings
 * @param {{cells: Trio.Child[], you: boolean}[]} rows
 */
export const ranking = (caption, headings, rows) =>
  h(
    "table",
    { class: "ranking", "aria-label": caption },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((words) => h("th", { scope: "col" }, words)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map(({ cells, you }) =>
        h(
          "tr",
          { "aria-current": you || null },
          cells.map((cell, at) => (at === 1 ? h("th", { scope: "row" }, cell) : h("td", {}, cell))),
        ),
      ),
    ),
  );
