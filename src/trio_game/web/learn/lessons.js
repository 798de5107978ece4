/** The list of lessons, and which of them the player has finished. */
import { cardRow } from "../cards/card.js";
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { listed, setScore } from "../lib/scores.js";
import { t } from "../lib/words.js";
import { frame, section } from "../pages/frame.js";
import { way } from "./frame.js";

/** @type {Record<string, number[]>} */
const PICTURES = { ends: [1], clues: [12], sevens: [7], links: [2, 5], swaps: [3, 9] };

const finished = () => new Set(listed("lessons"));

/** @param {string} id */
export function finish(id) {
  setScore("lessons", [...finished().add(id)].join(" "));
  setScore("newcomer", "no");
}

export async function open() {
  /** @type {Trio.Lessons} */
  const { lessons } = await api("lessons");
  const done = finished();
  const next = lessons.find(({ id }) => !done.has(id))?.id;
  /** @param {string} id */
  const state = (id) =>
    done.has(id)
      ? h("span", { class: "tag done" }, icon("check"), t("learn.done"))
      : id === next && h("span", { class: "tag", "data-yours": true }, t("learn.start"));
  /** @param {Trio.ListedLesson} lesson */
  function row({ id }) {
    const picture = cardRow(PICTURES[id] ?? [], "fanned");
    return way(`#/learn/${id}`, picture, t(`lesson.${id}`), t(`lesson.${id}.about`), state(id));
  }
  /** @param {boolean} optional */
  const rows = (optional) =>
    h("ul", { class: "rows" }, lessons.filter((each) => each.optional === optional).map(row));
  return frame(
    t("learn.title"),
    { kind: "slim" },
    section(t("learn.basics"), h("p", { class: "hint" }, t("learn.basics_about")), rows(false)),
    section(t("learn.optional"), rows(true)),
  );
}
