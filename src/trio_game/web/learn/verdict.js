/** One turn of a review, in words. */
import { h, unseen } from "../lib/dom.js";
import { capital, percent, t } from "../lib/words.js";
import { meter, tiles } from "./frame.js";
import { cardName, points, say } from "./phrases.js";

/** As in chess, so that a verdict is told without its colour. Worst first. @type {Record<string, string>} */
export const GLYPHS = {
  memory_slip: "??",
  oversight: "??",
  missed_deduction: "?",
  gift: "?!",
  bad_luck: "~",
  quiet: "…",
  fair: "=",
  good: "!",
};

/** @param {string} kind */
export const glyph = (kind) =>
  h("span", { class: "glyph", "data-verdict": kind, "aria-hidden": true }, GLYPHS[kind]);

/** @param {string} kind @param {Trio.Child} [more] */
export const verdictTag = (kind, more) =>
  h("span", { class: "row verdict-tag" }, glyph(kind), t(`verdict.${kind}`), more);

/** Why a trio was certain, a card at a time. @param {import("./phrases.js").Listener} to @param {Trio.Phrase[]} steps */
export const reasoning = (to, steps) =>
  steps.length > 0 &&
  h(
    "ol",
    { class: "reasoning" },
    steps.map((step) => h("li", {}, say(to, step))),
  );

/** A turn's cards, and where each lay. @param {import("./phrases.js").Listener} to @param {{card: Trio.Card, value: number}[]} cards */
export function reveals(to, cards) {
  const items = cards.map(({ card, value }) => {
    const name = capital(cardName(to, card));
    const said = unseen(t("common.labelled", { label: name, text: value }));
    return h("li", {}, tiles([value]), h("span", { "aria-hidden": true }, name), said);
  });
  return h("ul", { class: "reveals" }, items);
}

/** @param {Trio.Review} review @param {Trio.Turn} turn */
function betterMove(review, { better, kind, mistake, reason }) {
  // These reasons name the other card and its chance already.
  const told = ["likelier", "close", "estimated"].includes(reason.code);
  if (!better || (told && !better.reasoning.length)) return null;
  const sure = better.chance === 1 ? "review.better_sure" : "review.better";
  const key = kind === "gift" ? "review.safer" : mistake ? sure : "review.other";
  const params = { card: cardName(review, better.card), chance: percent(better.chance) };
  return h(
    "div",
    { class: "better" },
    h("p", {}, t(key, params)),
    reasoning(review, better.reasoning),
  );
}

/** @param {Trio.Turn} turn */
export const cost = (turn) => t("review.cost", { points: points(turn.cost) });

/** @param {Trio.Review} review @param {Trio.Turn} turn */
function opinion(review, turn) {
  const { expert, expert_at: at, move, start } = turn;
  if (!turn.cost && !turn.expert_agrees) return null;
  const text = expert && say(review, expert.reason);
  const label = expert && at !== move - start && t(`review.at_card.${at}`);
  return h(
    "div",
    { class: "better opinion" },
    turn.expert_agrees && h("p", {}, t("review.agrees")),
    text && h("p", {}, label ? t("common.labelled", { label, text }) : text),
    turn.cost > 0 && h("p", {}, cost(turn)),
  );
}

/** What is true of a turn besides its verdict. @param {Trio.Review} review @param {Trio.Turn} turn */
export const notes = (review, turn) =>
  turn.notes.map((note) => say(review, note)).filter((note) => note !== say(review, turn.reason));

/** @param {Trio.Review} review @param {Trio.Turn} turn @param {"h2" | "h3"} heading */
export function verdict(review, turn, heading) {
  /** @param {"played" | "best"} key */
  const chance = (key) => [
    h("dt", {}, t(`review.${key}`)),
    h("dd", {}, meter(turn[key], key), percent(turn[key])),
  ];
  return [
    h(
      "div",
      { class: "row topic" },
      h(heading, {}, t("replay.turn", { turn: turn.turn })),
      verdictTag(turn.kind),
    ),
    h("p", { class: "hint" }, t(`review.at_card.${turn.move - turn.start}`)),
    h("p", { class: "line" }, say(review, turn.reason)),
    betterMove(review, turn),
    opinion(review, turn),
    reveals(review, turn.reveals),
    notes(review, turn).map((note) => h("p", {}, note)),
    h("p", { class: "hint" }, t("review.whole_turn")),
    h("dl", { class: "odds" }, chance("played"), chance("best")),
    !turn.exact && h("p", { class: "hint" }, t("coach.estimate")),
  ];
}
