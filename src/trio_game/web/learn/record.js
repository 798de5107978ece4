/** Choosing a record's file, and saying what was wrong with the last one. */
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { announce } from "../lib/notices.js";
import { explain, t } from "../lib/words.js";
import { problem, smallPage } from "../pages/frame.js";
import { FILE, openFile } from "./source.js";

/** @param {string} label @param {(file: File) => unknown} take @param {import("../lib/controls.js").Look} [look] */
export function fileButton(label, take, look) {
  const input = h("input", { type: "file", hidden: true });
  input.onchange = () => {
    if (input.files?.[0]) take(input.files[0]);
    // Or choosing the same file again would do nothing.
    input.value = "";
  };
  return [button(label, () => input.click(), look), input];
}

export function chooser() {
  const choose = fileButton(t("record.choose"), openFile);
  return h("div", { class: "drop" }, icon("file"), h("p", {}, t("record.help")), choose);
}

/** @param {string} fault */
export const open = (fault = "") =>
  smallPage(t("record.title"), fault && h("p", { class: "fault" }, fault), chooser());

/** The page for a game that could not be opened. @param {string} id */
export const failure = (id) => (/** @type {unknown} */ error) => {
  if (id !== FILE) return problem(error);
  announce(explain(error));
  return open(explain(error));
};
