/** Choosing a record's file, and saying what was wrong with the last one. */
import { button } from "../lib/controls.js";
import { control, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { announce } from "../lib/notices.js";
import { explain, t } from "../lib/words.js";
import { frame, problem } from "../pages/frame.js";
import { FILE, openFile } from "./source.js";

export function chooser() {
  /** @param {Event} event */
  function onchange(event) {
    const file = control(event).files?.[0];
    if (file) openFile(file);
  }
  /** @param {Event} event */
  const choose = (event) => control(event).parentElement?.querySelector("input")?.click();
  return h(
    "div",
    { class: "drop" },
    icon("file"),
    h("p", {}, t("record.help")),
    button(t("record.choose"), choose),
    h("input", { type: "file", hidden: true, onchange }),
  );
}

/** @param {string} fault */
export const open = (fault = "") =>
  frame(
    t("record.title"),
    { kind: "narrow" },
    h("div", { class: "sheet stack" }, fault && h("p", { class: "fault" }, fault), chooser()),
  );

/** The page for a game that could not be opened. @param {string} id */
export const failure = (id) => (/** @type {unknown} */ error) => {
  if (id !== FILE) return problem(error);
  announce(explain(error));
  return open(explain(error));
};
