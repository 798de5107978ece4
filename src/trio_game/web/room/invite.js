/** Getting a table onto another device: invitations and hand-overs. */
import { button, dialog, link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { seatName } from "../lib/names.js";
import { ways } from "../lib/share.js";
import { t } from "../lib/words.js";

/** @param {Trio.Table} table @param {boolean} watching */
export const invite = ({ id, address, code }, watching = false) => [
  ways(address, `/t/${id}`, code),
  !watching &&
    link(t("invite.watch"), `#/t/${id}/watch`, { icon: "eye", kind: "plain", target: "_blank" }),
];

/** On a shared device it first asks who is moving. @param {Trio.Screen} screen @param {Trio.Send} send */
export function handOver({ table, you }, send) {
  /** @param {string} title @param {number} [seat] */
  async function offer(title, seat) {
    const ok = await send({ type: "hand_over", seat });
    if (!ok) return;
    const code = String(ok.code);
    dialog(title, h("p", {}, t("invite.hand_over")), ways(table.address, `/join/${code}`, code));
  }
  const title = t("menu.hand_over");
  if (you.seats.length === 1) return offer(title);
  const people = you.seats.map(({ seat }) => {
    const name = seatName(table.seats, seat);
    return button(name, () => offer(t("common.labelled", { label: title, text: name }), seat));
  });
  const all = button(t("menu.everyone_here"), () => offer(title));
  dialog(title, h("p", {}, t("menu.who_moves")), people, all);
}
