import { control, find, findAll, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { announce } from "../lib/notices.js";
import { play } from "../lib/sound.js";
import { t } from "../lib/words.js";

/** @type {Record<string, string>} */
const EMOTES = { clap: "👏", laugh: "😂", wow: "😮", think: "🤔", oops: "🙈", heart: "❤️" };
const SHOWN_MS = 2400;

/** @param {Trio.Send} send */
export function reactionBar(send) {
  const buttons = Object.entries(EMOTES).map(([emote, picture]) => {
    /** @param {Event} event */
    function onclick(event) {
      send({ type: "react", emote });
      const picker = control(event).closest("details");
      if (!picker) return;
      picker.open = false;
      find(picker, "summary")?.focus();
    }
    const label = t(`emote.${emote}`);
    return h(
      "button",
      { type: "button", class: "round", "aria-label": label, title: label, onclick },
      picture,
    );
  });
  return h("div", { class: "emotes", role: "group", "aria-label": t("play.react") }, buttons);
}

/** The bar, folded away behind one button. @param {Trio.Send} send @param {Trio.Child} more */
export function reactionPicker(send, more) {
  const summary = h("summary", { class: "round", "aria-label": t("play.react") }, icon("smile"));
  return h(
    "details",
    { class: "react" },
    summary,
    h("div", { class: "picker" }, more, reactionBar(send)),
  );
}

/** Floats a picture up from a seat's name, and returns that. @param {HTMLElement} room @param {number} seat @param {string} picture */
export function floatFrom(room, seat, picture) {
  // The last is the one in front, when the result covers the table.
  const place = findAll(room, `[data-seat="${seat}"]`).at(-1);
  const token = place && find(place, ".name");
  if (!token) return null;
  const { x, y } = token.getBoundingClientRect();
  const bubble = h(
    "span",
    { class: "reaction", "aria-hidden": true, "--x": `${x}px`, "--y": `${y}px` },
    picture,
  );
  room.append(bubble);
  setTimeout(() => bubble.remove(), SHOWN_MS);
  play("react");
  return token.textContent || token.getAttribute("value") || "";
}

/** @param {HTMLElement} room @param {Trio.Reaction} reaction */
export function showReaction(room, { seat, emote }) {
  const name = Object.hasOwn(EMOTES, emote) ? floatFrom(room, seat, EMOTES[emote]) : null;
  if (name !== null) announce(t("common.labelled", { label: name, text: t(`emote.${emote}`) }));
}
