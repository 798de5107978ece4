/**
 * The service worker. It keeps each version whole in a cache of its own, and serves the oldest until
 * a page between games asks for the newest. A browser chooses when one service worker replaces
 * another, so that must change nothing for a page.
 */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @typedef {Record<string, string>} Version each file's hash, and for the page itself the build */

/** @type {Version} */
const NEWEST = JSON.parse("{{files}}");
const HOME = worker.registration.scope;
const PREFIX = `trio ${HOME} `;
/** Where a cache holds its `Version`, once it is complete. */
const LIST = `${HOME}?version`;

/** @param {Version} version */
const cacheOf = (version) => PREFIX + version[""];

/** By its hash, so that a file that has not changed is not downloaded again. @param {string} path @param {Version} version */
const key = (path, version) => `${HOME}${path}?${version[path]}`;

/** @param {string} path */
async function download(path) {
  // Some hosts add lines to a page, so it is known by its build instead of a hash.
  const integrity = path && NEWEST[path];
  const response = await fetch(HOME + path, { cache: "no-cache", integrity }).catch(() => null);
  const ours = response?.ok && (path || (await response.clone().text()).includes(NEWEST[""]));
  if (ours) return response;
  const fault = `Not kept for offline play: ${HOME + path} is missing, or differs from this version`;
  console.warn(fault);
  throw new TypeError(fault);
}

async function install() {
  const cache = await caches.open(cacheOf(NEWEST));
  if (await cache.match(LIST)) return;
  const copies = Object.keys(NEWEST).map(async (path) => {
    const kept = await caches.match(key(path, NEWEST));
    await cache.put(key(path, NEWEST), kept ?? (await download(path)));
  });
  await Promise.all(copies);
  await cache.put(LIST, new Response(JSON.stringify(NEWEST)));
}

/** Caches are searched oldest first. @returns {Promise<Version | undefined>} */
const inUse = async () => (await caches.match(LIST))?.json();

/** @param {Version[]} versions */
async function keepOnly(...versions) {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && !versions.map(cacheOf).includes(name)) await caches.delete(name);
  }
}

async function activate() {
  await keepOnly((await inUse()) ?? NEWEST, NEWEST);
  await worker.clients.claim();
}

/**
 * A page asks whether there is an update, and says "update" if it is still between games then.
 * @param {ExtendableMessageEvent} event
 */
async function answer({ data, source }) {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const alone = tabs.filter(({ url }) => url.startsWith(HOME)).length === 1;
  const possible = alone && (await inUse())?.[""] !== NEWEST[""];
  if (possible) await install();
  if (data !== "update") return possible && source?.postMessage("offer");
  if (possible) await keepOnly(NEWEST);
  source?.postMessage("reload");
}

/** @param {Request} request */
async function serve(request) {
  const [address] = request.url.split(/[?#]/);
  const path = address.slice(HOME.length).replace(/^index\.html$/, "");
  const version = await inUse();
  return (version && (await caches.match(key(path, version)))) ?? fetch(request);
}

worker.oninstall = (event) => event.waitUntil(install().then(() => worker.skipWaiting()));
worker.onactivate = (event) => event.waitUntil(activate());
worker.onmessage = (event) => event.waitUntil(answer(event));
worker.onfetch = (event) => {
  if (event.request.url.startsWith(HOME)) event.respondWith(serve(event.request));
};
