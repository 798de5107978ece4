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
export const showLink = (title, route) =>
  dialog(title, linkBox(new URL(route, me.address ?? location.href).href));
