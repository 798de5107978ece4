/** Tells the table when a dialog covers it or its tab is hidden: with nobody else there, play waits. */
import { onlyDevice } from "../lib/names.js";

export class Unwatched {
  /** What this socket last said. */
  #away = false;
  #alone = false;
  #stop = new AbortController();
  #dialogs = new MutationObserver(() => this.#tell());
  #send;

  /** @param {Trio.Send} send */
  constructor(send) {
    this.#send = send;
    this.#dialogs.observe(document.body, { childList: true });
    const { signal } = this.#stop;
    document.addEventListener("visibilitychange", () => this.#tell(), { signal });
  }

  close() {
    this.#stop.abort();
    this.#dialogs.disconnect();
  }

  /** A new socket has said nothing yet. */
  reset() {
    this.#away = this.#alone = false;
  }

  /** @param {Trio.Screen} screen */
  show({ table, you }) {
    const yours = you.seats.map((own) => own.seat);
    this.#alone = yours.length > 0 && onlyDevice(table.seats, yours);
    this.#tell();
  }

  #tell() {
    const away = this.#alone && (document.hidden || document.querySelector("dialog") !== null);
    if (away !== this.#away) this.#send({ type: "look", away });
    this.#away = away;
  }
}
