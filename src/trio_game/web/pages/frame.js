/** What every page outside a game is built from. */

import { openTable } from "../lib/api.js";
import { button, link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { complain } from "../lib/notices.js";
import { explain, t } from "../lib/words.js";

/**
 * @param {string} title
 * @param {{kind?: string, corner?: Trio.Child, back?: [route: string, name: string]}} look
 * @param {Trio.Child[]} children
 */
export function frame(title, { kind = "", corner, back = ["#/", t("common.home")] }, ...children) {
  const up = h("a", { class: "round", href: back[0], "aria-label": back[1] }, icon("back"));
  const header = h("header", { class: "row" }, up, h("h1", { tabindex: -1 }, title), corner);
  return h("div", { class: `page ${kind}` }, header, children);
}

/** @param {string} title @param {Trio.Child[]} children */
export const section = (title, ...children) =>
  h("section", { class: "sheet stack" }, h("h2", {}, title), children);

/** A page of one small sheet. @param {string} title @param {Trio.Child[]} children */
export const smallPage = (title, ...children) =>
  frame(title, { kind: "narrow" }, h("div", { class: "sheet stack" }, children));

/** In place of all that needs a server. */
export const howToHost = () =>
  h("p", { class: "hosting" }, t("front.hosting"), " ", h("code", {}, "./play --lan"));

/** What a button does that makes something: a double tap must not make two. @param {() => Promise<unknown>} make */
export function once(make) {
  let asked = false;
  return async () => {
    if (asked) return;
    asked = true;
    await make().catch((error) => {
      asked = false;
      complain(error);
    });
  };
}

/** @param {() => Record<string, unknown>} request */
export const tableOpener = (request) => once(() => openTable(request()));

/** Refusals that are somebody else's doing, and that no second try changes. */
const TURNED_OUT = ["removed", "barred", "table_closed", "signed_out"];

/** The page for one that could not be opened. @param {unknown} error */
export function problem(error) {
  // Anything but a refusal or a failed fetch is a fault of the client's, and should be seen.
  if (error instanceof Error && !("code" in error)) console.error(error);
  const final = TURNED_OUT.includes(Object(error).code);
  const ways = [
    link(t("common.home"), "#/", { kind: "primary" }),
    !final && button(t("common.retry"), () => location.reload()),
  ];
  const why = h("p", {}, explain(error));
  const title = t(final ? "common.turned_out" : "common.problem");
  return smallPage(title, why, h("div", { class: "buttons" }, ways));
}
