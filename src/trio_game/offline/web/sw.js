/**
 * The service worker. It installs only if every file is the one that was built with it, and takes
 * over only when no game is open. So a page never mixes two versions.
 */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Each file's hash, and for the page itself the build. @type {Record<string, string>} */
const FILES = JSON.parse("{{files}}");
const HOME = worker.registration.scope;
const CACHE = `trio ${HOME} ${FILES[""]}`;

/** @param {string} path */
async function download(path) {
  // Some hosts add lines to a page, so it is known by its build instead of a hash.
  const response = await fetch(HOME + path, { cache: "no-cache", integrity: path && FILES[path] });
  if (response.ok && (path || (await response.clone().text()).includes(FILES[""]))) return response;
  throw new TypeError(`${path || "The page"} is not of this version`);
}

/** By its hash, so that a file that has not changed is not downloaded again. @param {string} path */
const key = (path) => `${HOME}${path}?${FILES[path]}`;

/** @param {string} path */
const find = async (path) => (await caches.match(key(path))) ?? download(path);

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.keys(FILES).map(async (path) => cache.put(key(path), await find(path))));
}

async function activate() {
  const ours = (await caches.keys()).filter((name) => name.startsWith(`trio ${HOME} `));
  // They come oldest first, and a later one may be installing.
  await Promise.all(ours.slice(0, ours.indexOf(CACHE)).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The page that asks is between games, but another tab may not be. */
async function takeOver() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(HOME)).length === 1) await worker.skipWaiting();
}

worker.oninstall = (event) => event.waitUntil(install());
worker.onactivate = (event) => event.waitUntil(activate());
worker.onmessage = (event) => event.waitUntil(takeOver());
worker.onfetch = (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const path = address.slice(HOME.length).replace(/^index\.html$/, "");
  if (address.startsWith(HOME) && Object.hasOwn(FILES, path)) event.respondWith(find(path));
};
