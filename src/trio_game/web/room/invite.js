/** Getting a table onto another device: invitations and hand-overs. */
import { dialog, link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { spaced } from "../lib/names.js";
import { linkBox } from "../lib/share.js";
import { t } from "../lib/words.js";

function noAddress() {
  const way = (/** @type {string} */ text, /** @type {string} */ command) => [
    h("dt", {}, text),
    h("dd", {}, h("code", {}, command)),
  ];
  return h(
    "div",
    { class: "notice" },
    h("p", {}, t("invite.no_address")),
    h(
      "dl",
      {},
      way(t("invite.lan"), "./play --lan"),
      way(t("invite.share_command"), "./play --share"),
    ),
  );
}

/** @param {string | null} address @param {string} route @param {string | null} code */
function ways(address, route, code) {
  const digits =
    code &&
    h("p", { class: "code" }, h("span", {}, t("invite.code")), h("strong", {}, spaced(code)));
  if (address === null) return h("div", { class: "stack invite" }, noAddress(), digits);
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

/** @param {Trio.Table} table @param {boolean} watching */
export const invite = ({ id, address, code }, watching = false) => [
  ways(address, `/t/${id}`, code),
  !watching &&
    link(t("invite.watch"), `#/t/${id}/watch`, { icon: "eye", kind: "plain", target: "_blank" }),
];

/** @param {Trio.Table} table @param {Trio.Send} send */
export async function handOver({ address }, send) {
  const ok = await send({ type: "hand_over" });
  if (!ok) return;
  const code = String(ok.code);
  dialog(
    t("menu.hand_over"),
    h("p", {}, t("invite.hand_over")),
    ways(address, `/join/${code}`, code),
  );
}
