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
  const response = await fetch(HOME + path, { cache: "no-cache", integrity: path && NEWEST[path] });
  if (response.ok && (path || (await response.clone().text()).includes(NEWEST[""])))
    return response;
  throw new TypeError(`${path || "The page"} is not of this version`);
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

/** The page that asks is between games, but another tab may not be. */
async function update() {
  if ((await inUse())?.[""] === NEWEST[""]) return;
  await install();
  const clients = await worker.clients.matchAll({ includeUncontrolled: true });
  const tabs = clients.filter(({ url }) => url.startsWith(HOME));
  if (tabs.length !== 1) return;
  await keepOnly(NEWEST);
  tabs[0].postMessage("updated");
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
worker.onmessage = (event) => event.waitUntil(update());
worker.onfetch = (event) => {
  if (event.request.url.startsWith(HOME)) event.respondWith(serve(event.request));
};
