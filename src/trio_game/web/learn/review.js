/** The review of one seat's game: the whole of it as a page, and any turn of it on the table. */
import { button, field, link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { isYou, rulesName, seatName } from "../lib/names.js";
import { announce } from "../lib/notices.js";
import { wayBack } from "../lib/trail.js";
import { list, t } from "../lib/words.js";
import { frame, section } from "../pages/frame.js";
import { stayAtTable } from "../room/stay.js";
import { chart } from "./chart.js";
import { action, Desk } from "./desk.js";
import { askedCount, later, query, tiles, way } from "./frame.js";
import { whoWasWinning } from "./outlook.js";
import { personal, say } from "./phrases.js";
import { failure } from "./record.js";
import { identity, study, tryAgain } from "./source.js";
import { GLYPHS, glyph, notes, verdict, verdictTag } from "./verdict.js";

/** The last one, so that going between its turns asks nothing. @type {{of: unknown, review: Trio.Review} | undefined} */
let last;

/** @param {string} id @param {Trio.Review} review @param {Trio.Turn} [turn] */
const routeOf = (id, { seat }, turn) => `#/review/${id}${query({ seat, turn: turn?.turn })}`;

/** The verdict's reveal, or the one that the expert would change if that came first. @param {Trio.Turn} turn */
const firstFault = ({ move, start, expert_at: at }) => Math.min(move, start + (at ?? Infinity));

/** @param {string} id @param {Trio.Review} review */
function summary(id, review) {
  const { seats, seat, turns, counts, recall, stood_in: others } = review;
  const count = turns.filter((turn) => turn.mistake).length;
  const kinds = Object.keys(GLYPHS).filter((kind) => counts[kind]);
  const name = (/** @type {number} */ each) => seatName(seats, each);
  const headline = !turns.length ? "review.no_turns" : count ? "review.mistakes" : "review.clean";
  return section(
    personal(review, "review.summary"),
    !review.one_seat &&
      field(t("review.seat"), [...seats.keys()], name, seat, (to) =>
        location.replace(`#/review/${id}?seat=${to}`),
      ),
    (turns.length > 0 || !others.length) &&
      h("p", { class: "headline" }, personal(review, headline, { count, turns: turns.length })),
    others.length > 0 &&
      h("p", {}, t("review.stood_in", { turns: list(others), count: others.length })),
    recall.tested > 0 &&
      h("p", {}, t("review.recall", { recalled: recall.recalled, count: recall.tested })),
    h(
      "ul",
      { class: "counts" },
      kinds.map((kind) => h("li", {}, verdictTag(kind, h("b", {}, counts[kind])))),
    ),
    h("p", { class: "hint" }, rulesName(review.rules), ". ", personal(review, "review.fair")),
  );
}

/** @param {string} id @param {Trio.Review} review */
function overview(id, review) {
  const route = (/** @type {Trio.Turn} */ turn) => routeOf(id, review, turn);
  const moments = review.moments.map((index) => {
    const turn = review.turns[index];
    const buttons = [
      link(t("end.see_table"), route(turn), { icon: "eye" }),
      !review.one_seat &&
        button(t("review.retry"), () => tryAgain(id, review.seat, firstFault(turn)), {
          icon: "repeat",
        }),
    ];
    return h(
      "li",
      { class: "sheet stack moment" },
      verdict(review, turn, "h3"),
      h("div", { class: "buttons more" }, buttons),
    );
  });
  const rows = review.turns.map((turn) => {
    const title = `${t("replay.turn", { turn: turn.turn })} · ${t(`verdict.${turn.kind}`)}`;
    const cards = tiles(turn.reveals.map((reveal) => reveal.value));
    const about = [say(review, turn.reason), ...notes(review, turn)].join(" ");
    return way(route(turn), glyph(turn.kind), title, about, cards);
  });
  const replay = link(t("replay.title"), `#/replay/${id}`, { icon: "play", kind: "ghost" });
  const played = rows.length > 0;
  const { outlook } = review;
  const winning =
    outlook &&
    outlook.chances.length > 1 &&
    section(personal(review, "review.winning"), whoWasWinning(review, outlook, route));
  const trioChances = played && section(personal(review, "review.chart"), chart(review, route));
  return frame(
    t("review.title"),
    { kind: "review", corner: replay, back: wayBack(id) },
    h("div", { class: "overview" }, summary(id, review), winning || trioChances),
    played && [
      h("h2", {}, t("review.moments")),
      h("ol", { class: "columns moments" }, moments),
      winning && trioChances,
      section(t("review.every_turn"), h("ol", { class: "rows" }, rows)),
    ],
  );
}

/** @param {string} id @param {Trio.Review} review @param {number} index */
function onTable(id, review, index) {
  const desk = new Desk("judged", t("review.title"), review, routeOf(id, review));
  /** @param {number} at */
  function draw(at) {
    const { seat, turns } = review;
    const turn = turns[at];
    const { better, expert, mistake, move, start } = turn;
    /** @type {Trio.Mark[]} */
    const marks = [
      {
        move: turn.reveals[move - start].move,
        text: t("review.mark_played"),
        tone: mistake ? "bad" : undefined,
      },
    ];
    if (better && mistake) {
      marks.push({
        move: better.move,
        text: t("review.mark_better"),
        tone: "good",
        highlight: true,
      });
    }
    const marked = mistake && better?.move === expert?.move;
    if (expert && turn.expert_at === move - start && !marked) {
      marks.push({ move: expert.move, text: t("review.mark_expert") });
    }
    /** @param {number} to */
    const step = (to) => () => {
      if (!turns[to]) return;
      history.replaceState(history.state, "", routeOf(id, review, turns[to]));
      draw(to);
      announce(`${t("replay.turn", { turn: turns[to].turn })}. ${say(review, turns[to].reason)}`);
    };
    const replay = `#/replay/${id}${query({ move, seat, notes: 1 })}`;
    const you = { ...turn.position.you, onlooker: !isYou(review.yours, seat) };
    desk.show({ ...turn.position, you }, { quiet: true, marks });
    desk.tell(
      [verdict(review, turn, "h2"), link(t("review.in_replay"), replay, { kind: "plain" })],
      action(t("review.previous"), "back", step(at - 1), { "aria-disabled": at === 0 }),
      action(t("review.next"), "forward", step(at + 1), { "aria-disabled": !turns[at + 1] }),
      !review.one_seat &&
        action(t("review.retry"), "repeat", () => tryAgain(id, seat, firstFault(turn)), {
          main: true,
        }),
    );
  }
  draw(index);
  return desk;
}

/** @param {string} id */
async function load(id) {
  stayAtTable(id);
  const [seat, turn] = [askedCount("seat"), askedCount("turn")];
  if (!last || last.of !== identity(id) || last.review.seat !== seat) {
    last = { of: identity(id), review: await study(id, "review", { seat }) };
  }
  const index = last.review.turns.findIndex((each) => each.turn === turn);
  return index < 0 ? overview(id, last.review) : onTable(id, last.review, index);
}

/** @param {string} id */
export const open = (id) => later(t("review.title"), load(id), failure(id));
