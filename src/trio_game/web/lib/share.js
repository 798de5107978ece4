/** Handing a link or a file to someone else. */
import { api, download, me } from "./api.js";
import { button, dialog } from "./controls.js";
import { control, h } from "./dom.js";
import { spaced } from "./names.js";
import { complain, toast } from "./notices.js";
import { t } from "./words.js";

/** Copies from the box above it. @param {string} label @param {string} done @param {string} byHand */
export function copyButton(label, done, byHand) {
  /** @param {Event} event */
  async function copy(event) {
    const input = /** @type {HTMLInputElement} */ (
      control(event).closest(".stack")?.querySelector("input, textarea")
    );
    input.select();
    try {
      await navigator.clipboard.writeText(input.value);
      toast(done);
    } catch {
      // Plain http, as on a home network, has no clipboard API.
      toast(document.execCommand("copy") ? done : byHand);
    }
  }
  return button(label, copy, { icon: "copy" });
}

/** Closing the share sheet rejects, and is no fault. @param {ShareData} data */
export const shareButton = (data) =>
  "share" in navigator && button(t("invite.share"), () => navigator.share(data).catch(() => {}));

/** @param {string} url */
function linkBox(url) {
  return h(
    "div",
    { class: "stack" },
    h("input", { type: "text", readonly: true, value: url, "aria-label": t("invite.link") }),
    h(
      "div",
      { class: "buttons" },
      copyButton(t("invite.copy"), t("invite.copied"), t("invite.copy_by_hand")),
      shareButton({ url }),
    ),
  );
}

/**
 * A page's QR code, digits and link, or `local` where no other device can reach it.
 * @param {string | null} address @param {string} route @param {string | null} code
 */
export function ways(address, route, code, local = t("invite.no_address")) {
  const digits =
    code &&
    h("p", { class: "code" }, h("span", {}, t("invite.code")), h("strong", {}, spaced(code)));
  if (address === null) return h("div", { class: "stack invite" }, onlyHere(local), digits);
  const url = `${address}#${route}`;
  const qr = `api/qr.svg?route=${encodeURIComponent(route)}`;
  return h(
    "div",
    { class: "stack invite" },
    h(
      "div",
      { class: "row scan" },
      h("img", { src: qr, alt: t("invite.qr"), width: 148, height: 148 }),
      digits,
    ),
    linkBox(url),
  );
}

/** @param {string} game */
export const saveRecord = (game) =>
  button(t("end.record"), () => download(`games/${game}/record`, game).catch(complain), {
    icon: "save",
  });

/** For a game that the player finished alone with bots. @param {string} game @param {Trio.Seat[]} seats */
export function shareDeal(game, seats) {
  const title = t("deal.share");
  const show = (/** @type {Trio.Seated} */ { id }) =>
    showLink(title, `#/deal/${id}`, t("deal.share_about"));
  const solo = seats.filter(({ kind }) => kind === "person").length === 1;
  return (
    solo && button(title, () => api(`games/${game}/deal`).then(show, complain), { icon: "friends" })
  );
}

/** @param {string} route such as "#/puzzles/daily" */
export const linkTo = (route) => new URL(route, me.address ?? location.href);

/** @param {string} title @param {string} route @param {string} [about] */
export function showLink(title, route, about) {
  const url = linkTo(route);
  const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname);
  dialog(
    title,
    about && h("p", {}, about),
    local && onlyHere(t("invite.local_link")),
    linkBox(url.href),
  );
}

/** With the ways to let others in, where there is a server to start again. @param {string} words */
function onlyHere(words) {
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
