/** Starts Python, and carries messages between the page and `offline/host.py`. */
import { exchange, tabs } from "./rows.js";

const PYTHON = new URL("../python/", import.meta.url).href;
const STALL_MS = 30_000;
const download = fetch.bind(self);

/** Pyodide reports no progress, so its downloads are counted as they pass. @param {RequestInfo | URL} url */
async function counted(url) {
  const file = String(url).slice(PYTHON.length);
  const stalled = new AbortController();
  let timer = setTimeout(() => stalled.abort(), STALL_MS);
  const response = await download(url, { signal: stalled.signal });
  const reader = response.ok && response.clone().body?.getReader();
  if (!reader) throw new TypeError(`${file}: ${response.status}`);
  for (let bytes = 0, chunk = await reader.read(); chunk.value; chunk = await reader.read()) {
    bytes += chunk.value.length;
    postMessage({ type: "downloaded", file, bytes });
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALL_MS);
  }
  clearTimeout(timer);
  // Not every web host knows this type, and nothing else will compile.
  const type = "application/wasm";
  if (!file.endsWith(".wasm") || response.headers.get("Content-Type") === type) return response;
  return new Response(response.body, { headers: { "Content-Type": type } });
}

/** @param {string} code @returns {(error: unknown) => Promise<never>} */
const stop = (code) => (error) => {
  postMessage({ type: "stopped", code, detail: String(error) });
  return new Promise(() => {});
};

/** @param {string} file @returns {Promise<any>} */
const load = (file) =>
  import(PYTHON + file).catch((error) =>
    stop(error instanceof TypeError ? "not_downloaded" : "cannot_run")(error),
  );

/** @param {string} build */
async function start(build) {
  // Where either of these fails, Pyodide only logs it and waits for ever.
  self.fetch = (url) => counted(url).catch(stop("not_downloaded"));
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(stop("cannot_run"));

  const game = fetch(`${PYTHON}trio.zip`).then((response) => response.arrayBuffer());
  const [loader, runtime] = await Promise.all([load("pyodide.js"), load("pyodide.asm.js")]);
  const python = await loader.loadPyodide({
    indexURL: PYTHON,
    stdLibURL: `${PYTHON}stdlib.zip`,
    // Under a name of our own, since not every web host knows `.mjs`.
    createPyodideModule: runtime.default,
    env: { TRIO_COMPILE: "never" },
  });
  python.unpackArchive(await game, "zip");

  async function fetchNumpy() {
    postMessage({ type: "loading", files: ["numpy.zip"] });
    try {
      const archive = await (await counted(`${PYTHON}numpy.zip`)).arrayBuffer();
      // In a new folder, since Python remembers what the old ones lack.
      python.unpackArchive(archive, "zip", { extractDir: "/numpy" });
      python.runPython("import sys; sys.path.append('/numpy')");
      return true;
    } catch (error) {
      console.warn(`NumPy has not loaded: ${error}`);
      numpy = undefined;
      return false;
    } finally {
      postMessage({ type: "loading", files: [] });
    }
  }
  /** @type {Promise<boolean> | undefined} */
  let numpy;
  const post = (/** @type {string} */ text) => postMessage(JSON.parse(text));
  const browser = { post, exchange, install_numpy: () => (numpy ??= fetchNumpy()) };
  const host = python.pyimport("trio_game.offline.host").Host(browser, build);
  postMessage({ type: "started" });
  /** @param {{type: string, body?: ArrayBuffer}} message */
  return ({ body, ...rest }) =>
    host.receive(JSON.stringify(rest), python.toPy(new Uint8Array(body ?? new ArrayBuffer(0))));
}

// The page hears of an error, and not of a rejection.
addEventListener("unhandledrejection", (event) => reportError(event.reason));

const started = start(self.name).catch(stop("cannot_run"));
self.onmessage = async ({ data }) => (await started)(data);
tabs.onmessage = async () => (await started)({ type: "written_elsewhere" });
