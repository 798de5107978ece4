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
const REFUSED = 4000;

/** @type {Map<number, (status: number, text: string) => void>} */
const requests = new Map();
/** @type {Map<number, Socket>} */
const sockets = new Map();
/** Until Python has started: what to do then. @type {(() => unknown)[] | null} */
let starting = [keepOffline];
/** Why it will answer no more. @type {string | null} */
let stopped = null;
/** @type {Worker | undefined} */
let worker;
let [sent, silence] = [0, 0];
const loading = new Loading(site.sizes);

/** @param {string} code @param {unknown} detail */
function stop(code, detail) {
  if (stopped) return;
  console.error(`Python has stopped: ${detail}`);
  stopped = code;
  worker?.terminate();
  for (const reply of requests.values()) reply(400, JSON.stringify({ error: { code } }));
  for (const socket of sockets.values()) socket.refuse(code);
  worded.then(() => loading.fail(code));
}

/** @param {any} message from `offline/host.py`, or from `worker.js` itself */
function receive(message) {
  switch (message.type) {
    case "reply":
      return requests.get(message.id)?.(message.status, message.text);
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
      for (const then of starting ?? []) queueMicrotask(then);
      starting = null;
      return loading.expect([]);
    case "stopped":
      return stop(message.code, message.detail);
  }
}

function update() {
  if (stopped) return;
  loading.draw(requests.size + sockets.size > 0);
  clearTimeout(silence);
  const code = loading.downloaded < 1 ? "not_downloaded" : "cannot_run";
  if (starting) silence = setTimeout(stop, SILENCE_MS, code, "it did not start");
}

/** @param {Record<string, unknown>} message */
function post(message) {
  worker?.postMessage(message);
  update();
}

/** The front page does not wait for Python. It is drawn again once that has started. */
function lastMe() {
  try {
    return { ...site.me, ...JSON.parse(localStorage.getItem(LAST_ME) ?? "{}") };
  } catch {
    return site.me;
  }
}

/** @param {Trio.Me} me */
function keepMe({ name, tables }) {
  try {
    localStorage.setItem(LAST_ME, JSON.stringify({ name, tables }));
  } catch {
    // The front page will list the games a moment later.
  }
}

/** @param {string} method @param {string} address under `api/` @param {Blob} [blob] */
export async function request(method, address, blob) {
  const [path, search] = address.split("?");
  if (path === "me" && (starting || stopped)) return new Response(JSON.stringify(lastMe()));
  // Some browsers ask the player, so not before there is a game to keep.
  if (path === "tables" || (path === "history" && blob)) navigator.storage?.persist?.();
  const pairs = [...new URLSearchParams(search)];
  const query = Object.fromEntries(pairs.map(([key, to]) => [key, /^\d+$/.test(to) ? +to : to]));
  const [id, body] = [++sent, await blob?.arrayBuffer()];
  /** @type {Promise<Response>} */
  const response = new Promise((resolve) => {
    requests.set(id, (status, text) => {
      requests.delete(id);
      if (path === "me" && status === 200) keepMe(JSON.parse(text));
      resolve(new Response(text, { status }));
    });
  });
  if (stopped) requests.get(id)?.(400, JSON.stringify({ error: { code: stopped } }));
  post({ type: "request", id, method, path, query, body });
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

/** @param {() => unknown} then */
export const whenStarted = (then) => starting?.push(then);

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
