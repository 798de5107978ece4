/** A file that was chosen or dropped: a history download lists its games, and a record is replayed. */
import { api, Refusal } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h, reopen } from "../lib/dom.js";
import { complain, toast } from "../lib/notices.js";
import { sendScores } from "../lib/scores.js";
import { noteOrigin } from "../lib/trail.js";
import { t } from "../lib/words.js";
import { frame } from "../pages/frame.js";
import { later } from "./frame.js";
import { gameList } from "./past.js";
import { failure } from "./record.js";
import { chosen, FILE, keepRecord, read } from "./source.js";

const MEGABYTES = 16;
const PAGE = 20;

/** @param {Blob} file */
const bytes = (file) => read(file, MEGABYTES, "history_too_large");

/** Adds a download's games to the player's own. @param {Blob} file */
export async function loadGames(file) {
  toast(t("common.working"));
  try {
    await sendScores();
    /** @type {Trio.Loaded} */
    const { added, known } = await api("history", await bytes(file));
    // Now for the file's own.
    await sendScores();
    history.replaceState(history.state, "", "#/games");
    reopen();
    const skipped = known ? t("history.known", { count: known }) : "";
    toast(`${t("history.loaded", { count: added })} ${skipped}`.trim());
  } catch (error) {
    complain(error);
  }
}

/** @type {import("./past.js").Opener<Trio.FiledGame>} */
function opener(game, page, label, look) {
  async function open() {
    // As a download of one game, which still says whose it was.
    const file = { format: "trio-history", version: 1, games: [game] };
    await keepRecord(new Blob([JSON.stringify(file)]));
    noteOrigin(FILE, "#/file", t("record.download"));
    location.hash = `#/${page}/${FILE}`;
  }
  return button(label, open, look);
}

/** So that coming back from one of its games asks nothing. @type {WeakMap<Blob, Trio.Contents>} */
const contents = new WeakMap();

async function look() {
  const file = chosen;
  if (!file) throw new Refusal({ code: "no_record" });
  /** @type {Trio.Contents} */
  const { games } = contents.get(file) ?? (await api("records/contents", await bytes(file)));
  contents.set(file, { games });
  if (!games) {
    if (location.hash === "#/file" && file === chosen) {
      await keepRecord(file);
      noteOrigin(FILE, "#/games", t("history.title"));
      location.replace(`#/replay/${FILE}`);
    }
    return h("div");
  }
  const page = (/** @type {number} */ at) => ({
    games: games.slice(at * PAGE, (at + 1) * PAGE),
    next: (at + 1) * PAGE < games.length ? at + 1 : null,
  });
  return frame(
    t("record.download"),
    { kind: "review", back: ["#/games", t("history.title")] },
    games.length > 0 && button(t("record.add"), () => loadGames(file), { icon: "save" }),
    gameList({ ...page(0), total: games.length }, async (at) => page(at), opener),
  );
}

export const open = () => later(t("record.title"), look(), failure(FILE));
