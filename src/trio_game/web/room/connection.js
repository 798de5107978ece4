/** One socket: it keeps a heartbeat, reconnects by itself, and pairs commands with answers. */
import { checkBuild, Refusal, refreshMe } from "../lib/api.js";
import { openSocket } from "../lib/host.js";

/** The page pings once it has sent nothing, or heard nothing, for this long. */
const QUIET_MS = 5000;
const SILENCE_MS = 9000;
/** A socket that slept with the phone is most likely dead, so it gets less time to answer. */
const WAKE_MS = 2500;
const RETRY_MS = [200, 500, 1000, 2000, 4000];
const REFUSED = 4000;

/**
 * @typedef {object} Listener
 * @property {(screen: Trio.Screen) => void} [screen]
 * @property {(page: any) => void} [page] what a club's socket sends in place of screens
 * @property {(line: Trio.Chat) => void} [chat]
 * @property {(reaction: Trio.Reaction) => void} [reaction]
 * @property {(news: Trio.News) => void} [news]
 * @property {() => void} [lost] until the next screen
 * @property {(error: Refusal) => void} [fault] one that answers no command
 * @property {(error: Refusal) => void} [refused] for good
 */

export class Connection {
  /** @type {Trio.Socket | null} */
  #socket = null;
  /** @type {Map<number, {resolve(ok: Trio.Ok): void, reject(error: Refusal): void}>} */
  #pending = new Map();
  #stop = new AbortController();
  #lastError = new Refusal({ code: "offline" });
  #sent = 0;
  #failures = 0;
  #heartbeat = 0;
  #lastSent = 0;
  #lastHeard = 0;
  #deadline = 0;
  #retry = 0;
  #open;
  #listener;

  /** @param {string} id @param {boolean} watch @param {Listener} listener */
  constructor(id, watch, listener) {
    this.#open = () => openSocket(id, watch);
    this.#listener = listener;
    const { signal } = this.#stop;
    document.addEventListener("visibilitychange", () => this.#check(), { signal });
    for (const type of ["online", "offline", "pageshow"]) {
      addEventListener(type, () => this.#check(), { signal });
    }
    this.#connect();
  }

  close() {
    this.#stop.abort();
    this.#drop();
  }

  /**
   * Nothing is queued while offline: by the time it arrived, the table would have moved on.
   * @param {Trio.Command} command
   * @returns {Promise<Trio.Ok>}
   */
  send(command) {
    return new Promise((resolve, reject) => {
      const id = ++this.#sent;
      if (this.#write({ ...command, id })) this.#pending.set(id, { resolve, reject });
      else reject(new Refusal({ code: "offline" }));
    });
  }

  /** @param {Trio.Command} message */
  #write(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    this.#lastSent = performance.now();
    return true;
  }

  #connect() {
    if (this.#stop.signal.aborted) return;
    this.#drop();
    const socket = this.#open();
    this.#socket = socket;
    socket.onopen = () => document.hidden && this.#ping();
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.#closed(event.code);
    this.#lastSent = this.#lastHeard = performance.now();
    this.#beat();
    this.#expect(SILENCE_MS);
  }

  #beat() {
    const left = Math.min(this.#lastSent, this.#lastHeard) + QUIET_MS - performance.now();
    if (left <= 0) this.#ping();
    this.#heartbeat = setTimeout(() => this.#beat(), left > 0 ? left : QUIET_MS);
  }

  #ping() {
    this.#write({ type: "ping", hidden: document.hidden });
    // Counted from a ping, since a background tab's own slow timers are not the server's silence.
    if (!this.#deadline) this.#expect(SILENCE_MS - QUIET_MS);
  }

  /** @param {number} ms */
  #expect(ms) {
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => this.#lose(), ms);
  }

  #check() {
    if (!this.#socket) return this.#connect();
    this.#ping();
    if (!document.hidden && this.#write({ type: "sync" })) this.#expect(WAKE_MS);
  }

  /** @param {any} message */
  #receive(message) {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    this.#lastHeard = performance.now();
    const pending = this.#pending.get(message.id);
    this.#pending.delete(message.id);
    switch (message.type) {
      case "hello":
        return checkBuild(message.build);
      case "screen":
        this.#failures = 0;
        return this.#listener.screen?.(message);
      case "club":
      case "night":
      case "matched":
        this.#failures = 0;
        return this.#listener.page?.(message);
      case "chat":
        return this.#listener.chat?.(message);
      case "reaction":
        return this.#listener.reaction?.(message);
      case "news":
        return this.#listener.news?.(message);
      case "ok":
        return pending?.resolve(message);
      case "error":
        this.#lastError = new Refusal(message);
        return pending ? pending.reject(this.#lastError) : this.#listener.fault?.(this.#lastError);
    }
  }

  /** @param {number} code */
  #closed(code) {
    if (code === REFUSED && this.#lastError.code !== "no_player") return this.#end(this.#lastError);
    // A new cookie; if this fails too, the next refusal asks again.
    if (code === REFUSED) {
      refreshMe().then(
        ({ signed_out }) => signed_out && this.#end(new Refusal({ code: "signed_out" })),
        () => {},
      );
    }
    this.#lose();
  }

  /** @param {Refusal} error */
  #end(error) {
    if (this.#stop.signal.aborted) return;
    this.close();
    this.#listener.refused?.(error);
  }

  #lose() {
    this.#drop();
    this.#listener.lost?.();
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // Spread out, so that a restarted server is not met by every page at once.
    this.#retry = setTimeout(() => this.#connect(), wait * (0.75 + Math.random() / 2));
  }

  #drop() {
    clearTimeout(this.#heartbeat);
    clearTimeout(this.#deadline);
    clearTimeout(this.#retry);
    this.#deadline = 0;
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
      this.#socket = null;
    }
    for (const { reject } of this.#pending.values()) reject(new Refusal({ code: "offline" }));
    this.#pending.clear();
  }
}
