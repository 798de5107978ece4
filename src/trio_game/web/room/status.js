/** What a page that lives on a socket shows of its link. */
import { closeDialog } from "../lib/controls.js";
import { find, h } from "../lib/dom.js";
import { announce, clearToast } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { problem } from "../pages/frame.js";

export class LinkStatus {
  #line = h("p", { class: "link-status" }, t("link.connecting"));
  #page;

  /** @param {HTMLElement} page */
  constructor(page) {
    this.#page = page;
    page.append(this.#line);
  }

  /** @param {boolean} lost */
  setLost(lost) {
    const { dataset } = this.#page;
    if (lost !== (dataset.link === "lost")) announce(t(lost ? "link.lost" : "link.back"));
    this.#line.textContent = lost ? t("link.lost") : "";
    dataset.link = lost ? "lost" : "live";
  }

  /** @param {unknown} error why it has ended for good */
  end(error) {
    closeDialog();
    clearToast();
    this.#page.replaceChildren(problem(error));
    find(this.#page, "h1")?.focus();
  }
}
