/** Making a club night. */
import { api, me } from "../lib/api.js";
import { askForm, field } from "../lib/controls.js";
import { h, range, render } from "../lib/dom.js";
import { botName } from "../lib/names.js";
import { complain } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { optionFields } from "../pages/fields.js";
import { frame, section } from "../pages/frame.js";
import { ruleFields } from "../pages/variants.js";
import { needsServer } from "./frame.js";

const MOST_ROUNDS = 12;
const TITLE_LENGTH = 40;

export function open() {
  if (!me.guests) return needsServer(t("night.plan"));
  const night = {
    rules: { mode: "simple", players: 4, teams: false },
    rounds: 3,
    level: "casual",
    /** @type {Trio.Options} */
    options: { pace: "normal", show_ms: null, turn_seconds: 60, confirm: false },
  };
  const root = h("div");

  /** @param {Partial<typeof night>} change */
  function set(change) {
    Object.assign(night, change);
    draw();
  }

  /** @param {string} title */
  const create = (title) =>
    api("nights", { ...night, title }).then(
      ({ id }) => location.replace(`#/night/${id}`),
      complain,
    );

  function draw() {
    const counts = range(MOST_ROUNDS).map((index) => index + 1);
    const box = { maxlength: TITLE_LENGTH, value: t("night.title"), autocomplete: "off" };
    const game = section(
      t("setup.game"),
      ruleFields(night.rules, (rules) => set({ rules })),
      optionFields(night.options, (change) => set({ options: { ...night.options, ...change } })),
    );
    const evening = section(
      t("night.title"),
      h("p", {}, t("night.how")),
      field(t("column.rounds"), counts, String, night.rounds, (rounds) => set({ rounds })),
      field(t("night.bots"), [...me.levels], botName, night.level, (level) => set({ level })),
      askForm(t("night.name"), t("night.create"), create, box),
    );
    const look = {
      kind: "club",
      back: /** @type {[string, string]} */ (["#/club", t("club.title")]),
    };
    render(root, frame(t("night.plan"), look, h("div", { class: "columns" }, game, evening)));
  }

  draw();
  return root;
}
