/** What the learning pages share: their styles, their waiting, and rows of turns. */
import { card, tile } from "../cards/card.js";
import { find, h, unseen } from "../lib/dom.js";
import { seatName } from "../lib/names.js";
import { announce, setTitle } from "../lib/notices.js";
import { list, t } from "../lib/words.js";
import { frame, problem } from "../pages/frame.js";

/** Resolves once the sheet applies. A first load leaves these out. @param {string} href */
export const useStyles = (href) =>
  new Promise((done) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });

await Promise.all([useStyles("css/desk.css"), useStyles("css/learn.css")]);

/** As in the stylesheet, which holds the second line back for so long. */
const SLOW_MS = 2500;

/** The part of the address after its question mark. */
export const asked = () => new URLSearchParams(location.hash.split("?")[1]);

/** A count from the address, if it has one. @param {string} name */
export function askedCount(name) {
  const text = asked().get(name) ?? "";
  return /^\d{1,9}$/.test(text) ? Number(text) : null;
}

/** @param {Record<string, string | number | null | undefined>} params those without a value are left out */
export function query(params) {
  const pairs = Object.entries(params).flatMap(([key, value]) =>
    value == null ? [] : `${key}=${value}`,
  );
  return pairs.length ? `?${pairs.join("&")}` : "";
}

export function working() {
  const element = h(
    "div",
    { class: "working" },
    h("span", { class: "card-row" }, card(null), card(null), card(null)),
    h("p", {}, t("common.working")),
  );
  setTimeout(() => {
    if (element.isConnected) announce(t("common.working"));
  }, SLOW_MS);
  return element;
}

/**
 * A page that says that it is working until it is ready.
 * @param {string} title @param {Promise<HTMLElement>} ready
 * @param {(error: unknown) => HTMLElement} failed
 */
export function later(title, ready, failed = problem) {
  const host = h("div", {}, frame(title, { kind: "narrow" }, working()));
  ready.catch(failed).then((page) => {
    host.replaceChildren(page);
    if (!host.isConnected) return;
    const heading = find(page, "h1");
    setTitle(heading?.textContent ?? "");
    if (!page.contains(document.activeElement)) heading?.focus({ preventScroll: true });
  });
  return host;
}

/** A turn's numbers, which are beside words that say the same. @param {number[]} values */
export const tiles = (values) =>
  h("span", { class: "tiles", "aria-hidden": true }, values.map(tile));

/**
 * A finished turn, as a button in a list of them.
 * @param {Trio.Seat[]} seats @param {{turn: number, seat: number, values: number[], kind?: string}} row
 * @param {() => unknown} onclick @param {Record<string, unknown>} props
 */
export function turnRow(seats, { turn, seat, values, kind }, onclick, props = {}) {
  const name = seatName(seats, seat);
  const said = t(`replay.turn.${kind}`, { turn, name, numbers: list(values, "unit") });
  const parts = [h("small", {}, turn), h("bdi", { class: "name" }, name), tiles(values)];
  return h(
    "li",
    {},
    h(
      "button",
      { type: "button", onclick, "data-end": kind, ...props },
      h("span", { class: "row", "aria-hidden": true }, parts),
      unseen(said),
    ),
  );
}

/** A bar that is `share` full, beside words that say the same. @param {number} share */
export const meter = (share, kind = "") =>
  h("span", { class: `meter ${kind}`, "--share": share, "aria-hidden": true });

/**
 * A row that leads somewhere.
 * @param {string} href @param {Trio.Child} sign @param {string} title @param {string} about
 * @param {Trio.Child} [end]
 */
export const way = (href, sign, title, about, end) =>
  h(
    "li",
    {},
    h(
      "a",
      { class: "row way", href },
      h("span", { class: "sign", "aria-hidden": true }, sign),
      h("span", { class: "about" }, h("strong", {}, title), h("small", {}, about)),
      end,
    ),
  );
