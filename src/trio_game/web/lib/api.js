/** The protocol's HTTP routes. */
import { reopen } from "./dom.js";
import { request } from "./host.js";
import { toast } from "./notices.js";
import { forget } from "./prefs.js";
import { followScores, scoresVersion } from "./scores.js";
import { t, worded } from "./words.js";

const SAVING_MS = 60_000;

export class Refusal extends Error {
  /** @param {{code: string, params?: Trio.Params}} error */
  constructor({ code, params = {} }) {
    super(code);
    this.code = code;
    this.params = params;
  }
}

/** What `api/me` last said; the router asks before it opens a page. @type {Trio.Me} */
export let me;

// A host that is busy may answer from memory, and send the true reply later.
addEventListener("me", (event) => {
  me = /** @type {CustomEvent} */ (event).detail;
});

/**
 * GETs `api/<path>`, or POSTs `body` to it: a Blob as it is, and anything else as JSON.
 * @param {string} path @param {unknown} [body]
 */
export async function api(path, body, method = body === undefined ? "GET" : "POST") {
  const sent = body === undefined || body instanceof Blob ? body : new Blob([JSON.stringify(body)]);
  return (await accepted(await request(method, path, sent))).json();
}

/** @param {Response} response */
async function accepted(response) {
  if (response.ok) return response;
  const { error } = await response.json();
  if (error.code !== "no_player" || !(await refreshMe()).signed_out) throw new Refusal(error);
  // The page still shows the player that this device was.
  reopen();
  throw new Refusal({ code: "signed_out" });
}

/** Has the browser save a reply as `trio-<name>.<type>`. @param {string} path @param {string} name */
export async function download(path, name, type = "json") {
  saveFile(await (await accepted(await request("GET", path))).blob(), name, type);
}

/** @param {Blob} file @param {string} name */
export function saveFile(file, name, type = "json") {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: `trio-${name}.${type}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

export async function refreshMe() {
  const asked = scoresVersion;
  me = await api("me");
  checkBuild(me.build);
  if (me.signed_out) {
    forget();
    worded.then(() => toast(t("error.signed_out")));
  }
  // The static site has no other device, and its front page must not wait for Python.
  if (me.guests) followScores(me.scores, asked);
  return me;
}

/** Reloads a page that is older than its server. @param {string} build */
export function checkBuild(build) {
  const own = document.querySelector('meta[name="build"]')?.getAttribute("content");
  // Once for each build: a cache that goes on serving the old page must not cause a loop.
  if (build === own || history.state?.reloadedFor === build) return;
  history.replaceState({ reloadedFor: build }, "");
  location.reload();
}

/** Makes a table and goes to it. @param {Record<string, unknown>} table */
export async function openTable(table) {
  const { id } = await api("tables", table);
  location.hash = `#/t/${id}`;
}
