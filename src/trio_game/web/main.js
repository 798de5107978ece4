import { refreshMe } from "./lib/api.js";
import { applyTheme } from "./lib/prefs.js";
import { loadWords } from "./lib/words.js";
import { route } from "./router.js";

const RETRY_MS = 2000;

async function start() {
  try {
    await loadWords((await refreshMe()).languages);
  } catch {
    // The router words the failure, and tries the server again.
    await loadWords();
  }
  addEventListener("hashchange", route);
  await route();
}

function keepTrying() {
  start().catch(() => setTimeout(keepTrying, RETRY_MS));
}

/** A record dropped on any page is replayed. @param {DragEvent} event */
async function takeFile(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  const [file] = event.dataTransfer.files;
  if (event.type === "drop" && file) (await import("./learn/source.js")).openFile(file);
}

addEventListener("dragover", takeFile);
addEventListener("drop", takeFile);
applyTheme();
keepTrying();
