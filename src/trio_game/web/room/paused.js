/** The sheet over a paused table, which also puts a proposal to everyone. */
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { owns, seatName } from "../lib/names.js";
import { list, t } from "../lib/words.js";

/** @param {string} title @param {Trio.Child[]} children */
const sheet = (title, ...children) =>
  h(
    "section",
    { class: "sheet stack paused", "data-key": title, "aria-label": title, tabindex: -1 },
    h("h2", {}, title),
    children,
  );

/** @param {Trio.Screen} screen @param {Trio.Proposal} proposal @param {Trio.Send} send */
function question({ table, you }, { to, by, undecided }, send) {
  const names = (/** @type {number[]} */ seats) =>
    list(seats.map((seat) => seatName(table.seats, seat)));
  return [
    h("p", {}, t("proposal.by", { names: names(by) })),
    h("p", { class: "hint" }, t(`proposal.${to}.about`)),
    undecided.some((seat) => owns(you, seat))
      ? button(t("proposal.agree"), () => send({ type: "propose", to }), { kind: "primary" })
      : h("p", {}, t("play.waiting", { names: names(undecided) })),
    you.seats.length > 0 && button(t("proposal.decline"), () => send({ type: "decline" })),
  ];
}

/** @param {Trio.Screen} screen @param {Trio.Send} send @param {import("./menu.js").Menu} menu */
export function paused(screen, send, menu) {
  const { proposal } = screen.table;
  const toMenu = button(t("menu.title"), () => menu.open(), { icon: "menu" });
  if (proposal)
    return sheet(t(`proposal.${proposal.to}.question`), question(screen, proposal, send), toMenu);
  const { table, you } = screen;
  const resume =
    you.host || (table.occasion && you.seats.length)
      ? button(t("play.resume"), () => send({ type: "resume" }), { kind: "primary", icon: "play" })
      : h("p", {}, t("play.host_resumes"));
  return sheet(t("play.paused"), resume, toMenu);
}
