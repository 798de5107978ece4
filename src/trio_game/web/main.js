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

applyTheme();
keepTrying();
