/** The server's HTTP routes. Addresses are relative, so that a sub-path works. */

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

/**
 * GETs `api/<path>`, or POSTs `body` to it: a Blob as it is, and anything else as JSON.
 * @param {string} path @param {unknown} [body]
 */
export async function api(path, body, method = body === undefined ? "GET" : "POST") {
  const response = await fetch(`api/${path}`, {
    method,
    headers: body === undefined ? {} : { "Content-Type": "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
  });
  const reply = await response.json();
  if (!response.ok) throw new Refusal(reply.error);
  return reply;
}

export async function refreshMe() {
  me = await api("me");
  checkBuild(me.build);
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

/** Makes a table and goes to it. @param {Record<string, unknown>} request */
export async function openTable(request) {
  const { id } = await api("tables", request);
  location.hash = `#/t/${id}`;
}
