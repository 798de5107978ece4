/** The buttons, fields and dialogs that every page shares. */
import { control, find, h, render } from "./dom.js";
import { icon } from "./icons.js";
import { reclaimNotices } from "./notices.js";
import { t } from "./words.js";

/** @import {Icon} from "./icons.js" */
/** @typedef {Record<string, unknown> & {icon?: Icon, kind?: string}} Look */

/** A fast server answers between the two taps of a double tap, and the second would be legal. */
export const DOUBLE_TAP_MS = 450;

/** @param {string} label @param {(event: MouseEvent) => unknown} onclick @param {Look} look */
export function button(label, onclick, { icon: name, kind = "", ...props } = {}) {
  const all = { type: "button", class: `button ${kind}`, onclick, ...props };
  return h("button", all, name && icon(name), h("span", {}, label));
}

/** @param {string} label @param {string} href @param {Look} look */
export function link(label, href, { icon: name, kind = "", ...props } = {}) {
  return h(
    "a",
    { class: `button ${kind}`, href, ...props },
    name && icon(name),
    h("span", {}, label),
  );
}

/**
 * @param {Icon} name @param {string} label @param {(event: MouseEvent) => unknown} onclick
 * @param {Record<string, unknown>} props
 */
export function iconButton(name, label, onclick, props = {}) {
  const named = { "aria-label": label, title: label };
  return h("button", { type: "button", class: "round", onclick, ...named, ...props }, icon(name));
}

/**
 * One of a few values, all in view.
 * @template T
 * @param {string} legend @param {readonly T[]} values @param {(value: T) => Trio.Child} name
 * @param {T} value @param {(value: T) => unknown} choose
 */
export function choice(legend, values, name, value, choose) {
  const radios = values.map((each) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name: legend,
        checked: each === value,
        onchange: () => choose(each),
      }),
      h("span", {}, name(each)),
    ),
  );
  return h("fieldset", {}, h("legend", {}, legend), h("div", { class: "choice" }, radios));
}

/**
 * @template T
 * @param {string} label @param {T[]} values @param {(value: T) => string} name
 * @param {T} value @param {(value: T) => unknown} choose
 */
export function select(label, values, name, value, choose) {
  const onchange = (/** @type {Event} */ event) => choose(values[Number(control(event).value)]);
  const options = values.map((each, index) =>
    h("option", { value: index, selected: each === value }, name(each)),
  );
  return h("select", { "aria-label": label, onchange }, options);
}

/**
 * A `select` with its label in view.
 * @template T
 * @param {string} label @param {T[]} values @param {(value: T) => string} name
 * @param {T} value @param {(value: T) => unknown} choose
 */
export const field = (label, values, name, value, choose) =>
  h("label", { class: "field" }, h("span", {}, label), select(label, values, name, value, choose));

/** @param {string} label @param {boolean} checked @param {(checked: boolean, box: HTMLInputElement) => unknown} set */
export function toggle(label, checked, set) {
  const onchange = (/** @type {Event} */ event) => set(control(event).checked, control(event));
  const input = h("input", { type: "checkbox", role: "switch", checked, onchange });
  return h("label", { class: "field toggle" }, h("span", {}, label), input);
}

/** What each form has just sent. A double tap must not take two seats. */
const submitting = new WeakMap();

/**
 * A form of one text box and its button.
 * @param {string} label @param {string} action @param {(text: string) => unknown} submit
 * @param {Record<string, unknown>} props of the text box
 */
export function askForm(label, action, submit, props) {
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const form = control(event);
    const text = form.querySelector("input")?.value.trim() ?? "";
    if (submitting.get(form) === text) return;
    submitting.set(form, text);
    const secondTap = new Promise((done) => setTimeout(done, DOUBLE_TAP_MS));
    await Promise.allSettled([submit(text), secondTap]);
    if (submitting.get(form) === text) submitting.delete(form);
  }
  return h(
    "form",
    { class: "ask", onsubmit },
    h("label", {}, h("span", {}, label), h("input", { type: "text", required: true, ...props })),
    h("button", { class: "button primary" }, action),
  );
}

/** Opens a modal dialog, in place of any other. @param {string} title @param {Trio.Child[]} content */
export function dialog(title, ...content) {
  closeDialog();
  const body = h("div", { class: "stack" }, content);
  /** @param {MouseEvent} event */
  const onclick = (event) => event.target === element && closeDialog();
  const element = h(
    "dialog",
    { "aria-label": title, onclick, onclose: () => discard(element) },
    h(
      "div",
      { class: "sheet" },
      h("header", {}, h("h2", {}, title), iconButton("close", t("common.close"), closeDialog)),
      body,
    ),
  );
  document.body.append(element);
  element.showModal();
  return (/** @type {Trio.Child[]} */ ...children) => render(body, ...children);
}

/** @param {string} title @param {string} warning @param {() => unknown} act */
export function confirmFirst(title, warning, act) {
  function yes() {
    closeDialog();
    act();
  }
  const buttons = [
    button(t("common.cancel"), closeDialog),
    button(title, yes, { kind: "primary" }),
  ];
  dialog(title, h("p", {}, warning), h("div", { class: "buttons" }, buttons));
}

/** @param {HTMLDialogElement} element */
function discard(element) {
  if (element.querySelector("#toast, #announcer")) reclaimNotices();
  element.remove();
  // What had the focus before the dialog is gone, or is now behind a sheet.
  if (document.activeElement !== document.body) return;
  const fronts = [".overlay .sheet", ".swap", "trio-table", "h1"];
  fronts
    .map((selector) => find(document, selector))
    .find(Boolean)
    ?.focus({ preventScroll: true });
}

export function closeDialog() {
  for (const element of document.querySelectorAll("dialog")) {
    element.close();
    discard(element);
  }
}

addEventListener("hashchange", closeDialog);
