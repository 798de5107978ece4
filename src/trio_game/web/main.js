import { refreshMe } from "./lib/api.js";
import { byId, h, reopen } from "./lib/dom.js";
import { applyTheme } from "./lib/prefs.js";
import { loadWords, t } from "./lib/words.js";
import { route } from "./router.js";

const RETRY_MS = 2000;
/** The newest things that the styles cannot do without. */
const NEEDED = "(container-type: size) and (height: 1dvh) and selector(:has(:nth-child(1 of a)))";

async function start() {
  try {
    await loadWords((await refreshMe()).languages);
  } catch {
    // The router words the failure, and tries the server again.
    await loadWords();
  }
  if (!CSS.supports(NEEDED)) {
    byId("page").replaceChildren(h("p", { class: "too-old" }, t("error.old_browser")));
    return;
  }
  addEventListener("hashchange", route);
  await route();
}

function keepTrying() {
  start().catch(() => setTimeout(keepTrying, RETRY_MS));
}

/** A file dropped on any page is opened. @param {DragEvent} event */
async function takeFile(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  const [file] = event.dataTransfer.files;
  if (event.type === "drop" && file) (await import("./learn/source.js")).openFile(file);
}

/** A link to the present address changes nothing by itself. @param {MouseEvent} event */
function followSameLink({ target }) {
  if (target instanceof Element && target.closest("a")?.href === location.href) reopen();
}

addEventListener("click", followSameLink);
addEventListener("dragover", takeFile);
addEventListener("drop", takeFile);
applyTheme();
keepTrying();
