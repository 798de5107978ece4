import { me, refreshMe } from "./lib/api.js";
import { byId } from "./lib/dom.js";
import { setTitle } from "./lib/notices.js";
import { problem } from "./pages/frame.js";

/** @typedef {{ open(...groups: string[]): HTMLElement | Promise<HTMLElement> }} Page */

/**
 * A page is a module whose `open` takes the pattern's groups and returns its element.
 * @type {[RegExp, () => Promise<Page>][]}
 */
const ROUTES = [
  [/^\/?$/, () => import("./pages/front.js")],
  [/^\/new(\/together)?$/, () => import("./pages/setup.js")],
  [/^\/rules$/, () => import("./pages/rules.js")],
  [/^\/join(?:\/(\d+))?$/, () => import("./pages/join.js")],
  [/^\/link(?:\/(\d+))?$/, () => import("./pages/link.js")],
  [/^\/profile$/, () => import("./pages/profile.js")],
  [/^\/t\/([\w-]+)(\/watch)?$/, () => import("./room/room.js")],
  [/^\/club$/, () => import("./club/club.js")],
  [/^\/rating$/, () => import("./club/rating.js")],
  [/^\/deal\/([\w-]+)$/, () => import("./club/deal.js")],
  [/^\/night$/, () => import("./club/plan.js")],
  [/^\/night\/([\w-]+)$/, () => import("./club/night.js")],
  [/^\/night\/([\w-]+)\/watch$/, () => import("./club/screen.js")],
  [/^\/result(?:\/([\w-]+))?$/, () => import("./club/result.js")],
  [/^\/learn$/, () => import("./learn/lessons.js")],
  [/^\/learn\/(\w+)$/, () => import("./learn/lesson.js")],
  [/^\/puzzles$/, () => import("./learn/puzzles.js")],
  [/^\/puzzles\/([\w-]+)$/, () => import("./learn/puzzle.js")],
  [/^\/games$/, () => import("./learn/history.js")],
  [/^\/open$/, () => import("./learn/record.js")],
  [/^\/file$/, () => import("./learn/file.js")],
  [/^\/replay\/([\w-]+)$/, () => import("./learn/replay.js")],
  [/^\/review\/([\w-]+)$/, () => import("./learn/review.js")],
  [/^\/analysis$/, () => import("./analysis/analysis.js")],
  [/^\/analysis\/new$/, () => import("./analysis/form.js")],
  [/^\/analysis\/of\/([\w-]+)$/, () => import("./analysis/opening.js")],
];

let visits = 0;

/** @param {string} path */
async function open(path) {
  // Before any module is fetched, so that an old page never loads a newer server's code.
  if (visits > 1 || !me) await refreshMe();
  for (const [pattern, load] of ROUTES) {
    const match = pattern.exec(path);
    if (match) return (await load()).open(...match.slice(1));
  }
  return problem({ code: "no_such_page" });
}

/** Shows the page that the address names. */
export async function route() {
  const visit = ++visits;
  const page = await open(location.hash.slice(1).split("?")[0]).catch(problem);
  if (visit !== visits) return;
  byId("page").replaceChildren(page);
  scrollTo(0, 0);
  const heading = page.querySelector("h1");
  setTitle(heading?.textContent ?? "");
  if (visit > 1) heading?.focus({ preventScroll: true });
}
