/** Handing a link or a file to someone else. */
import { download, me } from "./api.js";
import { button, dialog } from "./controls.js";
import { control, h } from "./dom.js";
import { complain, toast } from "./notices.js";
import { t } from "./words.js";

/** Copies from the box above the button that was pressed. @param {Event} event */
async function copy(event) {
  const input = /** @type {HTMLInputElement} */ (
    control(event).closest(".stack")?.querySelector("input")
  );
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    toast(t("invite.copied"));
  } catch {
    // Plain http, as on a home network, has no clipboard API.
    toast(t(document.execCommand("copy") ? "invite.copied" : "invite.copy_by_hand"));
  }
}

/** @param {string} url */
export function linkBox(url) {
  return h(
    "div",
    { class: "stack" },
    h("input", { type: "text", readonly: true, value: url, "aria-label": t("invite.link") }),
    h(
      "div",
      { class: "buttons" },
      button(t("invite.copy"), copy, { icon: "copy" }),
      // Closing the share sheet rejects, and is no fault.
      "share" in navigator &&
        button(t("invite.share"), () => navigator.share({ url }).catch(() => {})),
    ),
  );
}

/** @param {string} label @param {string} path @param {string} name */
export const saveButton = (label, path, name) =>
  button(label, () => download(path, name).catch(complain), { icon: "save" });

/** @param {string} game */
export const saveRecord = (game) => saveButton(t("end.record"), `games/${game}/record`, game);

/** @param {string} title @param {string} route such as "#/puzzles/daily" */
export function showLink(title, route) {
  const url = new URL(route, me.address ?? location.href);
  const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname);
  dialog(title, local && onlyHere(t("invite.local_link")), linkBox(url.href));
}

/** With the ways to let others in, where there is a server to start again. @param {string} words */
export function onlyHere(words) {
  const way = (/** @type {string} */ text, /** @type {string} */ command) => [
    h("dt", {}, text),
    h("dd", {}, h("code", {}, command)),
  ];
  const ways = [
    way(t("invite.lan"), "./play --lan"),
    way(t("invite.share_command"), "./play --share"),
  ];
  return h("div", { class: "notice" }, h("p", {}, words), me.guests && h("dl", {}, ways));
}
