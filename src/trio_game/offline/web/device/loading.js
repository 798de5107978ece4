/** The bar that a player sees who has got ahead of Python, and the notice if it cannot run. */
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { announce } from "../lib/notices.js";
import { explain, t } from "../lib/words.js";

/** The part of the bar that is left for starting what has been downloaded. */
const STARTING = 0.1;

export class Loading {
  /** The bytes so far of each file that is being loaded. @type {Map<string, number>} */
  #files = new Map();
  #words = h("p", { id: "loading-words" });
  #bar = h("progress", { "aria-labelledby": "loading-words" });
  #notice = h("aside", { class: "loading" }, this.#words, this.#bar);
  #sizes;

  /** @param {Record<string, number>} sizes */
  constructor(sizes) {
    this.#sizes = sizes;
  }

  /** @param {string[]} files none once they are ready */
  expect(files) {
    this.#files = new Map(files.map((file) => [file, 0]));
  }

  /** @param {string} file @param {number} bytes */
  count(file, bytes) {
    if (this.#files.has(file)) this.#files.set(file, bytes);
  }

  /** From 0 to 1, or NaN where nothing is being loaded. */
  get downloaded() {
    const files = [...this.#files];
    const total = files.reduce((sum, [file]) => sum + this.#sizes[file], 0);
    return files.reduce((sum, [, bytes]) => sum + bytes, 0) / total;
  }

  /** @param {boolean} waiting whether the player is */
  draw(waiting) {
    if (!waiting || !this.#files.size) return this.#notice.remove();
    this.#bar.setAttribute("value", String(this.downloaded * (1 - STARTING)));
    this.#say(t(this.downloaded < 1 ? "loading.download" : "loading.start"));
  }

  /** @param {string} code */
  fail(code) {
    this.#bar.replaceWith(button(t("common.retry"), () => location.reload()));
    this.#say(explain({ code }));
  }

  /** @param {string} text */
  #say(text) {
    if (!this.#notice.isConnected) document.body.append(this.#notice);
    if (text !== this.#words.textContent) announce(text);
    this.#words.textContent = text;
  }
}
