/** The page's end of the host that runs on this device, in place of the server's `lib/host.js`. */
import { byId } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { explain, worded } from "../lib/words.js";
import { Loading } from "./loading.js";
import { keepOffline } from "./updates.js";

/** What `trio site` wrote into the page. @type {{me: Trio.Me, sizes: Record<string, number>}} */
const site = JSON.parse(byId("site").textContent ?? "");
const LAST_ME = `trio.me ${new URL("..", import.meta.url).pathname}`;
/** Some browsers neither start Python nor say why. */
const SILENCE_MS = 60_000;
const PATIENCE_MS = 300;
const REFUSED = 4000;

/** @type {Map<number, (response: Response) => void>} */
const requests = new Map();
/** @type {Map<number, Socket>} */
const sockets = new Map();
let starting = true;
/** Why it will answer no more. @type {string | null} */
let stopped = null;
/** @type {Worker | undefined} */
let worker;
let [sent, awaited, silence] = [0, 0, 0];
const loading = new Loading(site.sizes);

/** @param {string} code */
const refusal = (code) => new Response(JSON.stringify({ error: { code } }), { status: 400 });

/** @param {string} code @param {unknown} detail */
function stop(code, detail) {
  if (stopped) return;
  console.error(`Python has stopped: ${detail}`);
  stopped = code;
  worker?.terminate();
  for (const reply of requests.values()) reply(refusal(code));
  for (const socket of sockets.values()) socket.refuse(code);
  worded.then(() => loading.fail(code));
}

/** @param {any} message from `offline/host.py`, or from `worker.js` itself */
function receive(message) {
  switch (message.type) {
    case "reply":
      requests.get(message.id)?.(new Response(message.text, { status: message.status }));
      return requests.delete(message.id);
    case "message":
      return sockets.get(message.id)?.hear(message.text);
    case "closed":
      return sockets.get(message.id)?.end();
    case "fault":
      return toast(explain(message));
    case "loading":
      return loading.expect(message.files);
    case "downloaded":
      return loading.count(message.file, message.bytes);
    case "started":
      starting = false;
      keepOffline();
      return loading.expect([]);
    case "stopped":
      return stop(message.code, message.detail);
  }
}

function update() {
  if (stopped) return;
  // A request can come before the words have.
  worded.then(() => stopped || loading.draw(awaited + sockets.size > 0));
  clearTimeout(silence);
  const code = loading.downloaded < 1 ? "not_downloaded" : "cannot_run";
  // A phone stops the worker of a page that is out of sight.
  if (starting && !document.hidden)
    silence = setTimeout(stop, SILENCE_MS, code, "it did not start");
}

/** @param {Record<string, unknown>} message */
function post(message) {
  worker?.postMessage(message);
  update();
}

/** @param {Record<string, unknown>} message @returns {Promise<Response>} */
function ask(message) {
  if (stopped) return Promise.resolve(refusal(stopped));
  const id = ++sent;
  post({ type: "request", id, query: {}, ...message });
  return new Promise((resolve) => requests.set(id, resolve));
}

/** Every page asks for it, and those that need no Python must not wait for Python. */
async function whoAmI() {
  const fresh = ask({ method: "GET", path: "me" }).then(remember);
  const patience = new Promise((done) => setTimeout(done, starting ? 0 : PATIENCE_MS));
  const soon = await Promise.race([fresh, patience]);
  if (!soon) fresh.then((detail) => detail && dispatchEvent(new CustomEvent("me", { detail })));
  return new Response(JSON.stringify(soon ?? { ...site.me, ...remembered() }));
}

/** @param {Response} response */
async function remember(response) {
  if (!response.ok) return null;
  /** @type {Trio.Me} */
  const me = await response.json();
  const { name, tables, between_games } = me;
  try {
    localStorage.setItem(LAST_ME, JSON.stringify({ name, tables, between_games }));
  } catch {
    // The front page will list the games a moment later.
  }
  return me;
}

function remembered() {
  try {
    return JSON.parse(localStorage.getItem(LAST_ME) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {string} method @param {string} address under `api/` @param {Blob} [blob] */
export async function request(method, address, blob) {
  const [path, search] = address.split("?");
  if (path === "me") return whoAmI();
  // Some browsers ask the player, so not before there is a game to keep.
  if (blob && /^(tables|history|deals)/.test(path)) navigator.storage?.persist?.();
  const pairs = [...new URLSearchParams(search)];
  const query = Object.fromEntries(pairs.map(([key, to]) => [key, /^\d+$/.test(to) ? +to : to]));
  const body = await blob?.arrayBuffer();
  awaited++;
  const response = await ask({ method, path, query, body });
  awaited--;
  update();
  return response;
}

/** As much of a WebSocket as the page uses. @implements {Trio.Socket} */
class Socket {
  readyState = WebSocket.OPEN;
  /** @type {Trio.Socket["onopen"]} */
  onopen = null;
  /** @type {Trio.Socket["onmessage"]} */
  onmessage = null;
  /** @type {Trio.Socket["onclose"]} */
  onclose = null;
  #id = ++sent;

  /** @param {string} table @param {boolean} watch */
  constructor(table, watch) {
    sockets.set(this.#id, this);
    if (stopped) setTimeout(this.refuse.bind(this), 0, stopped);
    post({ type: "open", id: this.#id, table, watch });
  }

  /** @param {string} text */
  send(text) {
    const message = JSON.parse(text);
    // There is no link to lose, however long Python is busy.
    if (message.type === "ping") setTimeout(() => this.hear('{"type":"pong"}'));
    else post({ type: "message", id: this.#id, message });
  }

  close() {
    sockets.delete(this.#id);
    post({ type: "message", id: this.#id, message: null });
  }

  /** @param {string} data */
  hear(data) {
    this.onmessage?.(new MessageEvent("message", { data }));
  }

  /** @param {string} code */
  refuse(code) {
    this.hear(JSON.stringify({ type: "error", code }));
    this.end();
  }

  end() {
    this.onclose?.(new CloseEvent("close", { code: REFUSED }));
  }
}

/** @param {string} table @param {boolean} watch */
export const openSocket = (table, watch) => new Socket(table, watch);

document.addEventListener("visibilitychange", update);
try {
  loading.expect(["pyodide.asm.wasm", "stdlib.zip", "trio.zip"]);
  worker = new Worker(new URL("worker.js", import.meta.url), {
    type: "module",
    name: site.me.build,
  });
  worker.onmessage = ({ data }) => {
    receive(data);
    update();
  };
  worker.onerror = (event) => stop(starting ? "cannot_run" : "crashed", event.message);
  update();
} catch (error) {
  stop("cannot_run", error);
}
