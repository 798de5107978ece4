/** With nobody else at the table, play stands still behind a dialog and in a hidden tab. */
import { onlyDevice } from "../lib/names.js";

export class Unwatched {
  /** Whether the table is paused for this reason alone. */
  holding = false;
  #covered = false;
  /** @type {Trio.Screen | null} */
  #screen = null;
  #stop = new AbortController();
  #dialogs = new MutationObserver(() => this.#check());
  #send;
  #redraw;

  /** @param {Trio.Send} send @param {() => void} redraw */
  constructor(send, redraw) {
    this.#send = send;
    this.#redraw = redraw;
    this.#dialogs.observe(document.body, { childList: true });
    const { signal } = this.#stop;
    document.addEventListener("visibilitychange", () => this.#check(), { signal });
  }

  close() {
    this.#stop.abort();
    this.#dialogs.disconnect();
  }

  /** @param {Trio.Screen} screen */
  show(screen) {
    this.#screen = screen;
  }

  // Only on a change, so that a hidden tab does not fight another that shows the same table.
  async #check() {
    const covered = document.hidden || document.querySelector("dialog") !== null;
    if (covered === this.#covered || !this.#screen) return;
    this.#covered = covered;
    const { table, you } = this.#screen;
    const yours = you.seats.map((own) => own.seat);
    const running = table.phase === "playing" && (this.holding || !table.paused);
    if (covered && running && onlyDevice(table.seats, yours)) {
      this.holding = true;
      await this.#send({ type: "pause" }, { quiet: true });
    } else if (!covered && this.holding) {
      await this.#send({ type: "resume" }, { quiet: true });
      this.holding = this.#covered;
      this.#redraw();
    }
  }
}
